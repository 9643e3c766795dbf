"""Reading text files, folders, JSON Lines and standard input as a stream of passages."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import FileFormatError, PropBankError
from ..formats.files import STANDARD_STREAM, read_parts
from .cutting import MAX_PASSAGE_LENGTH, cut

MAX_RECORD_LENGTH = 10_000_000

_JSON_LINES = (".jsonl", ".ndjson")
_FOLDER_SUFFIXES = (".txt", *_JSON_LINES)
_JSON_START = re.compile(r'\s*\[?\s*\{\s*("|$)')

_Parts = Iterator[tuple[int, str]]
"""Lines with their ends and their numbers. A long line comes in several parts."""


class Passage(NamedTuple):
    """What is parsed as one Doc."""

    text: str
    record: dict[str, Any]
    """Its id, its text, and whatever else the input said of it."""
    offset: int
    """Where it starts in the text that has this id."""
    n_bytes: int
    """About how much of the input it took up."""


def find_inputs(paths: Iterable[Path]) -> list[Path]:
    """The paths, with each folder replaced by the inputs below it that are not hidden."""
    files = []
    for path in paths:
        found = [path]
        if path != STANDARD_STREAM and not path.exists():
            raise PropBankError(f"There is no file or folder {path}.")
        if path != STANDARD_STREAM and path.is_dir():
            found = sorted(
                each
                for each in path.rglob("*")
                if each.suffix.lower() in _FOLDER_SUFFIXES
                and not each.is_dir()
                and not any(part.startswith(".") for part in each.relative_to(path).parts)
            )
        if not found:
            raise PropBankError(f"{path} holds no file that ends in {', '.join(_FOLDER_SUFFIXES)}.")
        files += found
    return files


def read_passages(path: Path, *, lines: bool, text_field: str) -> Iterator[Passage]:
    """One for each record of JSON Lines. A text file is one text, or with `lines`, one a line."""
    source = sys.stdin.buffer if path == STANDARD_STREAM else path.open("rb")
    parts = read_parts(source, path, MAX_PASSAGE_LENGTH)
    opening = []
    for number, part in parts:
        opening.append((number, part))
        if part.strip() or len(opening) == MAX_PASSAGE_LENGTH:
            break
    is_json = any(_JSON_START.match(part) for _, part in opening[-1:])
    parts = chain(opening, parts)
    if is_json or path.suffix.lower() in _JSON_LINES:
        yield from _read_records(path, parts, text_field)
    elif lines:
        for number, line in groupby(parts, itemgetter(0)):
            passages = _cut_text(f"{path}:{number}", (part.rstrip("\n") for _, part in line))
            yield from (passage for passage in passages if passage.text.strip())
    else:
        yield from _cut_text(str(path), (part for _, part in parts))


def _cut_text(name: str, parts: Iterable[str]) -> Iterator[Passage]:
    for offset, text in cut(parts):
        record = {"id": name, "offset": offset, "text": text}
        yield Passage(text, record, offset, len(text.encode()))


def _read_records(path: Path, parts: _Parts, text_field: str) -> Iterator[Passage]:
    for number, own in groupby(parts, itemgetter(0)):
        try:
            line = _join_line(part for _, part in own)
            if not line.strip():
                continue
            record = {"id": f"{path}:{number}"} | _parse_record(line, text_field)
        except FileFormatError:
            raise
        except PropBankError as error:
            raise FileFormatError(path, number, str(error)) from None
        yield Passage(record[text_field], record, 0, len(line.encode()))


def _join_line(parts: Iterable[str]) -> str:
    line = ""
    for part in parts:
        line += part.rstrip("\n")
        if len(line) > MAX_RECORD_LENGTH:
            raise PropBankError(
                f"The record is longer than {MAX_RECORD_LENGTH:,} characters. "
                "Give its text as a text file, which may have any length."
            )
    return line


def _parse_record(line: str, text_field: str) -> dict[str, Any]:
    advice = "JSON Lines has one whole object on each line."
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        raise PropBankError(f"Not JSON at column {error.colno}: {error.msg}. {advice}") from None
    except (ValueError, RecursionError):
        raise PropBankError("The record is nested too deeply, or has too long a number.") from None
    if not isinstance(record, dict):
        raise PropBankError(f"{line[:40]!r} is not an object. {advice}")
    if text_field not in record:
        raise PropBankError(
            f'The record has no field "{text_field}". '
            f"Name one with --text-field: it has {', '.join(record)[:200] or 'none'}."
        )
    if not isinstance(text := record[text_field], str):
        raise PropBankError(f'The field "{text_field}" is {json.dumps(text)[:40]}, not a string.')
    return record
