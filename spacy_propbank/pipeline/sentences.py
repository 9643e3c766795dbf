"""A Doc's sentences and their words. Bounds that the Doc has are kept, and the rest are found."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
from spacy.attrs import IDX, SENT_START
from spacy.tokens import Doc, Token

from ..annotation import Located, Proposition, Sentence
from ..text.layout import leading_marker, read_layout
from ..text.model import load_model
from ..text.passage import Passage
from ..text.reading import from_reading, to_reading
from ..text.stops import find_starts
from .words import can_retokenize, read_words, retokenize

MAX_SENTENCE_WORDS = 2000
"""A longer run of words is cut into sentences or, if the Doc forbids that, parsed in parts."""

_YES, _UNKNOWN, _NO = 1, 0, -1


class Segments(NamedTuple):
    sentences: list[Located]
    marks: list[int] | None
    """Each token's SENT_START, or None if the Doc has them all, or is to be retokenized."""
    markers: Sequence[set[int]] = ()
    """For each sentence, the words that only lay it out. Empty if the user supplied the words."""
    retokenizes: bool = False
    """Whether the Doc's tokens are to become the words."""

    def name_predicates(self, tokens: Iterable[Token]) -> None:
        """Give each token a proposition, on the word that holds its first letter."""
        starts = [offsets[0] for _, offsets in self.sentences]
        named = defaultdict[int, set[int]](set)
        for token in tokens:
            letters = (place for place, char in enumerate(token.text) if char.isalpha())
            place = token.idx + next(letters, len(token.text.rstrip()) - 1)
            index = bisect_right(starts, place) - 1
            named[index].add(bisect_right(self.sentences[index].offsets, place) - 1)
        for index, words in named.items():
            sentence, offsets = self.sentences[index]
            given = tuple(Proposition(word, "", None) for word in sorted(words))
            self.sentences[index] = Located(replace(sentence, propositions=given), offsets)
            if self.markers:
                self.markers[index].difference_update(words)

    def readings(self) -> list[Sentence]:
        """The sentences as the parser is to read them."""
        sentences = [sentence for sentence, _ in self.sentences]
        return list(map(to_reading, sentences, self.markers)) if self.markers else sentences

    def annotate(self, parsed: Iterator[Sentence]) -> None:
        """Take each sentence's annotation from its parsed reading, the next of `parsed`."""
        for index, (sentence, offsets) in enumerate(self.sentences):
            markers = self.markers[index] if self.markers else ()
            self.sentences[index] = Located(from_reading(next(parsed), sentence, markers), offsets)


def segment(doc: Doc, *, keep_tokens: bool = False) -> Segments:
    """White space is no word, and belongs to the sentence before it. The Doc is not changed."""
    passage, changed = read_words(doc)
    words, _, offsets, spaces, _ = passage
    columns = doc.to_array([IDX, SENT_START]).astype(np.int64).T
    token_offsets, marks = columns.tolist()
    is_free = not (keep_tokens or any(marks[1:]))
    retokenizes = bool(changed) and is_free and can_retokenize(doc, changed)
    is_complete = _UNKNOWN not in marks and not retokenizes
    given = {bisect_left(offsets, at) for at in columns[0][columns[1] == _YES].tolist()}

    def token_at(word: int) -> int:
        return bisect_right(token_offsets, offsets[word]) - 1

    def can_start(word: int) -> bool:
        token = token_at(word)
        return retokenizes or (token_offsets[token] == offsets[word] and marks[token] != _NO)

    starts, markers = read_layout(passage, load_model())
    starts = {0, len(words), *given, *filter(can_start, starts)}
    if not is_complete:
        starts.update(filter(can_start, find_starts(passage, starts, markers, load_model())))
        for start, end in pairwise(sorted(starts)):
            starts.update(filter(can_start, range(start, end, MAX_SENTENCE_WORDS)[1:]))
    runs = list(pairwise(sorted(starts)))
    sentences = [
        Located(Sentence(tuple(words[start:end]), tuple(spaces[start:end])), offsets[start:end])
        for start, end in runs
    ]
    own = [] if doc.has_unknown_spaces else [_own_markers(passage, markers, *run) for run in runs]
    if is_complete or retokenizes:
        return Segments(sentences, None, own, retokenizes)
    marks = [mark or _NO for mark in marks]
    marks[0] = _YES
    for start, _ in runs[1:]:
        if start not in given:
            marks[token_at(start)] = _YES
    return Segments(sentences, marks, own)


def write_bounds(doc: Doc, segments: Segments) -> None:
    """Give the Doc its sentence bounds, and first its new tokens if it is to have any."""
    marks: Any = segments.marks
    if segments.retokenizes:
        placed = (zip(own, sentence.words, strict=True) for sentence, own in segments.sentences)
        retokenize(doc, chain.from_iterable(placed))
        starts = [0, *(own[0] for _, own in segments.sentences[1:])]
        marks = np.where(np.isin(doc.to_array(IDX), starts), _YES, _NO)
    if marks is not None:
        marks = np.array(marks).astype(np.uint64)
        doc.from_array([SENT_START], marks)


def _own_markers(passage: Passage, markers: set[int], start: int, end: int) -> set[int]:
    """A sentence of nothing but markers is parsed as it is."""
    found = markers.intersection(range(start, end)) if markers else set()
    if start not in found:
        found.update(leading_marker(passage, start, end))
    return {word - start for word in found if len(found) < end - start}
