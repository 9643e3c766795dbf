"""Reading lines, and writing so that nothing half-written looks finished."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ..errors import FileFormatError

MAX_LINE_LENGTH = 1_000_000

_NOT_TEXT = re.compile("[\0\udc80-\udcff]")


def read_lines(path: Path | str) -> Iterator[tuple[int, str]]:
    """Each line of a UTF-8 file without its line end, and its number, counted from 1."""
    # Strict decoding would fail a whole block at a time, and so lose the line.
    with Path(path).open(encoding="utf-8-sig", errors="surrogateescape") as file:
        for number, line in enumerate(iter(partial(file.readline, MAX_LINE_LENGTH + 1), ""), 1):
            line = line.removesuffix("\n")
            if _NOT_TEXT.search(line):
                raise FileFormatError(path, number, "This is not UTF-8 text. Save it as UTF-8.")
            if len(line) > MAX_LINE_LENGTH:
                raise FileFormatError(
                    path, number, f"The line is longer than {MAX_LINE_LENGTH:,} characters."
                )
            yield number, line


@contextmanager
def atomic_write(path: Path | str) -> Iterator[Path]:
    """A free path to make a file or a folder at. It replaces `path` if the block succeeds."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=f".{path.name}.", suffix=".partial", dir=path.parent) as folder:
        draft = Path(folder, path.name)
        yield draft
        if draft.is_dir() and path.is_dir():  # a rename replaces only an empty folder
            path.rename(draft.with_name(f"{path.name}.old"))
        draft.replace(path)
