"""The left-corner moves, and the states that they lead through.

A state is one row of integers, and its row number is its step. It describes the node on top of
the stack, and names every other node by the last step taken with that node on top. So a move
writes one row and changes none, and the derivations of a beam share one table.
"""

import numpy as np

from ..arrays import Ints
from ..compiling import compiled

SHIFT, PROJECT, ATTACH, MODIFY = range(4)
N_MOVES = 4
BEGIN = 4
"""Stands for the last move in the first state."""

NO_STEP = -1
ROOT_SYMBOL = 0
NO_ROLES, UNKNOWN_ROLES = 0, 1
NUMBERED_BIT, MODIFIER_BIT = 1, 2

# Kinds of node. An adjoined node was made by `modify`, and takes no further child by `attach`.
ROOT, WORD, PHRASE, ADJOINED = range(4)

# The columns of a state.
(
    PREVIOUS,
    MOVE,
    KIND,
    SYMBOL,
    ROLES,
    START,  # the top's first word
    END,  # the next word to shift
    HEIGHT,  # how many `project` moves in a row led here
    EARLIER,  # the last step before this one with the same top
    BELOW,
    LEFTMOST_CHILD,
    RECENT_CHILD,
    RECENT_NUMBERED_CHILD,
    RECENT_MODIFIER_CHILD,
    FIRST_WORD,  # the step just after the top's first word was shifted
    LAST_WORD,  # the step just after the last shift
) = range(16)
N_COLUMNS = 16


@compiled()
def advance(
    states: Ints, step: int, previous: int, move: int, symbol: int, roles: int, role_classes: Ints
) -> None:
    """Write into row `step` the state that a move leads to from row `previous`.

    `symbol` and `roles` label the node that a shift or a project makes.
    """
    new = states[step]
    if move == BEGIN:
        new[:] = NO_STEP
        new[MOVE], new[KIND], new[SYMBOL], new[ROLES] = BEGIN, ROOT, ROOT_SYMBOL, NO_ROLES
        new[START] = new[END] = new[HEIGHT] = 0
        new[FIRST_WORD] = new[LAST_WORD] = step
        return
    old = states[previous]
    below = old[BELOW]
    source = states[below] if move in (ATTACH, MODIFY) else old
    for column in range(N_COLUMNS):
        new[column] = source[column]
    new[PREVIOUS], new[MOVE], new[HEIGHT] = previous, move, 0
    new[END], new[LAST_WORD] = old[END], old[LAST_WORD]
    if move == ATTACH:
        new[EARLIER] = below
    else:
        new[EARLIER] = NO_STEP
        new[LEFTMOST_CHILD : RECENT_MODIFIER_CHILD + 1] = NO_STEP
    if move == SHIFT:
        new[KIND], new[SYMBOL], new[ROLES], new[BELOW] = WORD, symbol, roles, previous
        new[START], new[END] = old[END], old[END] + 1
        new[FIRST_WORD] = new[LAST_WORD] = step
        return
    if move == PROJECT:
        new[KIND], new[SYMBOL], new[ROLES], new[HEIGHT] = PHRASE, symbol, roles, old[HEIGHT] + 1
    elif move == MODIFY:
        new[KIND] = ADJOINED
        _adopt(new, below, role_classes[source[ROLES]])
    _adopt(new, previous, role_classes[old[ROLES]])


@compiled()
def _adopt(parent: Ints, child: int, role_class: int) -> None:
    if parent[LEFTMOST_CHILD] == NO_STEP:
        parent[LEFTMOST_CHILD] = child
    parent[RECENT_CHILD] = child
    if role_class & NUMBERED_BIT:
        parent[RECENT_NUMBERED_CHILD] = child
    if role_class & MODIFIER_BIT:
        parent[RECENT_MODIFIER_CHILD] = child


@compiled()
def is_legal(
    states: Ints, step: int, move: int, n_words: int, max_height: int, use_modify: bool
) -> bool:
    """Every state but a final one has a legal move, and every run of them ends in a tree."""
    kind = states[step, KIND]
    if move == SHIFT:
        return kind != WORD and states[step, END] < n_words
    if kind == ROOT:
        return False
    if move == PROJECT:
        return states[step, HEIGHT] < max_height
    kind_below = states[states[step, BELOW], KIND]
    if move == ATTACH:
        return kind_below != ADJOINED
    return use_modify and kind_below != ROOT


@compiled()
def is_final(states: Ints, step: int, n_words: int) -> bool:
    return states[step, KIND] == ROOT and states[step, END] == n_words


@compiled()
def replay(moves: Ints, role_classes: Ints) -> Ints:
    """The states [n_moves + 1, N_COLUMNS] of a derivation [n_moves, (move, symbol, roles)]."""
    states = np.empty((len(moves) + 1, N_COLUMNS), np.int32)
    advance(states, 0, NO_STEP, BEGIN, 0, 0, role_classes)
    for step in range(len(moves)):
        move, symbol, roles = moves[step]
        advance(states, step + 1, step, move, symbol, roles, role_classes)
    return states
