"""Batches by size, for sentences, Docs and passages alike."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

_Item = TypeVar("_Item")


def batch_by_size(
    items: Iterable[_Item], size: int, measure: Callable[[_Item], int]
) -> Iterator[list[_Item]]:
    """Batches in order, each ended by the item that brings it to `size`."""
    batch, total = [], 0
    for item in items:
        batch.append(item)
        total += measure(item) or 1
        if total >= size:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
