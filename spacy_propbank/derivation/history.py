"""What the network sees of a state: the earlier steps D, and the features f."""

from typing import Any

import numpy as np

from ..arrays import Ints
from ..compiling import compiled
from . import moves as m

# The columns of a description. Within each group, the additions to Henderson's parser come last.
HISTORY = 0
N_HENDERSON_HISTORY, N_HISTORY = 4, 6
FEATURES = HISTORY + N_HISTORY
N_LABELS = 3
N_FEATURES = 9
WORDS = FEATURES + N_FEATURES
N_HENDERSON_WORDS, N_WORDS = 2, 4
N_INPUTS = WORDS + N_WORDS


def feature_tables(
    symbols: Any, roles: Any, moves: Any, classes: Any, *, role_features: bool
) -> list[Any]:
    """The SSN's table of vectors for each feature of f, in order. In numpy or in torch."""
    tables = [table[:, label] for table in (symbols, roles) for label in range(N_LABELS)]
    return [*tables, moves, classes[:2], classes[2:]] if role_features else [*tables, moves]


@compiled()
def describe(states: Ints, step: int, role_classes: Ints, out: Ints) -> None:
    """Write D, f and the positions of f's words into `out`, counting words from 1."""
    top = states[step]
    first_word, last_word = states[top[m.FIRST_WORD]], states[top[m.LAST_WORD]]

    # D: steps that are near in the tree.
    out[HISTORY] = top[m.EARLIER]
    out[HISTORY + 1] = top[m.BELOW]
    out[HISTORY + 2] = top[m.LEFTMOST_CHILD]
    out[HISTORY + 3] = top[m.RECENT_CHILD]
    # The wider D.
    out[HISTORY + 4] = top[m.RECENT_NUMBERED_CHILD]
    out[HISTORY + 5] = top[m.RECENT_MODIFIER_CHILD]

    # f: the top's label, the last tag, the top's leftmost tag, and the last move.
    out[FEATURES] = top[m.SYMBOL]
    out[FEATURES + 1] = last_word[m.SYMBOL]
    out[FEATURES + 2] = first_word[m.SYMBOL]
    out[FEATURES + 3] = top[m.ROLES]
    out[FEATURES + 4] = last_word[m.ROLES]
    out[FEATURES + 5] = first_word[m.ROLES]
    out[FEATURES + 6] = top[m.MOVE]
    # The two role-class features.
    out[FEATURES + 7] = role_classes[top[m.ROLES]] & m.NUMBERED_BIT != 0
    out[FEATURES + 8] = role_classes[top[m.ROLES]] & m.MODIFIER_BIT != 0

    # The last word, and the top's leftmost word.
    out[WORDS] = last_word[m.END]
    out[WORDS + 1] = first_word[m.END]
    # With an encoder: the next word, and the leftmost word of the node below.
    out[WORDS + 2] = top[m.END] + 1
    below = top[m.BELOW]
    out[WORDS + 3] = 0 if below == m.NO_STEP else states[states[below, m.FIRST_WORD], m.END]


@compiled()
def describe_derivation(
    states: Ints, role_classes: Ints, max_height: int, use_modify: bool
) -> tuple[Ints, np.ndarray]:
    """Each step's description [n_moves, N_INPUTS] and legal moves [n_moves, N_MOVES]."""
    n_steps, n_words = len(states) - 1, states[-1, m.END]
    inputs = np.empty((n_steps, N_INPUTS), np.int32)
    legal = np.empty((n_steps, m.N_MOVES), np.bool_)
    for step in range(n_steps):
        describe(states, step, role_classes, inputs[step])
        for move in range(m.N_MOVES):
            legal[step, move] = m.is_legal(states, step, move, n_words, max_height, use_modify)
    return inputs, legal
