"""Paragraphs and sentences from a folder of texts. A word is a spaCy token that is not space."""

import random
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TypeVar

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Span

_WIDEST_WRAPPED_LINE = 100
_Text = TypeVar("_Text")


def read_paragraphs(folder: Path) -> Iterator[str]:
    """Blank lines part paragraphs, and so do line ends where the text is not hard-wrapped."""
    for path in sorted(folder.rglob("*.txt")):
        for block in re.split(r"\n\s*\n", path.read_text("utf-8")):
            lines = block.splitlines()
            is_wrapped = all(len(line) <= _WIDEST_WRAPPED_LINE for line in lines)
            yield from filter(str.strip, [block] if is_wrapped else lines)


def shuffled_paragraphs(folder: Path) -> list[str]:
    """On one line each, and always in the same order, so that any prefix is a fair sample."""
    paragraphs = [" ".join(paragraph.split()) for paragraph in read_paragraphs(folder)]
    random.Random(0).shuffle(paragraphs)
    return paragraphs


def count_words(text: str | Doc) -> int:
    tokens = _sentencizer().make_doc(text) if isinstance(text, str) else text
    return sum(not token.is_space for token in tokens)


def take_words(
    texts: Iterable[_Text], n_words: int, count: Callable[[_Text], int] = count_words
) -> tuple[list[_Text], int]:
    """The first texts that hold `n_words` or more, and how many they hold."""
    taken, n_taken = [], 0
    for text in texts:
        taken.append(text)
        n_taken += count(text)
        if n_taken >= n_words:
            return taken, n_taken
    raise ValueError(f"{n_words:,} words are needed, but there are {n_taken:,}.")


def split_sentences(texts: Iterable[str]) -> Iterator[Span]:
    return (sentence for doc in _sentencizer().pipe(texts) for sentence in doc.sents)


def make_sentencizer() -> Language:
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    return nlp


# No timed system shares this one: it would find the tokenizer's cache full.
_sentencizer = cache(make_sentencizer)
