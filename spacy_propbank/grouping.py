"""Grouping by size, for sentences, Docs and passages alike."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

_Item = TypeVar("_Item")


def group_by_size(
    items: Iterable[_Item], size: int, measure: Callable[[_Item], int]
) -> Iterator[list[_Item]]:
    """Groups in order, each ended by the item that brings it to `size`."""
    group, total = [], 0
    for item in items:
        group.append(item)
        total += measure(item) or 1
        if total >= size:
            yield group
            group, total = [], 0
    if group:
        yield group
