"""A Doc's words, which may be finer than its tokens, and the Doc's tokens made to match them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, compress, count
from operator import not_
from typing import Any, cast

import numpy as np
from spacy.attrs import IDX, NORM, ORTH, SPACY
from spacy.tokens import Doc

from ..annotation.words import plain_form
from ..text.passage import Passage
from .tokens import MAX_CHUNK_LENGTH, split_token, tokenize

_LINE_BREAK = re.compile(r"[\n\r\f\v\x85\u2028\u2029]")
_ITEM = re.compile(r"-[A-Za-z]{2}")
_ANNOTATIONS = ("TAG", "POS", "MORPH", "LEMMA", "DEP", "ENT_IOB")
_METADATA = (str, int, float, dict, type(None))
_CONTEXT_TOKENS = 8


def read_words(doc: Doc) -> tuple[Passage, list[int]]:
    """The words, and the tokens that are not one word each, white space apart.

    The tokens of a Doc that was made from words alone are its words.
    """
    columns = doc.to_array([ORTH, IDX, SPACY]).T
    (orths, offsets), spaces = columns[:2].tolist(), columns[2].astype(bool).tolist()
    tokens = cast(list[str], list(map(doc.vocab.strings.__getitem__, orths)))
    forms = list(map(_simple_form, tokens))
    passage = Passage([], [], [], [], {})
    words, changed, done = passage.words, [], 0

    def add_simple(end: int) -> None:
        words.extend(tokens[done:end])
        passage.forms.extend(forms[done:end])
        passage.offsets.extend(offsets[done:end])
        passage.spaces.extend(spaces[done:end])

    for index in compress(count(), map(not_, forms)):
        add_simple(index)
        done, token = index + 1, tokens[index]
        is_paired = token == "`" and words[-1:] == ["`"] and not passage.spaces[-1]
        if is_paired and not doc[index].is_sent_start:
            words[-1], passage.forms[-1] = "``", '"'
            changed.append(index)
        else:
            is_first = not words or len(words) in passage.breaks
            parts = (token,) if doc.has_unknown_spaces else _split(token, is_first)
            _add_parts(passage, parts, offsets[index])
            changed += [index] * (len(parts) > 1)
        if spaces[index] and words:
            passage.spaces[-1] = True
    add_simple(len(tokens))
    passage.spaces[-1:] = [True] * bool(words)
    passage.breaks.pop(len(words), None)
    return passage, changed


def can_retokenize(doc: Doc, changed: Iterable[int]) -> bool:
    """Whether nothing has annotated the Doc, and its tokens around these are spaCy's own."""
    is_annotated = (
        any(map(doc.has_annotation, _ANNOTATIONS))
        or any((doc.spans, doc.user_hooks, doc.user_span_hooks, doc.user_token_hooks))
        or doc.tensor.size
        or not all(map(_is_metadata, doc.user_data.items()))
    )
    return not is_annotated and all(_is_tokenized_around(doc, index) for index in changed)


def retokenize(doc: Doc, words: Iterable[tuple[int, str]]) -> None:
    """Make a token of each word at its offset, and of the white space between them.

    spaCy's retokenizer takes time in the Doc's length for each split, so the Doc is filled anew.
    """
    text, end = doc.text, 0
    tokens: list[str] = []
    spaces: list[bool] = []
    for start, word in (*words, (len(text), "")):
        if tokens and text.startswith(" ", end, start):
            spaces[-1], end = True, end + 1
        own = [each for each in (text[end:start], word) if each]
        tokens += own
        spaces += [False] * len(own)
        end = start + len(word)
    rows = doc.to_array([IDX, ORTH, NORM]).tolist()
    norms = {(offset, orth): norm for offset, orth, norm in rows}
    memory, cats = doc.mem, doc.cats
    Doc.__init__(doc, doc.vocab, words=tokens, spaces=spaces, user_data=doc.user_data)
    doc.mem.own_pyref(memory)  # Tokens made earlier point into it
    doc.cats = cats
    rows = doc.to_array([IDX, ORTH, NORM]).tolist()
    values: Any = np.array([norms.get((at, orth), norm) for at, orth, norm in rows], np.uint64)
    doc.from_array([NORM], values)


@lru_cache(maxsize=2**16)
def _simple_form(token: str) -> str:
    """The plain form of a token that is one word wherever it stands, and "" for any other."""
    is_simple = not (token.isspace() or token == "`" or _ITEM.match(token))
    return plain_form(token) if is_simple and len(split_token(token)) == 1 else ""


def _split(token: str, starts_line: bool) -> tuple[str, ...]:
    """At the start of a line, "-milk" is an item. Elsewhere it may be an option or a suffix."""
    is_item = starts_line and _ITEM.match(token)
    return ("-", *split_token(token[1:])) if is_item else split_token(token)


def _add_parts(passage: Passage, parts: tuple[str, ...], offset: int) -> None:
    words, forms, offsets, spaces, breaks = passage
    for part, start in zip(parts, accumulate(map(len, parts), initial=offset), strict=False):
        if part.isspace():
            if words:
                spaces[-1] = True
                if _LINE_BREAK.search(part) or len(words) in breaks:
                    breaks[len(words)] = breaks.get(len(words), "") + part
        else:
            words.append(part)
            forms.append(plain_form(part))
            offsets.append(start)
            spaces.append(False)


def _is_metadata(item: tuple[Any, Any]) -> bool:
    """Whether an entry of `user_data` is a plain value on the whole Doc."""
    key, value = item
    is_placed = isinstance(key, tuple) and key[:1] == ("._.",) and key[2] is not None
    return not is_placed and isinstance(value, _METADATA)


def _is_tokenized_around(doc: Doc, index: int) -> bool:
    start = max(index - _CONTEXT_TOKENS, 0)
    chunk: list[str] = []
    is_whole = start == 0
    for token in doc[start : index + _CONTEXT_TOKENS]:
        if not token.is_space:
            chunk.append(token.text)
        if token.is_space or token.whitespace_ or token.i == len(doc) - 1:
            text = "".join(chunk)
            is_checked = is_whole and len(text) <= MAX_CHUNK_LENGTH
            if " " in text or (is_checked and list(tokenize(text)) != chunk):
                return False
            chunk, is_whole = [], True
    return True
