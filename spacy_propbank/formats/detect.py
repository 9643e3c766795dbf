"""Telling the formats apart, and finding their files in folders."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import chain
from pathlib import Path

from ..annotation import Coverage, Sentence
from ..errors import PropBankError
from . import pointers
from .brackets import COMMENTS, read_trees
from .conll import read_conll2005, read_conll2012
from .files import find_below, read_lines
from .foreign import refuse_foreign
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
    Format.CONLL2005: (".props", ".conll2005", ".conll"),
    Format.CONLL2012: ("_conll", "_skel", ".conll2012", ".conll"),
}
_FIRST_LINES = {
    # A row whose word is a bracket has a cell such as (S* too.
    Format.TREES: re.compile(r"(?!.*\s\([A-Z][A-Z0-9(]{0,200}\*)\s*\("),
    Format.POINTERS: pointers.START,
    Format.CONLL2012: re.compile(r"\s*\S+\s+\d+\s+\d+\s"),
}
_NEEDS_SPANS = (
    "It has no phrases, and no roles on spans of words. "
    "Give bracketed trees, PropBank pointers, or the columns of CoNLL-2005 or CoNLL-2012."
)


def detect_format(path: Path) -> Format:
    """A file's format, by its first line that is no comment. Raises for one of dependencies."""
    refuse_foreign(path, (line for _, line in read_lines(path)), _NEEDS_SPANS)
    lines = (line for _, line in read_lines(path) if line.strip() and not line.startswith(COMMENTS))
    first = next(lines, "")
    return next(
        (name for name, line in _FIRST_LINES.items() if line.match(first)), Format.CONLL2005
    )


def find_files(paths: Iterable[Path], file_format: Format | None = None) -> list[Path]:
    """The paths, with each folder replaced by the files of that format, or of any, below it."""
    endings = (
        _ENDINGS[file_format] if file_format else tuple(dict.fromkeys(chain(*_ENDINGS.values())))
    )
    found = (find_below(path, endings) if path.is_dir() else [path] for path in paths)
    return list(chain(*found))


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
