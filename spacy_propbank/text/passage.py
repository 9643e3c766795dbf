"""A text's words, with the white space between them."""

from typing import NamedTuple


class Passage(NamedTuple):
    words: list[str]
    forms: list[str]
    """Each word's `plain_form`, which is empty for an invisible one."""
    offsets: list[int]
    spaces: list[bool]
    breaks: dict[int, str]
    """By a word that starts a line, the white space before it. The first word has none."""

    def text(self, start: int, end: int) -> str:
        """The plain forms, each with its space."""
        pairs = zip(self.forms[start:end], self.spaces[start:end], strict=True)
        return "".join([form + " " * space for form, space in pairs])

    def width(self, start: int, end: int) -> int:
        return self.offsets[end - 1] + len(self.words[end - 1]) - self.offsets[start]

    def word_at(self, start: int, n_characters: int) -> int:
        """The first word that lies wholly past so many characters of the `text` from `start`."""
        while n_characters > 0 and start < len(self.forms):
            n_characters -= len(self.forms[start]) + self.spaces[start]
            start += 1
        return start
