"""A Doc's sentences and their words. Bounds that the Doc has are kept, and the rest are found."""

import re
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from spacy.attrs import IDX, SENT_START
from spacy.tokens import Doc

from ..annotation import Located, Sentence
from .bounds import find_starts

MAX_SENTENCE_WORDS = 2000
"""A longer run of words is cut into sentences or, if the Doc forbids that, parsed in parts."""

_YES, _UNKNOWN, _NO = 1, 0, -1
_BLANK_LINE = re.compile(r"(?:\r\n|\r(?!\n)|\n)\s*[\r\n]|[\f\u2029]")


class Segments(NamedTuple):
    sentences: list[Located]
    marks: list[int] | None
    """Each token's SENT_START, or None if the Doc has them all."""


def segment(doc: Doc) -> Segments:
    """White space is no word, and belongs to the sentence before it."""
    all_offsets, marks = doc.to_array([IDX, SENT_START]).astype(np.int64).T.tolist()
    is_complete = _UNKNOWN not in marks
    words: list[str] = []
    offsets, tokens = [], []
    given: dict[int, bool] = {}
    paragraphs = set()
    for token, text in enumerate([token.text for token in doc]):
        if marks[token] == _YES:
            given[len(words)] = True
        if not text.isspace():
            if marks[token] == _NO:
                given.setdefault(len(words), False)
            words.append(text)
            offsets.append(all_offsets[token])
            tokens.append(token)
        elif _BLANK_LINE.search(text):
            paragraphs.add(len(words))
    gaps = zip(words, offsets, offsets[1:], strict=False)
    spaces = [*(offset + len(word) < following for word, offset, following in gaps), True]

    found = set() if is_complete else paragraphs.union(find_starts(words, spaces, paragraphs))
    bounds = sorted({0, len(words)} | {w for w in (*found, *given) if given.get(w, True)})
    cuts = (cut for run in pairwise(bounds) for cut in range(*run, MAX_SENTENCE_WORDS))
    bounds = sorted({*bounds, *(cut for cut in cuts if cut not in given)})
    marks = [mark or _NO for mark in marks]
    sentences = []
    for start, end in pairwise(bounds):
        sentence = Sentence(tuple(words[start:end]), tuple(spaces[start:end]))
        sentences.append(Located(sentence, offsets[start:end]))
        if start and start not in given:
            marks[tokens[start]] = _YES
    return Segments(sentences, None if is_complete else [_YES, *marks[1:]])


def write_bounds(doc: Doc, segments: Segments) -> None:
    if segments.marks is not None:
        marks: Any = np.array(segments.marks).astype(np.uint64)
        doc.from_array([SENT_START], marks)
