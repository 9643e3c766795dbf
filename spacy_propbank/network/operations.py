"""Operations that the network uses whole, and that `parsing.int8` has a kernel each for."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.overrides import wrap_torch_function

from ..arrays import MASKED

UNKNOWN = -100
"""A target that adds no loss."""


def _arguments(*args: Any) -> tuple[Any, ...]:
    return args


@wrap_torch_function(_arguments)
def take(table: Tensor, rows: Tensor) -> Tensor:
    """table [n_rows, width], rows [...] -> [..., width]"""
    return table.index_select(0, rows.flatten()).unflatten(0, rows.shape)


@wrap_torch_function(_arguments)
def add_taken(total: Tensor, table: Tensor, rows: Tensor) -> Tensor:
    """total [..., width] plus a row of the table each, or several if `rows` is [..., n]."""
    taken = take(table, rows)
    return total + (taken.sum(-2) if rows.ndim == total.ndim else taken)


@wrap_torch_function(_arguments)
def multiply_taken(table: Tensor, rows: Tensor, other_table: Tensor, other_rows: Tensor) -> Tensor:
    return take(table, rows) * take(other_table, other_rows)


@wrap_torch_function(_arguments)
def take_max(table: Tensor, rows: Tensor) -> Tensor:
    """table [n_rows, width], rows [n, most] -> [n, width]"""
    return take(table, rows).amax(1)


@wrap_torch_function(_arguments)
def take_bag(table: Tensor, rows: Tensor) -> Tensor:
    """The sums over rows [..., most], in which 0 is padding -> [..., width]"""
    sums = functional.embedding_bag(rows.flatten(0, -2), table, mode="sum", padding_idx=0)
    return sums.unflatten(0, rows.shape[:-1])


@wrap_torch_function(_arguments)
def take_by_slot(table: Tensor, rows: Tensor, n_slots: int) -> Tensor:
    """The sum over slots, where each slot reads its own part of its own row.

    table [n_rows, n_slots * width], rows [n, n_slots] -> [n, width]
    """
    places = rows * n_slots + torch.arange(n_slots, device=rows.device)
    parts = table.float().view(len(table) * n_slots, -1)
    return functional.embedding_bag(places, parts, mode="sum")


@wrap_torch_function(_arguments)
def score_choices(query: Tensor, vectors: Tensor, choices: Tensor) -> Tensor:
    """query [n, width], vectors [n, most, width] -> logits [n, most].

    A choice of 0 is padding, except the first: a row with none then has one, however wide it is.
    """
    is_padding = choices == 0
    is_padding[:, 0] = False
    return (vectors * query.unsqueeze(1)).sum(2).masked_fill(is_padding, MASKED)


@wrap_torch_function(_arguments)
def mix_choices(logits: Tensor, vectors: Tensor) -> Tensor:
    """The choices' vectors, weighted by their odds, to which no gradient goes back."""
    return (vectors * logits.detach().softmax(1).unsqueeze(2)).sum(1)


@wrap_torch_function(_arguments)
def add_and_normalize(
    hidden: Tensor, update: Tensor, weight: Tensor, bias: Tensor, epsilon: float
) -> Tensor:
    return functional.layer_norm(hidden + update, weight.shape, weight, bias, epsilon)


@wrap_torch_function(_arguments)
def attend(projected: Tensor, mask: Tensor, head_width: int) -> Tensor:
    """Self-attention. projected [batch, length, (query, key, value) * width] -> [..., width]"""
    query, key, value = projected.unflatten(2, (3, -1, head_width)).permute(2, 0, 3, 1, 4)
    if projected.is_cpu:  # where torch's fused kernel trains five times slower
        scores = (query * query.shape[-1] ** -0.5) @ key.mT
        mixed = scores.masked_fill_(~mask, MASKED).softmax(-1) @ value
    else:
        mixed = functional.scaled_dot_product_attention(query, key, value, attn_mask=mask)
    return mixed.transpose(1, 2).flatten(2)


class ResidualNorm(nn.LayerNorm):
    """The layer norm of a sum."""

    def forward(self, hidden: Tensor, update: Tensor) -> Tensor:  # type: ignore[override]
        return add_and_normalize(hidden, update, self.weight, self.bias, self.eps)


class Dropout(nn.Module):
    """Draws a byte for each value, which on a CPU is four times faster than torch's dropout."""

    rate = 0.0

    def forward(self, values: Tensor) -> Tensor:
        n_dropped = round(256 * self.rate)
        if not self.training or not n_dropped:
            return values
        draws = values.new_empty(-(-values.numel() // 8), dtype=torch.int64).random_(-(2**63), None)
        is_kept = draws.view(torch.uint8)[: values.numel()].view(values.shape) >= n_dropped
        return values * is_kept.view(torch.uint8).to(values.dtype).mul_(256 / (256 - n_dropped))


def table(*shape: int, scale: float = 0.0) -> nn.Parameter:
    """Embeddings drawn from a normal distribution."""
    return nn.Parameter(nn.init.normal_(torch.empty(shape), std=scale))


def to_tensor(array: np.ndarray, like: Tensor) -> Tensor:
    tensor = torch.from_numpy(array)
    return (tensor.pin_memory() if like.is_cuda else tensor).to(like.device, non_blocking=True)


def to_array(tensor: Tensor) -> np.ndarray:
    return tensor.detach().contiguous().cpu().numpy()
