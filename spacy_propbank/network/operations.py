"""Operations that the network uses whole, and that `export` maps to one fused kernel each."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.overrides import wrap_torch_function

MASKED = -1e4
"""The logit of a choice that does not exist. It is finite, so that no product becomes NaN."""

UNKNOWN = -100
"""A target that adds no loss."""


def _arguments(*args: Any) -> tuple[Any, ...]:
    return args


@wrap_torch_function(_arguments)
def take(table: Tensor, rows: Tensor) -> Tensor:
    """table [n_rows, width], rows [...] -> [..., width]"""
    return table.index_select(0, rows.flatten()).unflatten(0, rows.shape)


@wrap_torch_function(_arguments)
def take_by_slot(table: Tensor, rows: Tensor, n_slots: int) -> Tensor:
    """The sum over slots, where each slot reads its own part of its own row.

    table [n_rows, n_slots * width], rows [n, n_slots] -> [n, width]
    """
    places = rows * n_slots + torch.arange(n_slots, device=rows.device)
    parts = table.float().view(len(table) * n_slots, -1)
    return functional.embedding_bag(places, parts, mode="sum")


@wrap_torch_function(_arguments)
def attend(hidden: Tensor, projection: nn.Linear, mask: Tensor, n_heads: int) -> Tensor:
    """Self-attention over [batch, length, width]. `projection` gives queries, keys and values."""
    query, key, value = projection(hidden).unflatten(2, (3, n_heads, -1)).permute(2, 0, 3, 1, 4)
    if hidden.is_cpu:  # where torch's fused kernel trains five times slower
        scores = (query * query.shape[-1] ** -0.5) @ key.mT
        mixed = scores.masked_fill_(~mask, MASKED).softmax(-1) @ value
    else:
        mixed = functional.scaled_dot_product_attention(query, key, value, attn_mask=mask)
    return mixed.transpose(1, 2).flatten(2)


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
