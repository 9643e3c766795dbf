"""A sentence in its text."""

from collections.abc import Sequence
from typing import NamedTuple

from .sentences import Sentence

Range = tuple[int, int]
"""Character offsets, the end excluded."""


class Located(NamedTuple):
    """A sentence with the character offset, in its text, of each of its words."""

    sentence: Sentence
    offsets: Sequence[int]

    def characters(self, start: int, end: int) -> Range:
        """The character range of the words `start` to `end`."""
        return self.offsets[start], self.offsets[end - 1] + len(self.sentence.words[end - 1])

    def word_range(self, word: int) -> Range:
        return self.characters(word, word + 1)

    def text(self, start: int, end: int) -> str:
        words, spaces = self.sentence.words, self.sentence.spaces
        return Sentence(words[start:end], spaces[start:end]).text
