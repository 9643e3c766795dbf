"""Reading text files, JSON, tables, folders and standard input as a stream of passages."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import PropBankError
from ..formats.files import STANDARD_STREAM, find_below, format_suffix, open_input, read_parts
from ..formats.foreign import refuse_foreign
from .cutting import MAX_PASSAGE_LENGTH, cut
from .json_records import read_json, read_json_lines
from .records import NoTextError, Parts, Records
from .tables import read_table, starts_with_header

TEXT_FIELD = "text"

_TEXT = (".txt", ".md")
_JSON_LINES = (".jsonl", ".ndjson")
_TABLES = (".csv", ".tsv")
_ANY_DATA = (".json", *_TABLES)
"""In a folder, such a file may hold the texts, or only something about them."""

_OPENING_LENGTH = 10_000
_JSON_LINE = re.compile(r'\s*\{\s*("|$)')
_JSON = re.compile(
    r"""\s*(
        \{[ \t]*\n\s*"                                      # an indented object
        | \[\s*(\{\s*" | \]\s*$)                            # an array of objects
        | \[\s*"([^"\\]|\\.)*"\s*(,\s*" | \]\s*$)           # an array of strings
    )""",
    re.VERBOSE,
)
_NEEDS_TEXT = "This command reads running text: give it the sentences, one a line."


class Passage(NamedTuple):
    """What is parsed as one Doc."""

    text: str
    record: dict[str, Any]
    """Its id, its text, and whatever else the input said of it."""
    offset: int
    """Where it starts in the text that has this id."""
    n_bytes: int
    """About how much of the input it took up."""


def find_inputs(paths: Iterable[Path], text_field: str = TEXT_FIELD) -> list[Path]:
    """The paths, with each folder replaced by the inputs below it."""
    files = []
    for path in paths:
        if path != STANDARD_STREAM and not path.exists():
            raise PropBankError(f"There is no file or folder {path}.")
        if path != STANDARD_STREAM and path.is_dir():
            files += _with_text(find_below(path, _TEXT + _JSON_LINES + _ANY_DATA), text_field)
        else:
            files.append(path)
    return files


def _with_text(files: list[Path], text_field: str) -> list[Path]:
    """Leave out the JSON and the tables that have no text, and say so."""
    errors = {}
    for path in files:
        try:
            if format_suffix(path) in _ANY_DATA:
                next(read_passages(path, lines=False, text_field=text_field), None)
        except NoTextError as error:
            errors[path] = error.with_traceback(None)
    if len(errors) == len(files):
        raise errors[files[0]]
    sys.stderr.writelines(f"Skipped {error}\n" for error in errors.values())
    return [path for path in files if path not in errors]


def read_passages(path: Path, *, lines: bool, text_field: str) -> Iterator[Passage]:
    """One for each record or row. A text file is one text, or with `lines`, one a line."""
    source = sys.stdin.buffer if path == STANDARD_STREAM else open_input(path)
    opening, parts = _peek(read_parts(source, path, MAX_PASSAGE_LENGTH))
    refuse_foreign(path, opening.split("\n"), _NEEDS_TEXT)
    if read := _choose_reader(format_suffix(path), opening, text_field):
        for record, n_bytes in read(path, parts, text_field):
            yield Passage(record[text_field], record, 0, n_bytes)
    elif lines:
        for number, line in groupby(parts, itemgetter(0)):
            passages = _cut_text(f"{path}:{number}", (part.rstrip("\n") for _, part in line))
            yield from (passage for passage in passages if passage.text.strip())
    else:
        yield from _cut_text(str(path), (part for _, part in parts))


def _peek(parts: Parts) -> tuple[str, Parts]:
    """How the input starts, and all of it."""
    taken, length = [], 0
    for number, part in parts:
        taken.append((number, part))
        if (length := length + len(part)) >= _OPENING_LENGTH:
            break
    return "".join(part for _, part in taken), chain(taken, parts)


def _choose_reader(
    suffix: str, opening: str, text_field: str
) -> Callable[[Path, Parts, str], Records] | None:
    """None for plain text."""
    if suffix == ".json" or _JSON.match(opening):
        return read_json
    if suffix in _JSON_LINES or _JSON_LINE.match(opening):
        return read_json_lines
    is_asked_for = text_field != TEXT_FIELD and suffix not in _TEXT
    has_header = suffix != ".md" and starts_with_header(opening, text_field)
    return read_table if suffix in _TABLES or is_asked_for or has_header else None


def _cut_text(name: str, parts: Iterable[str]) -> Iterator[Passage]:
    for offset, text in cut(parts):
        record = {"id": name, "offset": offset, "text": text}
        yield Passage(text, record, offset, len(text.encode()))
