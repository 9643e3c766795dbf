"""Brackets as EVALB counts them under COLLINS.prm."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import accumulate

from ..annotation import Located, Sentence, Tree

PUNCTUATION = frozenset({",", ":", ".", "``", "''"})
_EQUAL_CATEGORIES = {"PRT": "ADVP"}


class Ruler:
    """Measures brackets in the characters of the gold words that are not punctuation.

    So punctuation at a bracket's edge makes no difference, and a bracket over nothing but
    punctuation, or over text that has no gold tree, has no length and is not counted.
    """

    def __init__(self, gold: Iterable[Located]) -> None:
        self._words = [
            located.word_range(word)
            for located in gold
            if located.sentence.tree is not None
            for word, tag in enumerate(located.sentence.tree.tags)
            if tag not in PUNCTUATION
        ]
        self._starts = [start for start, _ in self._words]
        self._before = list(accumulate((end - start for start, end in self._words), initial=0))

    def brackets(
        self, document: Iterable[Located], view: Callable[[Sentence], Tree]
    ) -> Iterator[Hashable]:
        """The labelled brackets of the tree that `view` gives for each parsed sentence."""
        for located in document:
            if located.sentence.tree is None:
                continue
            for category, first, last, roles in view(located.sentence).phrases:
                start, end = map(self._measure, located.characters(first, last))
                if start < end:
                    yield _EQUAL_CATEGORIES.get(category, category), frozenset(roles), start, end

    def _measure(self, offset: int) -> int:
        index = bisect_right(self._starts, offset) - 1
        if index < 0:
            return 0
        start, end = self._words[index]
        return self._before[index] + min(offset, end) - start


def tagged_words(document: Iterable[Located]) -> Iterator[Hashable]:
    for located in document:
        if (tree := located.sentence.tree) is not None:
            yield from ((located.word_range(word), tag) for word, tag in enumerate(tree.tags))
