"""An encoder of BERT's family, in the few operations that its frozen program is generated from."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ...annotation import Sentence
from ...parsing.pieces import N_SHAPES, WINDOW, PieceSplitter, Window
from ..operations import Dropout, ResidualNorm, add_taken, attend, table, take, to_tensor
from .base import Encoder


class PieceEncoder(Encoder):
    """An encoder over word pieces. A word's vector is that of its first piece."""

    is_pretrained = True

    def __init__(self, splitter: dict[str, Any]) -> None:
        super().__init__()
        self.splitter = PieceSplitter(**splitter)

    def prepare(self, sentence: Sentence) -> list[Window]:
        return self.splitter(sentence)


class Transformer(PieceEncoder):
    kind = "transformer"

    def __init__(
        self,
        *,
        splitter: dict[str, Any],
        n_pieces: int,
        n_layers: int,
        n_heads: int,
        width: int,
        inner_width: int,
        epsilon: float,
        kept: Sequence[Sequence[int]] = (),
    ) -> None:
        """`kept` gives each layer's heads and inner width, if pruning has left it fewer."""
        super().__init__(splitter)
        self.width = width
        self.pieces = table(n_pieces, width)
        self.positions = table(WINDOW, width)
        self.shapes = table(N_SHAPES, width)
        self.norm = ResidualNorm(width, epsilon)
        self.dropout = Dropout()
        self.layers: Any = nn.ModuleList(
            Layer(width, width // n_heads, heads, inner, epsilon)
            for heads, inner in kept or [(n_heads, inner_width)] * n_layers
        )
        self.unpruned_size = n_layers * width * (4 * width + 2 * inner_width)
        """The number of weights in the pretrained layers' matrices."""
        if any((heads, inner) != (n_heads, inner_width) for heads, inner in kept):
            self.fix_pieces()
        self._sizes = {"n_pieces": n_pieces, "n_layers": n_layers, "n_heads": n_heads}
        self._sizes |= {"width": width, "inner_width": inner_width}

    def fix_pieces(self) -> None:
        """Stop training their vectors, which in a pruned encoder are most of the weights."""
        self.pieces.requires_grad_(False)

    def to_dict(self) -> dict[str, Any]:
        kept = [(layer.n_heads, len(layer.inner.weight)) for layer in self.layers]
        sizes = self._sizes | {"epsilon": self.norm.eps, "kept": kept}
        return {"splitter": self.splitter.settings, **sizes}

    def forward(self, prepared: Sequence[list[Window]]) -> Tensor:
        grid, rows = pack([window for windows in prepared for window in windows])
        pieces, shapes, positions, owners = to_tensor(grid, self.pieces)
        if self.training and self.dropout.rate:
            # Hiding some pieces keeps it from learning by heart.
            draws = torch.rand_like(pieces, dtype=torch.float)
            is_hidden = (draws < self.dropout.rate / 3) & (shapes > 0)
            pieces = pieces.masked_fill(is_hidden, self.splitter.settings["unknown"])
        mask = owners[:, None, :, None] == owners[:, None, None, :]
        return self.encode(pieces, shapes, positions, to_tensor(rows, self.pieces), mask)

    def encode(
        self, pieces: Tensor, shapes: Tensor, positions: Tensor, rows: Tensor, mask: Tensor
    ) -> Tensor:
        """pieces, shapes and positions [batch, length], rows [n_rows] -> [n_rows, width]"""
        hidden = add_taken(take(self.pieces, pieces), self.shapes, shapes)
        hidden = self.dropout(self.norm(hidden, take(self.positions, positions)))
        for layer in self.layers:
            hidden = layer(hidden, mask)
        return take(hidden.flatten(0, 1), rows)


class Layer(nn.Module):
    def __init__(
        self, width: int, head_width: int, n_heads: int, inner_width: int, epsilon: float
    ) -> None:
        super().__init__()
        self.head_width = head_width
        self.attention_in = nn.Linear(width, 3 * n_heads * head_width)
        self.attention_out = nn.Linear(n_heads * head_width, width)
        self.attention_norm = ResidualNorm(width, epsilon)
        self.inner = nn.Linear(width, inner_width)
        self.outer = nn.Linear(inner_width, width)
        self.outer_norm = ResidualNorm(width, epsilon)
        self.dropout = Dropout()

    @property
    def n_heads(self) -> int:
        return self.attention_out.weight.shape[1] // self.head_width

    def forward(self, hidden: Tensor, mask: Tensor) -> Tensor:
        update = self.attention_out(attend(self.attention_in(hidden), mask, self.head_width))
        hidden = self.attention_norm(hidden, self.dropout(update))
        update = self.outer(functional.gelu(self.inner(hidden)))
        return self.outer_norm(hidden, self.dropout(update))


def pack(windows: Sequence[Window], *, share_lines: bool = True) -> tuple[np.ndarray, np.ndarray]:
    """Lay windows out in lines of one length, several to a line if `share_lines`.

    Shared lines waste little on padding, and come in few shapes. Returns a grid
    [(pieces, shapes, positions, owners), n_lines, length], where an owner is a window's number
    counted from 1, and the windows' rows as places in the flattened lines.
    """
    lengths = np.array([len(window.pieces) for window in windows])
    line_length = int(lengths.max())
    starts = np.arange(len(windows)) * line_length
    if share_lines:
        line_length = -(-line_length // 32) * 32
        # Each line takes the longest window that is left, again and again while one fits.
        waiting: list[list[int]] = [[] for _ in range(line_length + 1)]
        for index, length in enumerate(lengths.tolist()):
            waiting[length].append(index)
        line_end = 0
        while any(waiting):
            line_end, room = line_end + line_length, line_length
            for length in range(line_length, 0, -1):
                while length <= room and waiting[length]:
                    starts[waiting[length].pop()] = line_end - room
                    room -= length
    positions = np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths)
    grid = np.zeros((4, (starts.max() // line_length + 1) * line_length), np.int32)
    grid[:, np.repeat(starts, lengths) + positions] = (
        np.concatenate([window.pieces for window in windows]),
        np.concatenate([window.shapes for window in windows]),
        positions,
        np.repeat(np.arange(1, len(windows) + 1), lengths),
    )
    rows = np.concatenate([window.rows for window in windows])
    rows = rows + np.repeat(starts, [len(window.rows) for window in windows])
    return grid.reshape(4, -1, line_length), rows
