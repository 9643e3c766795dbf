"""Finding files, reading their lines, and writing so that nothing half-written looks finished."""

import gzip
import re
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from io import TextIOWrapper
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, cast

from ..errors import FileFormatError, PropBankError
from .foreign import FOREIGN_ENDINGS

STANDARD_STREAM = Path("-")
MAX_LINE_LENGTH = 1_000_000

_NOT_TEXT = re.compile("[\0\udc80-\udcff]")
_UTF_16 = re.compile("\udcff\udcfe(?!\0\0)|\udcfe\udcff|\0?([^\0]\0){2}")


def is_compressed(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def format_suffix(path: Path) -> str:
    """The suffix that tells the format: .csv for a.csv, A.CSV and a.csv.gz."""
    return Path(_plain_name(path)).suffix


def _plain_name(path: Path) -> str:
    return path.name.lower().removesuffix(".gz")


def find_below(folder: Path, endings: tuple[str, ...]) -> list[Path]:
    """The files with these endings, compressed or not, sorted and without hidden ones."""
    visible = sorted(
        path
        for path in folder.rglob("*")
        if not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )
    for wanted in endings, FOREIGN_ENDINGS:  # which reading will name, and refuse
        if found := [p for p in visible if _plain_name(p).endswith(wanted) and not p.is_dir()]:
            return found
    raise PropBankError(f"{folder} holds no file that ends in {', '.join(endings)}.")


def open_input(path: Path) -> BinaryIO:
    return cast(BinaryIO, gzip.open(path)) if is_compressed(path) else path.open("rb")


def read_lines(path: Path | str) -> Iterator[tuple[int, str]]:
    """Each line of a UTF-8 file without its line end, and its number, counted from 1."""
    for number, part in read_parts(open_input(Path(path)), path, MAX_LINE_LENGTH + 1):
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
        try:
            for part in iter(partial(file.readline, length), ""):
                if match := _NOT_TEXT.search(part):
                    raise FileFormatError(name, number, _why_not_text(match))
                yield number, part
                number += part.endswith("\n")
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise FileFormatError(name, number, f"Damaged, or not gzip: {error}.") from None


def _why_not_text(match: re.Match[str]) -> str:
    if _UTF_16.match(match.string):
        return 'The file is UTF-16, which Windows calls "Unicode". Save it as UTF-8.'
    byte = f"0x{ord(match[0]) & 0xFF:02x}"
    return f"The byte {byte} is not UTF-8 text. Remove it, or save the file as UTF-8."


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
