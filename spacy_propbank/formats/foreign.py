"""Formats that people take for ours, and that no command reads."""

import re
from collections.abc import Iterable
from pathlib import Path

from ..errors import PropBankError

FOREIGN_ENDINGS = (".conllu", ".conllup", ".conll09", ".conll2009")

_FIRST_ID = re.compile(r"1(-\d+)?|0\.1")
_HEAD = re.compile(r"\d+|_")


def refuse_foreign(path: Path, lines: Iterable[str], reason: str) -> None:
    """Raise if a file that starts with these lines holds dependency trees."""
    if name := _name_format(lines):
        raise PropBankError(f"{path} is {name}, a table of words and their dependencies. {reason}")


def _name_format(lines: Iterable[str]) -> str | None:
    for line in lines:
        if line.startswith("# global.columns"):
            return "CoNLL-U Plus"
        if line.strip() and not line.startswith("#"):
            return _name_row(line)
    return None


def _name_row(line: str) -> str | None:
    cells = line.strip().split("\t" if "\t" in line else None)
    if len(cells) < 10 or "_" not in cells or not _FIRST_ID.fullmatch(cells[0]):
        return None
    if len(cells) >= 13 and _HEAD.fullmatch(cells[8]) and cells[12] in ("Y", "_"):
        return "CoNLL-2009"
    return "CoNLL-U" if _HEAD.fullmatch(cells[6]) else None
