"""The Simple Synchrony Network: from a state's description to the odds of the next move."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ...arrays import Ints
from ...derivation import history as h
from ...derivation import moves as m
from ...derivation.grammar import Grammar
from ...numbering import Numbering
from ..operations import MASKED, UNKNOWN, Dropout, table, take, take_by_slot, to_array, to_tensor
from .cell import Weights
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
        self.n_features = h.N_FEATURES if scheme.role_features else h.N_HENDERSON_FEATURES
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
        features, offsets = self._feature_table()
        rows = inputs[:, h.FEATURES :][:, : self.n_features] + to_tensor(offsets, words)
        drive = functional.embedding_bag(rows, features, mode="sum")
        rows = inputs[:, h.WORDS :][:, : self.n_words]
        drive = drive + take_by_slot(self.read_words(words), rows, self.n_words)
        history = inputs[:, h.HISTORY :][:, : self.n_history].contiguous()
        hidden = Recurrence.apply(
            drive, history, self.recall.weight.T, self.retain.weight.T, levels
        )
        hidden = self.dropout(hidden)

        move, symbol, roles = targets[:, 0], targets[:, 1], targets[:, 2]
        is_made_by = to_tensor(self._symbol_moves(), words) == move[:, None]
        label_bias = self.label_bias.masked_fill(to_tensor(~self._is_label(), words), MASKED)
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

    def search_weights(self) -> Weights:
        """The weights as the compiled search reads them."""
        features, offsets = self._feature_table()
        label_symbols, label_roles = np.nonzero(self._is_label())
        label_numbers = np.cumsum(self._is_label()).reshape(self.label_bias.shape) - 1
        emission_labels = label_numbers[self.emissions[:, 0], self.emissions[:, 1]]
        return Weights(
            features=to_array(features),
            feature_offsets=offsets,
            recall=to_array(self.recall.weight.T.unflatten(0, (self.n_history, -1))),
            retain=to_array(self.retain.weight),
            move=to_array(self.move.weight),
            move_bias=to_array(self.move.bias),
            symbol=to_array(self.symbol.weight),
            symbol_bias=to_array(self.symbol.bias),
            move_symbols=_group(self._symbol_moves(), m.BEGIN + 1),
            roles=to_array(self.roles.weight)[label_roles],
            label_bias=to_array(self.label_bias)[label_symbols, label_roles],
            labels=np.stack([label_symbols, label_roles], 1).astype(np.int32),
            symbol_labels=_group(label_symbols, len(self.label_bias)),
            emission=to_array(self.emission),
            emission_bias=to_array(self.emission_bias),
            emission_labels=emission_labels.astype(np.int32),
            label_emissions=_group(emission_labels, len(label_roles)),
            word_emissions=_group(self.emissions[:, 2], self.emissions[:, 2].max(initial=0) + 1),
            role_classes=self.grammar.role_classes,
            max_height=self.grammar.max_height,
            use_modify=self.grammar.scheme.modify,
        )

    def _feature_table(self) -> tuple[Tensor, Ints]:
        """The vectors of all features in one table, and where each feature's rows start."""
        tables = [
            *self.symbol_features.unbind(1),
            *self.role_features.unbind(1),
            self.move_features,
            *self.class_features.split(2),
        ][: self.n_features]
        return torch.cat(tables), np.cumsum([0, *map(len, tables[:-1])], dtype=np.int32)

    def _symbol_moves(self) -> np.ndarray:
        return np.array([move for move, _ in self.grammar.symbols.items])

    def _is_label(self) -> np.ndarray:
        is_label = np.zeros(self.label_bias.shape, bool)
        is_label[tuple(zip(*self.grammar.labels.items, strict=True))] = True
        return is_label


def _group(keys: np.ndarray, n_keys: int) -> Ints:
    """The indices of `keys`, grouped by key, in the layout that `cell.members` reads."""
    starts = np.cumsum([n_keys + 1, *np.bincount(keys, minlength=n_keys)])
    return np.concatenate([starts, np.argsort(keys, kind="stable")]).astype(np.int32)
