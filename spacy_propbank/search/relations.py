"""Tregex's relations. In `A < B`, each gives the nodes that B may be for a given A.

They come in Tregex's order, which is the order of the matches, and decides what `?` names.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from .heads import head_child
from .labels import Test
from .trees import SearchTree

Relation = Callable[[SearchTree, int], Iterable[int]]
_Step = Callable[[SearchTree, int], int]
"""From a node to one other, or to -1."""


def _once(step: _Step) -> Relation:
    return lambda tree, node: (other,) if (other := step(tree, node)) >= 0 else ()


def _repeated(step: _Step) -> Relation:
    def relation(tree: SearchTree, node: int) -> Iterator[int]:
        while (node := step(tree, node)) >= 0:
            yield node

    return relation


def _inverse(down: _Step) -> _Step:
    """The step to the parent, where `down` leads back from it."""

    def up(tree: SearchTree, node: int) -> int:
        parent = tree.parents[node]
        return parent if parent >= 0 and down(tree, parent) == node else -1

    return up


def _nth(number: int, nodes: Sequence[int]) -> int:
    """Counted from 1, or back from -1."""
    return nodes[number - (number > 0)] if abs(number) <= len(nodes) else -1


def _child(number: int) -> _Step:
    return lambda tree, node: _nth(number, tree.children[node])


def _leaf(number: int) -> _Step:
    def step(tree: SearchTree, node: int) -> int:
        word = _nth(number, range(*tree.bounds(node)))
        return tree.leaves[word] if word >= 0 else -1

    return step


def _only_child(tree: SearchTree, node: int) -> int:
    children = tree.children[node]
    return children[0] if len(children) == 1 else -1


def _family(tree: SearchTree, node: int) -> tuple[list[int], int]:
    """The node with its sisters, and its place among them."""
    family: list[int] = tree.children[tree.parents[node]] if node else [node]
    return family, bisect_left(family, node)


def _sister(distance: int) -> _Step:
    def step(tree: SearchTree, node: int) -> int:
        family, place = _family(tree, node)
        return family[place + distance] if 0 <= place + distance < len(family) else -1

    return step


def _left_sisters(tree: SearchTree, node: int) -> list[int]:
    family, place = _family(tree, node)
    return family[:place]


def _right_sisters(tree: SearchTree, node: int) -> list[int]:
    family, place = _family(tree, node)
    return family[place + 1 :]


_ancestors = _repeated(lambda tree, node: tree.parents[node])
_left_edge, _right_edge = _repeated(_child(1)), _repeated(_child(-1))
_sister_before = _sister(-1)


def _beside(sisters: Relation, tree: SearchTree, node: int) -> Iterator[int]:
    """All under the `sisters` of the node's ancestors, from the top, and then under its own."""
    for each in reversed([node, *_ancestors(tree, node)]):
        for sister in sisters(tree, each):
            yield from range(sister, tree.ends[sister])


def _just_after(tree: SearchTree, node: int) -> Sequence[int]:
    top = tree.ends[node]
    return (top, *_left_edge(tree, top)) if top < len(tree.labels) else ()


def _just_before(tree: SearchTree, node: int) -> Sequence[int]:
    while node and tree.parents[node] == node - 1:
        node -= 1
    return (top := _sister_before(tree, node), *_right_edge(tree, top)) if node else ()


def _down_through(passes: Test, tree: SearchTree, node: int) -> Iterator[int]:
    other = node + 1
    while other < tree.ends[node]:
        yield other
        other = other + 1 if passes(tree, other) else tree.ends[other]


def _up_through(passes: Test, tree: SearchTree, node: int) -> Iterator[int]:
    for other in _ancestors(tree, node):
        yield other
        if not passes(tree, other):
            break


def _along(neighbours: Relation, passes: Test, tree: SearchTree, node: int) -> Iterable[int]:
    """Each node once, however many paths lead to it: the reverse of a depth-first search."""
    found: dict[int, None] = {}
    waiting = [*neighbours(tree, node)][::-1]
    while waiting:
        if (other := waiting.pop()) not in found:
            found[other] = None
            if passes(tree, other):
                waiting += [*neighbours(tree, other)][::-1]
    return reversed(found)


def _spellings(table: dict[str, Relation]) -> dict[str, Relation]:
    return {symbol: relation for symbols, relation in table.items() for symbol in symbols.split()}


PLAIN = _spellings(
    {
        "<": lambda tree, node: tree.children[node],
        ">": lambda tree, node: (tree.parents[node],) if node else (),
        "<<": lambda tree, node: range(node + 1, tree.ends[node]),
        ">>": _ancestors,
        "<<<": lambda tree, node: (
            tree.leaves[slice(*tree.bounds(node))] if tree.children[node] else ()
        ),
        "<,": _once(_child(1)),
        ">,": _once(_inverse(_child(1))),
        "<- <`": _once(_child(-1)),
        ">- >`": _once(_inverse(_child(-1))),
        "<:": _once(_only_child),
        ">:": _once(_inverse(_only_child)),
        "<#": _once(head_child),
        ">#": _once(_inverse(head_child)),
        "<<,": _left_edge,
        ">>,": _repeated(_inverse(_child(1))),
        "<<- <<`": _right_edge,
        ">>- >>`": _repeated(_inverse(_child(-1))),
        "<<:": _repeated(_only_child),
        ">>:": _repeated(_inverse(_only_child)),
        "<<#": _repeated(head_child),
        ">>#": _repeated(_inverse(head_child)),
        "$": lambda tree, node: _left_sisters(tree, node) + _right_sisters(tree, node),
        "$+ $.": _once(_sister(1)),
        "$- $,": _once(_sister_before),
        "$++ $..": lambda tree, node: reversed(_right_sisters(tree, node)),
        "$-- $,,": _left_sisters,
        ".": _just_after,
        ",": _just_before,
        "..": partial(_beside, _right_sisters),
        ",,": partial(_beside, lambda tree, node: reversed(_left_sisters(tree, node))),
        "==": lambda tree, node: (node,),
        "<=": lambda tree, node: (node, *tree.children[node]),
        ":": lambda tree, node: range(len(tree.labels)),
    }
)
NUMBERED: dict[str, Callable[[int], Relation]] = {
    "<": lambda number: _once(_child(number)),
    ">": lambda number: _once(_inverse(_child(number))),
    "<<<": lambda number: _once(_leaf(number)),
}
PATHS: dict[str, Callable[[Test, SearchTree, int], Iterable[int]]] = {
    "<+": _down_through,
    ">+": _up_through,
    ".+": partial(_along, _just_after),
    ",+": partial(_along, _just_before),
}
