"""Which words stand within quotation marks."""

from ..annotation import Sentence

_DOUBLE = frozenset('"\u201c\u201d\u201e\u00ab\u00bb') | {"``", "''"}
_SINGLE = frozenset("'`\u2018\u2019")
MARK_KINDS = (_DOUBLE, _SINGLE)
"""Each kind pairs up on its own, since a quotation in one may hold a quotation in the other."""


def find_marks(sentence: Sentence, kind: frozenset[str]) -> list[tuple[int, bool]]:
    """Each mark of a kind, and whether it opens: by its spacing, or else by its tag."""
    if kind.isdisjoint(sentence.words):
        return []
    spaces = (True, *sentence.spaces[:-1], True)
    tags = sentence.tree.tags if sentence.tree else sentence.words
    return [
        (at, spaces[at] if spaces[at] != spaces[at + 1] else tags[at] == "``")
        for at, word in enumerate(sentence.words)
        if word in kind and (kind is _DOUBLE or tags[at] in ("``", "''"))  # no apostrophe
    ]


def is_quoted(marks: list[tuple[int, bool]], word: int, starts_quoted: bool) -> bool:
    """A sentence whose first mark closes a quotation began inside it."""
    for at, opens in reversed(marks):
        if at < word:
            return opens
    return not marks[0][1] if marks else starts_quoted
