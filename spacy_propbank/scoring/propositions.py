"""Propositions as CoNLL-2005's srl-eval counts them."""

from collections.abc import Iterable
from typing import NamedTuple

from ..annotation import Proposition
from ..annotation.roles import PARTICLE
from .characters import Placed, Range


class WholeArgument(NamedTuple):
    """An argument with its continuations: right as a whole, or wrong."""

    label: str
    pieces: tuple[Range, ...]


class Frame(NamedTuple):
    """A proposition in the terms that are compared. None stands for what is unknown."""

    roleset: str | None
    arguments: list[WholeArgument] | None


def frames(document: Iterable[Placed]) -> dict[Range, Frame]:
    """The document's propositions, by the characters of their predicates."""
    return {
        placed.words[proposition.predicate]: Frame(
            proposition.roleset if proposition.has_sense else None,
            _whole_arguments(proposition, placed),
        )
        for placed in document
        for proposition in placed.sentence.propositions
    }


def _whole_arguments(proposition: Proposition, placed: Placed) -> list[WholeArgument] | None:
    """C-X joins the last X before it, or stands as X if there is none."""
    if proposition.arguments is None:
        return None
    found: list[tuple[str, list[Range]]] = []
    latest: dict[str, list[Range]] = {}
    for label, start, end, _ in sorted(proposition.arguments, key=lambda each: each.start):
        if label == PARTICLE:
            continue
        role = label.removeprefix("C-")
        if role == label or role not in latest:
            latest[role] = []
            found.append((role, latest[role]))
        latest[role].append(placed.characters(start, end))
    return [WholeArgument(role, tuple(pieces)) for role, pieces in found]
