"""Where a command's output goes, and the guard that keeps it off the command's input."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from gzip import GzipFile
from io import UnsupportedOperation
from pathlib import Path
from stat import S_ISREG
from typing import BinaryIO, TextIO, cast

from ..errors import PropBankError
from .files import STANDARD_STREAM, atomic_write, is_compressed


def protect_inputs(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Raise if an output is a folder, or one of the input files under any of its names."""
    existing = set()
    for path in outputs:
        if path != STANDARD_STREAM and path.is_dir():
            raise PropBankError(f"{path} is a folder. Name a file for the output.")
        if identity := _identify(path, sys.stdout):
            existing.add(identity)
    for path in inputs if existing else ():
        if _identify(path, sys.stdin) in existing:
            raise PropBankError(f"{path} is both an input and the output. Write elsewhere.")


@contextmanager
def open_output(path: Path) -> Iterator[BinaryIO]:
    """Standard output, a pipe or device, or a file that appears only if the block succeeds.

    A link is written through, and a name that ends in .gz is compressed.
    """
    with ExitStack() as stack:
        if path == STANDARD_STREAM:
            file = sys.stdout.buffer
        elif path.exists() and not path.is_file():
            file = stack.enter_context(path.open("wb"))
        else:
            draft = stack.enter_context(atomic_write(path.resolve()))
            file = stack.enter_context(draft.open("wb"))
        if is_compressed(path):
            file = cast(BinaryIO, stack.enter_context(GzipFile(fileobj=file, mode="wb", mtime=0)))
        yield file


def _identify(path: Path, stream: TextIO) -> tuple[int, int] | None:
    """What all names of one regular file have in common, and None for anything else."""
    try:
        status = os.fstat(stream.fileno()) if path == STANDARD_STREAM else path.stat()
    except (FileNotFoundError, UnsupportedOperation):
        return None
    return (status.st_dev, status.st_ino) if S_ISREG(status.st_mode) else None
