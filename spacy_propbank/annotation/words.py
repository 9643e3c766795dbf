"""Treebank spellings of words, and the spacing that treebanks leave out."""

import re
import unicodedata
from collections.abc import Sequence

BRACKET_ESCAPES = {
    "(": "-LRB-",
    ")": "-RRB-",
    "[": "-LSB-",
    "]": "-RSB-",
    "{": "-LCB-",
    "}": "-RCB-",
}
_UNESCAPES = {escape: bracket for bracket, escape in BRACKET_ESCAPES.items()} | {
    "``": '"',
    "''": '"',
    "\\/": "/",
    "\\*": "*",
}
_ESCAPE = re.compile("|".join(map(re.escape, _UNESCAPES)))
_JOINS_PREVIOUS = re.compile(r"[.,;:!?%)\]}]+|-R[RSC]B-|''|n't|'(?:s|d|m|ll|re|ve)?", re.IGNORECASE)
_JOINS_NEXT = re.compile(r"[$#(\[{]|-L[RSC]B-|``?")
_TYPED_PUNCTUATION = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u201b\u2032\u00b4\u02bc", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u201f\u2033\u00ab\u00bb", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-")
    | dict.fromkeys("\u2014\u2015", "--")
    | {"\u3001": ",", "\u3002": "."}
)


def unescape(word: str) -> str:
    """A treebank's word as it stood in the text: "(" for -LRB-, a plain quote for `` and ''."""
    return "'" if word == "`" else _ESCAPE.sub(lambda match: _UNESCAPES[match[0]], word)


def plain_form(word: str) -> str:
    """The word with ASCII punctuation, and without Treebank escapes or invisible characters."""
    if not word.isascii():
        word = unicodedata.normalize("NFKC", word.translate(_TYPED_PUNCTUATION))
        word = "".join(char for char in word if unicodedata.category(char) not in ("Cf", "Cs"))
    return unescape(word)


def guess_spaces(words: Sequence[str], tags: Sequence[str] | None = None) -> tuple[bool, ...]:
    """Whether a space follows each word in usual typing. Tags tell hyphens and quotes apart."""
    spaces = [True] * len(words)
    for index, word in enumerate(words):
        tag = tags[index] if tags else ""
        if tag in ("HYPH", "``") or _JOINS_NEXT.fullmatch(word):
            spaces[index] = False
        if index and tag != "``" and (tag in ("HYPH", "''") or _JOINS_PREVIOUS.fullmatch(word)):
            spaces[index - 1] = False
    return tuple(spaces)
