"""Telling the formats apart, and finding their files in folders."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path

from ..annotation import Coverage, Sentence
from ..errors import PropBankError
from . import pointers
from .brackets import COMMENTS, read_trees
from .conll import read_conll2005, read_conll2012
from .files import read_lines
from .report import Report


class Format(StrEnum):
    TREES = "trees"
    POINTERS = "pointers"
    CONLL2005 = "conll2005"
    CONLL2012 = "conll2012"


class CoverageName(StrEnum):
    """A `Coverage` as it is typed."""

    NONE = "none"
    VERBS = "verbs"
    ALL = "all"

    @property
    def level(self) -> Coverage:
        return Coverage[self.name]


_ENDINGS = {
    Format.TREES: (".mrg", ".parse", ".tree", ".trees"),
    Format.POINTERS: (".prop", "prop.txt"),
    Format.CONLL2005: (".props", ".conll2005"),
    Format.CONLL2012: ("_conll", "_skel"),
}
_FIRST_LINES = {
    # A row whose word is a bracket has a cell such as (S* too.
    Format.TREES: re.compile(r"(?!.*\s\([A-Z][A-Z0-9(]{0,200}\*)\s*\("),
    Format.POINTERS: pointers.START,
    Format.CONLL2012: re.compile(r"\s*\S+\s+\d+\s+\d+\s"),
}


def detect_format(path: Path) -> Format:
    """A file's format, by its first line that is no comment."""
    lines = (line for _, line in read_lines(path) if line.strip() and not line.startswith(COMMENTS))
    first = next(lines, "")
    return next(
        (name for name, line in _FIRST_LINES.items() if line.match(first)), Format.CONLL2005
    )


def find_files(paths: Iterable[Path], file_format: Format | None = None) -> list[Path]:
    """The paths, with each folder replaced by the files of that format, or of any, below it."""
    endings = _ENDINGS[file_format] if file_format else sum(_ENDINGS.values(), ())
    files = []
    for path in paths:
        found = [path]
        if path.is_dir():
            found = sorted(each for each in path.rglob("*") if each.name.lower().endswith(endings))
        if not found:
            raise PropBankError(f"{path} holds no file that ends in {', '.join(endings)}.")
        files += found
    return files


def read_file(
    path: Path, file_format: Format, coverage: Coverage, report: Report
) -> Iterator[Sentence]:
    """The sentences of a file that can be read alone, which one of pointers cannot."""
    match file_format:
        case Format.TREES:
            return read_trees(path, report=report)
        case Format.CONLL2005:
            return read_conll2005(path, coverage=coverage, report=report)
        case Format.CONLL2012:
            return read_conll2012(path, coverage=coverage, report=report)
        case Format.POINTERS:
            raise PropBankError(f"{path} holds PropBank pointers, which only `convert` reads.")
