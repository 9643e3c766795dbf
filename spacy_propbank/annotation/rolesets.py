"""A sense of a predicate, as PropBank's frame files describe it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple


class Role(NamedTuple):
    description: str
    """As "buyer"."""
    function: str
    """As "PAG", the prototypical agent. Empty where the file gives none."""


class Example(NamedTuple):
    """A sentence as its frame file has it, often with a treebank's traces and indices."""

    text: str
    relation: str
    """The predicate's words."""
    source: str
    """Free text, and mostly empty."""
    arguments: tuple[tuple[str, str], ...] = ()
    """Each label with its text: ("A0", "[*-1]"), ("AM-TMP", "today"). Some may be missing."""


@dataclass(frozen=True, slots=True)
class Roleset:
    id: str
    name: str
    aliases: tuple[tuple[str, str], ...]
    """Lemma and part of speech: "v", "n", "j" (adjective) or "l" (with a light verb)."""
    roles: Mapping[str, Role]
    """The numbered roles, by label: "A0"."""
    examples: tuple[Example, ...]
