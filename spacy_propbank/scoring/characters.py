"""Words as ranges of characters, so that two sides may differ in tokens and sentence bounds."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..annotation import Sentence

Range = tuple[int, int]


class Placed(NamedTuple):
    """A sentence with the characters of each of its words."""

    sentence: Sentence
    words: Sequence[Range]

    def characters(self, start: int, end: int) -> Range:
        return self.words[start][0], self.words[end - 1][1]


def place(document: Iterable[tuple[Sentence, Sequence[int]]]) -> list[Placed]:
    return [
        Placed(sentence, [(at, at + len(w)) for w, at in zip(sentence.words, offsets, strict=True)])
        for sentence, offsets in document
    ]


class WordIndex:
    """Finds the word at a character."""

    def __init__(self, document: Iterable[Placed]) -> None:
        self._words = [(each, word) for each in document for word in range(len(each.words))]
        self._starts = [each.words[word][0] for each, word in self._words]

    def find(self, offset: int) -> tuple[Sentence, int] | None:
        """The sentence, and the position in it, of the word that holds the character."""
        if index := bisect_right(self._starts, offset):
            (sentence, words), word = self._words[index - 1]
            if offset < words[word][1]:
                return sentence, word
        return None
