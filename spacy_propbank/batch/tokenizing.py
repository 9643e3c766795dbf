"""Tokenizing in linear time.

spaCy takes marks, the characters other than letters, digits and white space, off the ends of a
word one by one, and searches all the rest each time.
"""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from spacy.language import Language
from spacy.tokens import Doc

MAX_MARKS = 200
"""The most that spaCy is given in one word."""

_MARK = re.compile(r"[^\w\s]|_")
_ONLY_MARKS = re.compile(rf"(?:{_MARK.pattern})+")
_LONG_WORD = re.compile(rf"(?<!\S)\S{{{MAX_MARKS},}}")


def tokenize(nlp: Language, text: str) -> Doc:
    """As `nlp.make_doc`, but a longer row of marks is a few long tokens, and not one a mark."""
    docs, done = [], 0
    for start, end in _long_rows(text):
        docs += _tokenize_in_pieces(nlp, text[done:start])
        # Each token is itself a long row, which the component does not split.
        starts = range(start, end - MAX_MARKS, MAX_MARKS + 1)
        words = [text[first:last] for first, last in pairwise([*starts, end])]
        is_spaced = text.startswith(" ", end)
        docs.append(Doc(nlp.vocab, words, [False] * (len(words) - 1) + [is_spaced]))
        done = end + is_spaced
    docs += _tokenize_in_pieces(nlp, text[done:])
    if len(docs) == 1:
        return docs[0]
    # Without attrs, each piece would start a sentence.
    return Doc.from_docs(docs, ensure_whitespace=False, attrs=["ORTH", "NORM"])


def _long_rows(text: str) -> Iterator[tuple[int, int]]:
    for word in _LONG_WORD.finditer(text):
        rows = _ONLY_MARKS.finditer(text, *word.span())
        yield from (row.span() for row in rows if len(row[0]) > MAX_MARKS)


def _tokenize_in_pieces(nlp: Language, text: str) -> list[Doc]:
    cuts = (
        mark.start()
        for word in _LONG_WORD.finditer(text)
        for mark in islice(_MARK.finditer(text, *word.span()), MAX_MARKS, None, MAX_MARKS)
    )
    return [nlp.make_doc(text[start:end]) for start, end in pairwise([0, *cuts, len(text)])]
