"""Cutting a transformer down while it trains, by the heads and units that matter least."""

from collections.abc import Iterator
from typing import NamedTuple

import torch
from torch import Tensor, nn

from ..errors import ModelError
from ..network.encoders.base import Encoder
from ..network.encoders.transformer import Transformer
from .recipe import Pruning

INTERVAL = 10
"""The steps between two cuts."""
WAITING_SHARE = 0.15
"""This share of the steps passes before the first cut, so that the gradients mean something."""
MEMORY = 0.97
"""How much of a unit's saliency a step keeps."""
BLOCK = 16
"""Feed-forward units go in blocks, since matrix kernels do."""


class Sublayer(NamedTuple):
    """Attention or feed-forward. Each unit has rows of `first`, and columns of `second`."""

    first: nn.Linear
    second: nn.Linear
    unit_width: int
    block: int

    @property
    def size(self) -> int:
        return self.first.weight.numel() + self.second.weight.numel()


class Pruner:
    """Its state is kept in the optimizer's, and so it is in every checkpoint."""

    def __init__(self, encoder: Encoder, pruning: Pruning, optimizer: torch.optim.AdamW) -> None:
        if not isinstance(encoder, Transformer):
            raise ModelError("encoder_share needs an encoder of BERT's or RoBERTa's architecture.")
        self._optimizer, self._n_steps = optimizer, pruning.n_steps
        self._goal = pruning.share * encoder.unpruned_size
        self._sublayers = list(_sublayers(encoder))
        encoder.fix_pieces()

    @torch.no_grad()
    def step(self) -> None:
        """Call after the optimizer's step, while the gradients are still there."""
        excess = sum(sublayer.size for sublayer in self._sublayers) - self._goal
        weights = self._sublayers[0].second.weight
        if excess <= 0 or weights.grad is None:
            return
        for sublayer in self._sublayers:
            self._observe(sublayer)
        step = int(self._optimizer.state[weights]["step"])
        left = self._n_steps - step
        if left >= 0 and left % INTERVAL == 0 and step >= WAITING_SHARE * self._n_steps:
            # The excess falls with the square of the steps left: the last cuts are the gentlest.
            self._cut(excess * (1 - (left / (left + INTERVAL)) ** 2))

    def _observe(self, sublayer: Sublayer) -> None:
        """A unit's saliency is the mean square of the loss's slope, were the unit faded out."""
        weights = sublayer.second.weight
        assert weights.grad is not None
        slopes = (weights * weights.grad).sum(0).view(-1, sublayer.unit_width).sum(1)
        state = self._optimizer.state[weights]
        state["saliency"] = MEMORY * state.get("saliency", 0.0) + slopes.square()

    def _cut(self, n_weights: float) -> None:
        """Remove the blocks with the least saliency for their size. Each sublayer keeps one."""
        blocks, kept = [], []
        for sublayer in self._sublayers:
            saliency = self._optimizer.state[sublayer.second.weight]["saliency"].cpu()
            kept.append(torch.ones(len(saliency), dtype=torch.bool))
            for units in saliency.argsort().split(sublayer.block)[:-1]:
                size = sublayer.size * len(units) / len(saliency)
                blocks.append((float(saliency[units].sum()) / size, size, kept[-1], units))
        for _, size, is_kept, units in sorted(blocks, key=lambda block: block[0]):
            if n_weights <= 0:
                break
            is_kept[units] = False
            n_weights -= size
        for sublayer, is_kept in zip(self._sublayers, kept, strict=True):
            self._keep(sublayer, is_kept.to(sublayer.first.weight.device))

    def _keep(self, sublayer: Sublayer, is_kept: Tensor) -> None:
        first, second, unit_width, _ = sublayer
        columns = is_kept.repeat_interleave(unit_width)
        rows = columns.repeat(len(first.weight) // len(columns))  # queries, keys and values
        for weights, axis, mask in (
            (first.weight, 0, rows),
            (first.bias, 0, rows),
            (second.weight, 1, columns),
        ):
            places, state = mask.nonzero()[:, 0], self._optimizer.state[weights]
            weights.grad = None
            weights.data = weights.data.index_select(axis, places)
            for name in state.keys() & {"exp_avg", "exp_avg_sq", "average"}:
                state[name] = state[name].index_select(axis, places)
        state["saliency"] = state["saliency"][is_kept]


def _sublayers(encoder: Transformer) -> Iterator[Sublayer]:
    for layer in encoder.layers:
        yield Sublayer(layer.attention_in, layer.attention_out, layer.head_width, 1)
        yield Sublayer(layer.inner, layer.outer, 1, BLOCK)
