"""The errors that bad input raises. The command line prints them without a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class PropBankError(ValueError):
    """Input that cannot be used. The message names the cause."""


class FileFormatError(PropBankError):
    """A fault at a known line of a file."""

    def __init__(self, path: Path | str, line: int, cause: str) -> None:
        super().__init__(path, line, cause)
        self.path, self.line, self.cause = path, line, cause

    def __str__(self) -> str:
        return f"{self.path}, line {self.line}: {self.cause}"


class AnnotationError(PropBankError):
    """A Doc lacks trees and frames, or they no longer fit its tokens."""


class NonConstituentError(PropBankError):
    """A span is not a node of its sentence's tree."""


class ModelError(PropBankError):
    """A model cannot be loaded, or does not fit the pipeline."""


@contextmanager
def needing_extra(purpose: str) -> Iterator[None]:
    """Around imports of what a plain install lacks."""
    try:
        yield
    except ModuleNotFoundError as error:
        if (name := (error.name or "").partition(".")[0]) not in ("torch", "transformers"):
            raise
        raise ModelError(
            f"{purpose} needs {name}, which comes with the extra `train`. "
            'In a clone of spacy-propbank, run: pip install ".[train]"'
        ) from None
