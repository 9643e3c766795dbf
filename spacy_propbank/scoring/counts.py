"""The counts behind precision, recall and F."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass


@dataclass
class Counts:
    matched: int = 0
    gold: int = 0
    system: int = 0

    def add(self, gold: Iterable[Hashable], system: Iterable[Hashable]) -> None:
        """Match two multisets."""
        expected, found = Counter(gold), Counter(system)
        self.matched += (expected & found).total()
        self.gold += expected.total()
        self.system += found.total()

    @property
    def excess(self) -> int:
        return self.system - self.matched

    @property
    def missed(self) -> int:
        return self.gold - self.matched

    @property
    def precision(self) -> float:
        return self.matched / max(self.system, 1)

    @property
    def recall(self) -> float:
        return self.matched / max(self.gold, 1)

    @property
    def f(self) -> float:
        return 2 * self.matched / max(self.gold + self.system, 1)

    def to_dict(self) -> dict[str, float]:
        return {"p": self.precision, "r": self.recall, "f": self.f}
