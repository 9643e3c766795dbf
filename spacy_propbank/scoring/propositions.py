"""Propositions as CoNLL-2005's srl-eval counts them."""

from collections.abc import Iterable
from typing import NamedTuple

from ..annotation import Located, Proposition, RoleSpan
from ..annotation.located import Range
from ..annotation.roles import PARTICLE


class WholeArgument(NamedTuple):
    """An argument with its continuations: right as a whole, or wrong."""

    label: str
    pieces: tuple[Range, ...]

    def spans(self) -> list[RoleSpan]:
        return [RoleSpan(self.label, *piece) for piece in self.pieces]


class Compared(NamedTuple):
    """A proposition in the terms that are compared. None stands for what is unknown."""

    roleset: str | None
    arguments: list[WholeArgument] | None
    is_partial: bool = False

    def judges(self, argument: WholeArgument) -> bool:
        """Whether a system's argument is known to be right or wrong, with this as the gold."""
        known = (span for own in self.arguments or () for span in own.spans())
        return not self.is_partial or any(
            span.rules_out(other) for span in known for other in argument.spans()
        )


def frames(document: Iterable[Located]) -> dict[Range, Compared]:
    """The document's propositions, by the characters of their predicates."""
    return {
        located.word_range(proposition.predicate): Compared(
            proposition.roleset if proposition.has_sense else None,
            _whole_arguments(proposition, located),
            proposition.is_partial,
        )
        for located in document
        for proposition in located.sentence.propositions
    }


def _whole_arguments(proposition: Proposition, located: Located) -> list[WholeArgument] | None:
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
        latest[role].append(located.characters(start, end))
    return [WholeArgument(role, tuple(pieces)) for role, pieces in found]
