"""Numbers for names."""

from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

_Item = TypeVar("_Item", bound=Hashable)


class Numbering(Generic[_Item]):
    """Items numbered in order of arrival, so that a number never changes its meaning."""

    def __init__(self, items: Iterable[_Item] = ()) -> None:
        self.items = list(dict.fromkeys(items))
        self._numbers = {item: number for number, item in enumerate(self.items)}

    def add(self, item: _Item) -> int:
        """The item's number, which is a new one if it had none."""
        number = self._numbers.setdefault(item, len(self.items))
        if number == len(self.items):
            self.items.append(item)
        return number

    def get(self, item: _Item, default: int) -> int:
        return self._numbers.get(item, default)

    def __getitem__(self, item: _Item) -> int:
        return self._numbers[item]

    def __contains__(self, item: _Item) -> bool:
        return item in self._numbers

    def __len__(self) -> int:
        return len(self.items)
