"""Words as ranges of characters, so that two sides may differ in tokens and sentence bounds."""

from bisect import bisect_right
from collections.abc import Iterable

from ..annotation import Located, Sentence


class WordIndex:
    """Finds the word at a character."""

    def __init__(self, document: Iterable[Located]) -> None:
        self._words = [(each, word) for each in document for word in range(len(each.offsets))]
        self._starts = [each.offsets[word] for each, word in self._words]

    def find(self, offset: int) -> tuple[Sentence, int] | None:
        """The sentence, and the position in it, of the word that holds the character."""
        if index := bisect_right(self._starts, offset):
            located, word = self._words[index - 1]
            if offset < located.word_range(word)[1]:
                return located.sentence, word
        return None
