"""The one sequential part of training: each step's hidden vector from those of its set D."""

from typing import Any

import torch
from torch import Tensor


class Recurrence(torch.autograd.Function):
    """hidden = relu(drive + memory[history] @ recall), memory = tanh(hidden @ retain)

    Steps come sorted by their place in the derivation, so the steps of one level, one from each
    sentence, are adjacent and depend on earlier levels alone. Autograd would copy the whole
    memory at every level; this keeps both passes linear.
    """

    @staticmethod
    def forward(
        ctx: Any, drive: Tensor, history: Tensor, recall: Tensor, retain: Tensor, levels: list[int]
    ) -> Tensor:
        """
        drive: [n_steps, hidden_width], all that does not depend on other steps.
        history: [n_steps, n_history], with n_steps for a member of D that is absent.
        recall: [n_history * memory_width, hidden_width].
        retain: [hidden_width, memory_width].
        levels: how many steps each level has.
        """
        hidden = drive.clone()
        memory = drive.new_zeros(len(drive) + 1, retain.shape[1])
        parts = _by_level(levels, hidden, memory[:-1], history)
        for level_hidden, level_memory, level_history in parts:
            recalled = torch.embedding(memory, level_history).flatten(1)
            level_hidden.addmm_(recalled, recall).relu_()
            torch.mm(level_hidden, retain, out=level_memory).tanh_()
        ctx.save_for_backward(hidden, memory, history, recall, retain)
        ctx.levels = levels
        return hidden

    @staticmethod
    def backward(ctx: Any, d_hidden: Tensor) -> tuple[Tensor, None, Tensor, Tensor, None]:
        hidden, memory, history, recall, retain = ctx.saved_tensors
        d_drive, d_memory = d_hidden.clone(), torch.zeros_like(memory)
        slope, is_active = 1 - memory[:-1].square(), hidden > 0
        recall_back, retain_back = recall.T, retain.T
        parts = _by_level(ctx.levels, d_drive, d_memory[:-1], history, slope, is_active)
        for d_level, d_retained, level_history, level_slope, level_is_active in reversed(parts):
            d_level.addmm_(d_retained.mul_(level_slope), retain_back).mul_(level_is_active)
            d_recalled = (d_level @ recall_back).view(-1, memory.shape[1])
            d_memory.index_add_(0, level_history.view(-1), d_recalled)
        d_recall = torch.embedding(memory, history).flatten(1).T @ d_drive
        return d_drive, None, d_recall, hidden.T @ d_memory[:-1], None


def _by_level(levels: list[int], *tensors: Tensor) -> list[tuple[Tensor, ...]]:
    return list(zip(*(tensor.split(levels) for tensor in tensors), strict=True))
