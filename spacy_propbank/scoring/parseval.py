"""Brackets as EVALB counts them under COLLINS.prm."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import accumulate

from ..annotation import Sentence, Tree
from .characters import Placed

PUNCTUATION = frozenset({",", ":", ".", "``", "''"})
_EQUAL_CATEGORIES = {"PRT": "ADVP"}


class Ruler:
    """Measures brackets in the characters of the gold words that are not punctuation.

    So punctuation at a bracket's edge makes no difference, and a bracket over nothing but
    punctuation, or over text that has no gold tree, has no length and is not counted.
    """

    def __init__(self, gold: Iterable[Placed]) -> None:
        self._words = [
            word
            for sentence, words in gold
            if sentence.tree is not None
            for word, tag in zip(words, sentence.tree.tags, strict=True)
            if tag not in PUNCTUATION
        ]
        self._starts = [start for start, _ in self._words]
        self._before = list(accumulate((end - start for start, end in self._words), initial=0))

    def brackets(
        self, document: Iterable[Placed], view: Callable[[Sentence], Tree]
    ) -> Iterator[Hashable]:
        """The labelled brackets of the tree that `view` gives for each parsed sentence."""
        for placed in document:
            if placed.sentence.tree is None:
                continue
            for category, first, last, roles in view(placed.sentence).phrases:
                start, end = map(self._measure, placed.characters(first, last))
                if start < end:
                    yield _EQUAL_CATEGORIES.get(category, category), frozenset(roles), start, end

    def _measure(self, offset: int) -> int:
        index = bisect_right(self._starts, offset) - 1
        if index < 0:
            return 0
        start, end = self._words[index]
        return self._before[index] + min(offset, end) - start


def tagged_words(document: Iterable[Placed]) -> Iterator[Hashable]:
    for sentence, words in document:
        if sentence.tree is not None:
            yield from zip(words, sentence.tree.tags, strict=True)
