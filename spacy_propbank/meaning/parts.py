"""Statements and their parts as plain values."""

from collections.abc import Sequence
from typing import NamedTuple

from ..annotation import Proposition, Sentence
from .syntax import PAUSES, Branch, Syntax

Word = tuple[str, int]
"""Its spelling, and its position in the sentence or SUPPLIED."""

SUPPLIED = -1
_TRAILING = PAUSES | {".", "NFP", "CC"}
_CLITICS = frozenset({"n't", "'s", "'", "'m", "'re", "'ve", "'d", "'ll", ",", ";", ":", "."})


class Piece(NamedTuple):
    """A subject or an object."""

    words: list[Word]
    node: Branch
    """The phrase that holds its head."""
    role: str | None = None
    is_negative: bool = False
    preposition: str = ""


class Verb(NamedTuple):
    """One verb of a relation."""

    word: int
    tag: str
    """That of its first auxiliary, or else its own."""
    extra: list[int]
    """Its particle, the adjective of "is able to", or the "yet" of "has yet to"."""
    is_passive: bool
    is_negated: bool
    is_modal: bool = False
    """As "have" is in "have to pay"."""


class Cue(NamedTuple):
    """What keeps a statement from being plain fact, and the words that show it."""

    kind: str
    words: tuple[Word, ...]


class Draft(NamedTuple):
    """A statement in the terms of its sentence."""

    syntax: Syntax
    anchor: int
    """The word that it is found by: its last verb, or the head of an apposition."""
    subject: Piece
    relation: list[Word]
    objects: list[Piece]
    cues: tuple[Cue, ...]
    score: float
    verbs: tuple[Verb, ...] = ()
    """Two for "wants to leave", and none for an apposition."""
    proposition: Proposition | None = None
    modal: str | None = None

    @property
    def is_negated(self) -> bool:
        return (
            self.subject.is_negative
            or any(verb.is_negated for verb in self.verbs)
            or any(piece.is_negative for piece in self.objects)
        )

    @property
    def words(self) -> list[Word]:
        objects = [word for piece in self.objects for word in piece.words]
        return self.subject.words + self.relation + objects


def words_of(syntax: Syntax, node: Branch) -> list[Word]:
    return trim(syntax, syntax.words[node.start : node.end])


def supplied(text: str) -> list[Word]:
    return [(word, SUPPLIED) for word in text.split()]


def trim(syntax: Syntax, words: list[Word]) -> list[Word]:
    """Words of the text without the commas, stops and unpaired quotation marks at either end."""
    tags, start, end = syntax.tags, 0, len(words)
    while end - start > 1 and tags[words[start][1]] in PAUSES:
        start += 1
    while end - start > 1:
        last = tags[words[end - 1][1]]
        if last not in _TRAILING and (last != "''" or any(tags[i] == "``" for _, i in words)):
            break
        end -= 1
    return words[start:end]


def spell(sentence: Sentence, words: Sequence[Word]) -> str:
    """The words, spaced as in the text wherever they follow each other there."""
    text, previous = [], SUPPLIED
    for word, index in words:
        if previous != SUPPLIED and index == previous + 1:
            text.append(" " + word if sentence.spaces[previous] else word)
        elif not text or word.lower().replace("\u2019", "'") in _CLITICS:
            text.append(word)
        else:
            text.append(" " + (_uncapitalize(sentence, word) if index == 0 else word))
        previous = index
    return "".join(text)


def _uncapitalize(sentence: Sentence, first_word: str) -> str:
    is_name = sentence.tree is None or sentence.tree.tags[0].startswith("NNP") or first_word == "I"
    return first_word.lower() if first_word.istitle() and not is_name else first_word
