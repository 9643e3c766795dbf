"""Reading lines, and writing so that nothing half-written looks finished."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from io import TextIOWrapper
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from ..errors import FileFormatError

STANDARD_STREAM = Path("-")
MAX_LINE_LENGTH = 1_000_000

_NOT_TEXT = re.compile("[\0\udc80-\udcff]")


def is_compressed(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def read_lines(path: Path | str) -> Iterator[tuple[int, str]]:
    """Each line of a UTF-8 file without its line end, and its number, counted from 1."""
    for number, part in read_parts(Path(path).open("rb"), path, MAX_LINE_LENGTH + 1):  # noqa: SIM115
        line = part.removesuffix("\n")
        if len(line) > MAX_LINE_LENGTH:
            cause = f"The line is longer than {MAX_LINE_LENGTH:,} characters."
            raise FileFormatError(path, number, cause)
        yield number, line


def read_parts(source: BinaryIO, name: Path | str, length: int) -> Iterator[tuple[int, str]]:
    """Numbered lines with their ends, a long one in parts of `length`. Closes `source`."""
    # Strict decoding would fail a whole block at a time, and so lose the line.
    with TextIOWrapper(source, encoding="utf-8-sig", errors="surrogateescape") as file:
        number = 1
        for part in iter(partial(file.readline, length), ""):
            if match := _NOT_TEXT.search(part):
                byte = f"0x{ord(match[0]) & 0xFF:02x}"
                cause = f"The byte {byte} is not UTF-8 text. Remove it, or save the file as UTF-8."
                raise FileFormatError(name, number, cause)
            yield number, part
            number += part.endswith("\n")


@contextmanager
def atomic_write(path: Path | str) -> Iterator[Path]:
    """A free path to make a file or a folder at. It replaces `path` if the block succeeds.

    A file keeps the mode of the one that it replaces.
    """
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=f".{path.name}.", suffix=".partial", dir=path.parent) as folder:
        draft = Path(folder, path.name)
        yield draft
        if draft.is_dir() and path.is_dir():  # a rename replaces only an empty folder
            path.rename(draft.with_name(f"{path.name}.old"))
        elif draft.is_file() and path.is_file():
            shutil.copymode(path, draft)
        draft.replace(path)
