"""The words in a token, which may be several: spaCy glues some, and merging joins others."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise

from spacy.lang.en import English
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.tokenizer import Tokenizer
from spacy.util import compile_infix_regex, compile_prefix_regex, compile_suffix_regex
from spacy.vocab import Vocab

from ..annotation.words import plain_form

MAX_CHUNK_LENGTH = 200
"""A longer run without white space is left whole: spaCy's time on one can be quadratic."""
_MAX_STRINGS = 50_000

_CHUNK = re.compile(r"\s+|\S+")
_CLITIC = re.compile(r"n't|'(?:s|d|m|ll|re|ve)", re.IGNORECASE)
_APOSTROPHE = re.compile(r"(?<=[A-Za-z])`(?=[A-Za-z])|^`(?=(?i:s|d|m|ll|re|ve)$)")
_ADDRESS = re.compile(r"://|www\.|\w@\w|\w\.[a-z]{2,4}/")
_OPTION = re.compile(r"--([a-z][\w-]*)(?:=.*)?")
_DASH = re.compile("([\u2014\u2015]+)")
_GLUE = re.compile(
    r"""(
        --+ | \u2013(?!\d) | (?<=[,;:!?])-(?=[A-Za-z])  # dashes
        | ["()\[\]] | \.\.\.+ | ^[\u2022\u2023\u25a0-\u25ff]
        | [,;](?=[A-Za-z"(]) | (?<=[A-Za-z%][A-Za-z.])[,;](?=\d) | [!?]+(?=[A-Za-z"'(])
    )
    | (?:(?<=[a-z]{2}\.)|(?<=[\d%'")\]]\.))(?=[A-Z][a-z']|[AI]$)  # 1998.The
    | (?<=[A-Za-z]\.)(?=[A-Z][a-z]{2}|(?:[HW]e|I[fnt]|A[st]|On|So|My)$)  # U.S.The
    | (?<=[a-z]{3}\.)(?=:?\d[\d,\u2013-]*$)  # a raised number of a note
    """,
    re.VERBOSE,
)


@lru_cache(maxsize=2**12)
def split_token(token: str) -> tuple[str, ...]:
    """The words and the runs of white space that make up a token."""
    if token.isascii() and token.isalpha() and not token.isupper():
        return (token,)
    return tuple(part for chunk in _CHUNK.findall(token) for part in _split_chunk(chunk))


@lru_cache(maxsize=2**14)
def tokenize(chunk: str) -> tuple[str, ...]:
    """What spaCy's own English tokenizer makes of a run without white space."""
    tokenizer = _tokenizer()
    if len(tokenizer.vocab.strings) > _MAX_STRINGS:
        _tokenizer.cache_clear()
    return tuple(token.text for token in tokenizer(chunk))


@cache
def _tokenizer() -> Tokenizer:
    """It has a vocabulary of its own, so that it can be dropped with all that it has seen."""
    rules = English.Defaults
    assert rules.prefixes and rules.suffixes and rules.infixes
    return Tokenizer(
        Vocab(),
        rules=rules.tokenizer_exceptions,
        prefix_search=compile_prefix_regex(rules.prefixes).search,
        suffix_search=compile_suffix_regex(rules.suffixes).search,
        infix_finditer=compile_infix_regex(rules.infixes).finditer,
        url_match=rules.url_match,
    )


def _split_chunk(chunk: str) -> Sequence[str]:
    """An invisible character stays with the one before it."""
    if len(chunk) == 1 or len(chunk) > MAX_CHUNK_LENGTH or chunk.isspace():
        return [chunk]
    visible = [place for place, char in enumerate(chunk) if unicodedata.category(char) != "Cf"]
    folded = _APOSTROPHE.sub("'", "".join(_fold(chunk[place]) for place in visible))
    ends = list(accumulate(map(len, _split_folded(folded))))
    cuts = [0, *(visible[end] for end in ends[:-1]), len(chunk)]
    return [chunk[start:end] for start, end in pairwise(cuts)]


def _fold(char: str) -> str:
    """A punctuation mark in ASCII, where that is one character too, and it is no dash."""
    is_letter = char.isalnum() and char != "\N{MODIFIER LETTER APOSTROPHE}"
    if char.isascii() or is_letter or char == "\N{EN DASH}":
        return char
    return form if len(form := plain_form(char)) == 1 and not form.isspace() else char


def _split_folded(text: str) -> list[str]:
    """Split until no part splits further, so that a word is never split anew."""
    parts = _split_once(text)
    return parts if len(parts) < 2 else [word for part in parts for word in _split_folded(part)]


def _split_once(text: str) -> list[str]:
    exceptions = English.Defaults.tokenizer_exceptions
    lower = text.lower()
    if lower in exceptions and lower != text and ("'" in text or lower.endswith(("nt", "not"))):
        ends = accumulate(map(len, tokenize(lower)), initial=0)
        return [text[start:end] for start, end in pairwise(ends)]
    is_option = (option := _OPTION.fullmatch(text)) and option[1] not in STOP_WORDS
    if is_option or _CLITIC.fullmatch(text):
        return [text]
    parts = [text]
    if text not in exceptions:
        if text.isalpha() or text.isdecimal() or len(set(text)) < 2:
            return parts
        parts = _DASH.split(text)
        if len(parts) == 1 and not _ADDRESS.search(text):
            parts = _GLUE.split(text)
        parts = [part for part in parts if part]
    return parts if len(parts) > 1 else list(tokenize(text))
