"""From a tree to its left-corner derivation, and back."""

from typing import NamedTuple

import numpy as np

from ..annotation import Tree
from ..arrays import Ints
from ..compiling import compiled
from . import moves as m

# The columns of a finished node.
SYMBOL, ROLES, START, END, IS_PHRASE = range(5)


class Move(NamedTuple):
    move: int
    category: str = ""
    roles: tuple[str, ...] = ()


def derive(tree: Tree, *, use_modify: bool) -> list[Move]:
    """The derivation of `tree`. With `use_modify`, [X [X ...] [Y ...]] is derived by `modify`.

    (S (NP (NNS Dogs)) (VP (VBP bark)))
    shift NNS, project NP, project S, shift VBP, project VP, attach, attach
    """
    nodes = tree.nodes()

    def is_adjunction(index: int) -> bool:
        parent, inner = nodes[index], nodes[index + 1]
        same_label = (inner.category, inner.roles) == (parent.category, parent.roles)
        return use_modify and len(parent.children) == 2 and bool(inner.children) and same_label

    moves = []
    for index, leaf in enumerate(nodes):
        if leaf.children:
            continue
        moves.append(Move(m.SHIFT, leaf.category, leaf.roles))
        # Climb for as long as this word finishes a node.
        while nodes[index].end == leaf.end:
            above = nodes[index].parent
            if above < 0:
                moves.append(Move(m.ATTACH))
                break
            if index != above + 1:
                moves.append(Move(m.MODIFY if is_adjunction(above) else m.ATTACH))
            elif not is_adjunction(above):
                moves.append(Move(m.PROJECT, nodes[above].category, nodes[above].roles))
            index = above
    return moves


@compiled()
def finished_nodes(states: Ints) -> Ints:
    """The nodes [n_nodes, 5] of a whole derivation, in pre-order and without the root."""
    nodes = np.empty((2 * len(states), 5), np.int32)
    n_nodes = 0
    # Going backwards meets a parent before its first child, so only the starts need sorting.
    for following in range(len(states) - 1, 0, -1):
        move = states[following, m.MOVE]
        step = following - 1
        for _ in range(0 if move == m.SHIFT else 2 if move == m.MODIFY else 1):
            state, node = states[step], nodes[n_nodes]
            node[SYMBOL], node[ROLES] = state[m.SYMBOL], state[m.ROLES]
            node[START], node[END] = state[m.START], state[m.END]
            node[IS_PHRASE] = state[m.KIND] != m.WORD
            n_nodes += 1
            step = state[m.BELOW]
    places = np.zeros(states[-1, m.END] + 1, np.int32)
    for index in range(n_nodes):
        places[nodes[index, START] + 1] += 1
    for word in range(1, len(places)):
        places[word] += places[word - 1]
    ordered = np.empty((n_nodes, 5), np.int32)
    for index in range(n_nodes):
        for column in range(5):
            ordered[places[nodes[index, START]], column] = nodes[index, column]
        places[nodes[index, START]] += 1
    return ordered
