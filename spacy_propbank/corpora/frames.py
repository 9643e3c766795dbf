"""The PropBank frame files: each roleset with its aliases, roles and examples."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from ..annotation.roles import NUMBERED
from ..errors import FileFormatError, PropBankError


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


@dataclass(frozen=True, slots=True)
class Roleset:
    id: str
    name: str
    aliases: tuple[tuple[str, str], ...]
    """Lemma and part of speech: "v", "n", "j" (adjective) or "l" (with a light verb)."""
    roles: Mapping[str, Role]
    """The numbered roles, by label: "A0"."""
    examples: tuple[Example, ...]


def read_rolesets(folder: Path | str) -> dict[str, Roleset]:
    """The rolesets, by id, of the frame files in a folder or below it."""
    paths = sorted(Path(folder).rglob("*.xml"))
    if not paths:
        raise PropBankError(
            f"There are no frame files in {folder}. Run `spacy propbank fetch frames`."
        )
    rolesets = (_roleset(element) for path in paths for element in _parse(path).iter("roleset"))
    return {roleset.id: roleset for roleset in rolesets}


def _parse(path: Path) -> ElementTree.Element:
    try:
        return ElementTree.parse(path).getroot()
    except ElementTree.ParseError as error:
        raise FileFormatError(path, error.position[0], f"malformed XML ({error})") from None


def _roleset(element: ElementTree.Element) -> Roleset:
    roles = {
        label: Role(role.get("descr", "").strip(), role.get("f", "").upper())
        for role in element.iter("role")
        if (label := "A" + role.get("n", "").upper()) in NUMBERED
    }
    return Roleset(
        id=element.get("id", ""),
        name=element.get("name", "").strip(),
        aliases=tuple((_text(alias), alias.get("pos", "")) for alias in element.iter("alias")),
        roles=roles,
        examples=tuple(map(_example, element.iter("example"))),
    )


def _example(element: ElementTree.Element) -> Example:
    return Example(
        text=" ".join(map(_text, element.iter("text"))),
        relation=" ".join(map(_text, element.iter("rel"))),
        source=element.get("src", ""),
    )


def _text(element: ElementTree.Element) -> str:
    return " ".join("".join(element.itertext()).split())
