"""What JSON and tables are read as."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from ..errors import FileFormatError

MAX_RECORD_LENGTH = 10_000_000

Parts = Iterator[tuple[int, str]]
"""Lines with their numbers and their ends. A long line comes in several parts."""

Records = Iterator[tuple[dict[str, Any], int]]
"""Each record, with an id and a text, and about how many bytes of the input it took up."""


class NoTextError(FileFormatError):
    """A record lacks the field to parse, or a table the column."""


def no_text(path: Path, line: int, lack: str, names: list[str]) -> NoTextError:
    cause = f"{lack} Name one with --text-field: it has {', '.join(names)[:200] or 'none'}."
    return NoTextError(path, line, cause)


def check_length(path: Path, line: int, length: int) -> None:
    if length > MAX_RECORD_LENGTH:
        cause = f"The record is longer than {MAX_RECORD_LENGTH:,} characters."
        advice = "Give its text as a text file, which may have any length."
        raise FileFormatError(path, line, f"{cause} {advice}")


def whole_lines(path: Path, parts: Parts) -> Iterator[tuple[int, str]]:
    """Numbered lines without their ends."""
    for number, own in groupby(parts, itemgetter(0)):
        line = ""
        for _, part in own:
            line += part.rstrip("\n")
            check_length(path, number, len(line))
        yield number, line
