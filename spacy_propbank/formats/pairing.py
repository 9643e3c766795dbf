"""Two files that annotate the same sentences."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from ..annotation import Coverage, Sentence
from ..errors import PropBankError
from .conll import MASK

Names = tuple[object, object]
"""What to call the two sides in an error."""

_UNKNOWN_WORDS = {MASK, "UNK", "<UNK>", "<unk>", "[UNK]"}


def pair_sentences(
    first: Iterable[Sentence],
    second: Iterable[Sentence],
    names: Names,
    *,
    by_text: bool = False,
    any_words: bool = False,
) -> Iterator[tuple[Sentence, Sentence]]:
    """Pair by position. Each pair has the same words or, if `by_text`, the same characters.

    With `any_words`, equally many words will do.
    """
    for number, (one, other) in enumerate(zip_longest(first, second), 1):
        if one is None or other is None:
            shorter, longer = names if one is None else reversed(names)
            raise PropBankError(f"{shorter} ends after {number - 1} sentences, before {longer}.")
        if not (by_text and have_same_text(one, other)) and (
            difference := _find_difference(one.words, other.words, any_words)
        ):
            raise PropBankError(
                f"Sentence {number}, {one.text[:40]!r}, has {difference[0]} in {names[0]} "
                f"but {difference[1]} in {names[1]}."
            )
        yield one, other


def _find_difference(
    first: Sequence[str], second: Sequence[str], any_words: bool
) -> tuple[str, str] | None:
    if len(first) != len(second):
        return f"{len(first)} words", str(len(second))
    for one, other in () if any_words else zip(first, second, strict=True):
        if one != other and not _UNKNOWN_WORDS & {one, other} and _letters(one) != _letters(other):
            return f"the word {one[:40]!r}", repr(other[:40])
    return None


def _letters(word: str) -> str:
    """What is left of a word however a system spells its case, accents and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word))).casefold()


def have_same_text(one: Sentence, other: Sentence) -> bool:
    return "".join(one.words) == "".join(other.words)


def join_propositions(
    trees: Iterable[Sentence], propositions: Iterable[Sentence], names: Names, coverage: Coverage
) -> Iterator[Sentence]:
    """The words and trees of one side with the propositions of the other."""
    for parsed, labelled in pair_sentences(trees, propositions, names):
        yield replace(parsed, propositions=labelled.propositions, coverage=coverage)
