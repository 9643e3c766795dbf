"""Words as a pretrained encoder's pieces, in windows that it can take."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from tokenizers import Tokenizer

from ..annotation import Sentence
from ..annotation.words import plain_form
from ..arrays import Ints

MAX_PIECES_A_WORD = 12
WINDOW = 256
MARGIN = 24
"""The pieces of context that a window shares with each neighbour."""

_LOWER, _TITLE, _UPPER, _MIXED = range(4)
N_SHAPES = 9
"""Letter case, which uncased tokenizers drop, by whether a space precedes. 0 is no word's start."""

_SINGLE_QUOTES = frozenset("'\u2018\u2019")


class Window(NamedTuple):
    pieces: Ints
    shapes: Ints
    rows: Ints
    """The pieces whose vectors stand for words, or for the sentence's ends."""


class PieceSplitter:
    def __init__(self, tokenizer: str, first: int, last: int, unknown: int) -> None:
        """`tokenizer` is a tokenizer.json; the others are the numbers of special pieces."""
        self.settings: dict[str, Any] = {
            "tokenizer": tokenizer,
            "first": first,
            "last": last,
            "unknown": unknown,
        }
        self._first, self._last, self._unknown = first, last, unknown
        self._encode = _encoder(tokenizer)
        self._split_word = lru_cache(maxsize=2**16)(self._split_new_word)

    def __reduce__(self) -> tuple[Any, ...]:
        return PieceSplitter, tuple(self.settings.values())

    def __call__(self, sentence: Sentence) -> list[Window]:
        pieces, shapes, rows = [self._first], [0], [0]
        for word, is_spaced in zip(
            _double_quotes(sentence), (True, *sentence.spaces), strict=False
        ):
            word_pieces, word_shapes = self._split_word(word[:200], is_spaced)
            rows.append(len(pieces))
            pieces += word_pieces
            shapes += word_shapes
        rows.append(len(pieces))
        pieces.append(self._last)
        shapes.append(0)
        whole = Window(*(np.array(each, np.int32) for each in (pieces, shapes, rows)))
        return [whole] if len(pieces) <= WINDOW else self._cut(whole)

    def _split_new_word(self, word: str, is_spaced: bool) -> tuple[list[int], list[int]]:
        word = plain_form(word)
        encoding = self._encode(" " * is_spaced + word)
        pieces = encoding.ids[:MAX_PIECES_A_WORD] or [self._unknown]
        if word == word.lower():
            case = _LOWER
        else:
            case = _TITLE if word[1:] == word[1:].lower() else _UPPER if word.isupper() else _MIXED
        return pieces, [1 + 2 * case + is_spaced] + [0] * (len(pieces) - 1)

    def _cut(self, whole: Window) -> list[Window]:
        """Overlapping windows, each of which answers for the words in its middle."""
        windows = []
        n_pieces, stride = len(whole.pieces), WINDOW - 2 * (MARGIN + 1)
        for own_start in range(0, n_pieces, stride):
            start = max(own_start - MARGIN - 1, 0)
            end = min(own_start + stride + MARGIN + 1, n_pieces)
            pieces, shapes = whole.pieces[start:end].copy(), whole.shapes[start:end].copy()
            pieces[[0, -1]], shapes[[0, -1]] = (self._first, self._last), 0
            first, last = np.searchsorted(whole.rows, (own_start, own_start + stride))
            if first < last:
                windows.append(Window(pieces, shapes, whole.rows[first:last] - start))
        return windows


def _encoder(description: str) -> Callable[[str], Any]:
    """Encodes text as it is: nothing is added, padded or cut, and "[SEP]" in it is text."""
    tokenizer: Any = Tokenizer.from_str(description)
    if hasattr(tokenizer, "compile"):  # tokenizers 1. transformers still installs 0.x.
        tokenizer.padding = tokenizer.truncation = None
        encode = tokenizer.compile().encode
        return partial(encode, add_special_tokens=False, encode_special_tokens=True)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True
    return partial(tokenizer.encode, add_special_tokens=False)


def _double_quotes(sentence: Sentence) -> Sequence[str]:
    """The words, with single quotation marks as double ones, which treebanks have far more of."""
    words, spaces = sentence.words, sentence.spaces
    if _SINGLE_QUOTES.isdisjoint(words):
        return words
    doubled, is_open = list(words), False
    for index, word in enumerate(words):
        if word in _SINGLE_QUOTES:
            is_attached = index > 0 and not spaces[index - 1]
            opens = not is_attached and not spaces[index]
            if opens or (is_attached and (is_open or not words[index - 1][-1].isalnum())):
                doubled[index], is_open = '"', opens
    return doubled
