"""The Simple Synchrony Network: from a state's description to the odds of the next move."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..arrays import MASKED, Ints, starts
from ..derivation import history as h
from ..derivation import moves as m
from ..derivation.grammar import Grammar
from ..numbering import Numbering
from .operations import UNKNOWN, Dropout, table, take, take_by_slot, to_tensor
from .recurrence import Recurrence


class Steps(NamedTuple):
    """The steps of known derivations."""

    inputs: Ints
    """[n_steps, history.N_INPUTS]"""
    legal: np.ndarray
    """[n_steps, N_MOVES]"""
    targets: Ints
    """[n_steps, (move, symbol, roles, emission)]"""


class SSN(nn.Module):
    """A move is predicted in parts: its type, its symbol, its roles and, with no encoder, its word.

    `emissions` [n, (symbol, roles, word)] are the tagged words that can be predicted. With none,
    the network reads ahead instead.
    """

    def __init__(
        self,
        grammar: Grammar,
        emissions: Sequence[Sequence[int]],
        *,
        word_width: int,
        hidden_width: int,
        memory_width: int,
    ) -> None:
        super().__init__()
        self.grammar = grammar
        self.emissions = np.array(emissions, np.int32).reshape(-1, 3)
        self.emission_numbers = Numbering(map(tuple, emissions))
        scheme, n_symbols, n_role_sets = (
            grammar.scheme,
            len(grammar.symbols),
            len(grammar.role_sets),
        )
        self.n_history = h.N_HISTORY if scheme.wide_history else h.N_HENDERSON_HISTORY
        self.n_words = h.N_HENDERSON_WORDS if len(emissions) else h.N_WORDS

        self.read_words = nn.Linear(word_width, self.n_words * hidden_width)
        self.symbol_features = table(n_symbols, h.N_LABELS, hidden_width, scale=0.1)
        self.role_features = table(n_role_sets, h.N_LABELS, hidden_width, scale=0.02)
        self.move_features = table(m.N_MOVES + 1, hidden_width, scale=0.1)
        self.class_features = table(2 * 2, hidden_width)
        self.recall = nn.Linear(self.n_history * memory_width, hidden_width, bias=False)
        self.retain = nn.Linear(hidden_width, memory_width, bias=False)
        self.dropout = Dropout()

        self.move = nn.Linear(hidden_width, m.N_MOVES)
        self.symbol = nn.Linear(hidden_width, n_symbols)
        self.roles = nn.Linear(hidden_width, n_role_sets, bias=False)
        self.label_bias = table(n_symbols, n_role_sets)
        self.emission = table(len(emissions), hidden_width)
        self.emission_bias = table(len(emissions))

    def forward(self, words: Tensor, steps: Steps, levels: list[int]) -> list[Tensor]:
        """The logits of each part of `steps.targets`, from word vectors [n_rows, word_width]."""
        inputs, legal, targets = (to_tensor(array, words) for array in steps)
        tables = h.feature_tables(
            self.symbol_features,
            self.role_features,
            self.move_features,
            self.class_features,
            role_features=self.grammar.scheme.role_features,
        )
        offsets = to_tensor(starts(list(map(len, tables))), words)
        rows = inputs[:, h.FEATURES :][:, : len(tables)] + offsets
        drive = functional.embedding_bag(rows, torch.cat(tables), mode="sum")
        rows = inputs[:, h.WORDS :][:, : self.n_words]
        drive = drive + take_by_slot(self.read_words(words), rows, self.n_words)
        history = inputs[:, h.HISTORY :][:, : self.n_history].contiguous()
        hidden = Recurrence.apply(
            drive, history, self.recall.weight.T, self.retain.weight.T, levels
        )
        hidden = self.dropout(hidden)

        move, symbol, roles = targets[:, 0], targets[:, 1], targets[:, 2]
        is_made_by = to_tensor(self.grammar.symbol_moves(), words) == move[:, None]
        label_bias = self.label_bias.masked_fill(
            to_tensor(~self.grammar.label_mask(), words), MASKED
        )
        logits = [
            self.move(hidden).masked_fill(~legal, MASKED),
            self.symbol(hidden).masked_fill(~is_made_by, MASKED),
            self.roles(hidden) + take(label_bias, symbol.clamp(min=0)),
        ]
        if len(self.emissions):
            shifts = to_tensor(np.flatnonzero(steps.targets[:, 3] != UNKNOWN), words)
            labels = to_tensor(self.emissions, words)
            is_other = (labels[:, 0] != symbol[shifts, None]) | (
                labels[:, 1] != roles[shifts, None]
            )
            emission = functional.linear(hidden[shifts], self.emission, self.emission_bias)
            logits.append(emission.masked_fill(is_other, MASKED))
        return logits
