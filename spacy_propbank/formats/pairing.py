"""Two files that annotate the same sentences."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import zip_longest

from ..annotation import Coverage, Sentence
from ..errors import PropBankError

Names = tuple[object, object]
"""What to call the two sides in an error."""


def pair_sentences(
    first: Iterable[Sentence], second: Iterable[Sentence], names: Names, *, by_text: bool = False
) -> Iterator[tuple[Sentence, Sentence]]:
    """Pair by position. Each pair has equally many words or, if `by_text`, the same characters."""
    for number, (one, other) in enumerate(zip_longest(first, second), 1):
        if one is None or other is None:
            shorter, longer = names if one is None else reversed(names)
            raise PropBankError(f"{shorter} ends after {number - 1} sentences, before {longer}.")
        if len(one.words) != len(other.words) and not (by_text and have_same_text(one, other)):
            raise PropBankError(
                f"Sentence {number}, {one.text[:40]!r}, has {len(one.words)} words in {names[0]} "
                f"but {len(other.words)} in {names[1]}."
            )
        yield one, other


def have_same_text(one: Sentence, other: Sentence) -> bool:
    return "".join(one.words) == "".join(other.words)


def join_propositions(
    trees: Iterable[Sentence], propositions: Iterable[Sentence], names: Names, coverage: Coverage
) -> Iterator[Sentence]:
    """The words and trees of one side with the propositions of the other."""
    for parsed, labelled in pair_sentences(trees, propositions, names):
        yield replace(parsed, propositions=labelled.propositions, coverage=coverage)
