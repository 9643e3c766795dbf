"""Where the output goes."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import UnsupportedOperation
from pathlib import Path
from stat import S_ISREG
from typing import BinaryIO, TextIO

from ..errors import PropBankError
from ..formats.files import atomic_write
from .inputs import STANDARD_STREAM


@contextmanager
def open_output(path: Path, inputs: Iterable[Path]) -> Iterator[BinaryIO]:
    """Standard output, a pipe or device, or a file that appears only if the block succeeds."""
    if identity := _identify(path, sys.stdout):
        for each in inputs:
            if _identify(each, sys.stdin) == identity:
                raise PropBankError(f"{each} is both an input and the output. Write elsewhere.")
    if path == STANDARD_STREAM:
        yield sys.stdout.buffer
    elif path.exists() and not path.is_file():
        with path.open("wb") as file:
            yield file
    else:
        with atomic_write(path.resolve()) as draft, draft.open("wb") as file:
            yield file


def _identify(path: Path, stream: TextIO) -> tuple[int, int] | None:
    """What all names of one regular file have in common, and None for anything else."""
    try:
        status = os.fstat(stream.fileno()) if path == STANDARD_STREAM else path.stat()
    except (FileNotFoundError, UnsupportedOperation):
        return None
    return (status.st_dev, status.st_ino) if S_ISREG(status.st_mode) else None
