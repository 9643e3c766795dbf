"""Which words stand within quotation marks."""

from ..annotation import Sentence

_DOUBLE = frozenset('"\u201c\u201d\u201e\u00ab\u00bb') | {"``", "''"}


def find_marks(sentence: Sentence) -> list[tuple[int, bool]]:
    """Each double quotation mark, and whether it opens: by its spacing, or else by its tag."""
    if _DOUBLE.isdisjoint(sentence.words):
        return []
    spaces = (True, *sentence.spaces[:-1], True)
    tags = sentence.tree.tags if sentence.tree else sentence.words
    return [
        (at, spaces[at] if spaces[at] != spaces[at + 1] else tags[at] == "``")
        for at, word in enumerate(sentence.words)
        if word in _DOUBLE
    ]


def is_quoted(marks: list[tuple[int, bool]], word: int, starts_quoted: bool) -> bool:
    """A sentence whose first mark closes a quotation began inside it."""
    for at, opens in reversed(marks):
        if at < word:
            return opens
    return not marks[0][1] if marks else starts_quoted
