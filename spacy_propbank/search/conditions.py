"""What a pattern is compiled to. A condition on a node gives each way in which it holds."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from .labels import Test, basic_category
from .relations import Relation
from .trees import SearchTree

Bindings = dict[str, Any]
"""The node of each name, and under "%name" the text of each variable. Never changed in place."""

Condition = Callable[[SearchTree, int, Bindings], Iterable[Bindings]]

VARIABLE = "%"


def where(test: Test, parts: Sequence[Condition]) -> Condition:
    """The test, and then all the parts. Most nodes fail here, so this is no generator."""
    if not parts:
        return lambda tree, node, bound: (bound,) if test(tree, node) else ()
    then = all_of(parts)
    return lambda tree, node, bound: then(tree, node, bound) if test(tree, node) else ()


def capturing(test: Test, groups: Sequence[tuple[int, str]]) -> Condition:
    """The label fits, and each numbered group agrees with its variable."""

    def condition(tree: SearchTree, node: int, bound: Bindings) -> Iterable[Bindings]:
        if not (found := test(tree, node)):
            return ()
        for number, variable in groups:
            text = tree.labels[node] if found is True else found[number]
            if bound.get(VARIABLE + variable, text) != text:
                return ()
            if text is not None:
                bound = bound | {VARIABLE + variable: text}
        return (bound,)

    return condition


def same_node(name: str) -> Condition:
    return lambda tree, node, bound: (bound,) if bound.get(name) == node else ()


def same_label(name: str, *, is_basic: bool) -> Condition:
    spell = basic_category if is_basic else str

    def condition(tree: SearchTree, node: int, bound: Bindings) -> Iterable[Bindings]:
        agrees = name in bound and spell(tree.labels[bound[name]]) == spell(tree.labels[node])
        return (bound,) if agrees else ()

    return condition


def named(name: str) -> Condition:
    return lambda tree, node, bound: (bound | {name: node},)


def related(relation: Relation, target: Condition) -> Condition:
    def condition(tree: SearchTree, node: int, bound: Bindings) -> Iterator[Bindings]:
        for other in relation(tree, node):
            if ways := target(tree, other, bound):
                yield from ways

    return condition


def all_of(parts: Sequence[Condition]) -> Condition:
    """The last part varies fastest."""
    if len(parts) == 1:
        return parts[0]
    first, second = all_of(parts[: len(parts) // 2]), all_of(parts[len(parts) // 2 :])

    def condition(tree: SearchTree, node: int, bound: Bindings) -> Iterator[Bindings]:
        for way in first(tree, node, bound):
            yield from second(tree, node, way)

    return condition


def any_of(parts: Sequence[Condition]) -> Condition:
    if len(parts) == 1:
        return parts[0]

    def condition(tree: SearchTree, node: int, bound: Bindings) -> Iterator[Bindings]:
        for part in parts:
            yield from part(tree, node, bound)

    return condition


def negated(part: Condition) -> Condition:
    def condition(tree: SearchTree, node: int, bound: Bindings) -> Iterable[Bindings]:
        for _ in part(tree, node, bound):
            return ()
        return (bound,)

    return condition


def optional(part: Condition, *, once: bool) -> Condition:
    def condition(tree: SearchTree, node: int, bound: Bindings) -> Iterator[Bindings]:
        ways = iter(part(tree, node, bound))
        yield next(ways, bound)
        if not once:
            yield from ways

    return condition
