"""The PropBank frame files: each roleset with its aliases, roles and examples."""

from pathlib import Path
from xml.etree import ElementTree

from ..annotation.roles import NUMBERED
from ..annotation.rolesets import Example, Role, Roleset
from ..errors import FileFormatError, PropBankError


def read_rolesets(folder: Path | str) -> dict[str, Roleset]:
    """The rolesets, by id, of the frame files in a folder or below it."""
    paths = sorted(Path(folder).rglob("*.xml"))
    if not paths:
        raise PropBankError(
            f"There are no frame files in {folder}. Run `spacy propbank fetch rolesets`."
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
        arguments=tuple((_label(each), _text(each)) for each in element.iter("arg")),
    )


def _label(argument: ElementTree.Element) -> str:
    label = "A" + argument.get("n", "").upper()
    return f"AM-{argument.get('f', '').upper()}" if label == "AM" else label


def _text(element: ElementTree.Element) -> str:
    return " ".join("".join(element.itertext()).split())
