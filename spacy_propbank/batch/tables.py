"""Reading CSV and TSV."""

import csv
from collections import deque
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..errors import FileFormatError
from .records import MAX_RECORD_LENGTH, Parts, Records, check_length, no_text, whole_lines

_DELIMITERS = "\t,;|"
_MAX_HEADER_LINE = 30


class _Header(NamedTuple):
    names: list[str]
    line: int
    delimiter: str
    is_spaced: bool
    """Whether a space follows each delimiter."""


def starts_with_header(opening: str, text_field: str) -> bool:
    """Whether a text starts as a table with this column does, and no prose would."""
    header = _find_header(opening.split("\n", 1)[:1], text_field)
    return header is not None and len(header.names) > 1 and not header.is_spaced


def read_table(path: Path, parts: Parts, text_field: str) -> Records:
    """A record for each row that is not empty. Its cells stay strings."""
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_RECORD_LENGTH))
    lines = whole_lines(path, parts)
    ahead = deque(islice(lines, _MAX_HEADER_LINE))
    opening = [line for _, line in ahead]
    if not (first := next((line for line in opening if line.strip()), None)):
        return
    if not (header := _find_header(opening, text_field)):
        names = max((_split(first, each) for each in _DELIMITERS), key=len)
        lack = f'The header has no column "{text_field}".'
        raise no_text(path, opening.index(first) + 1, lack, names)
    for _ in range(header.line):
        ahead.popleft()
    names = _name_columns(header.names, text_field)
    text_column = names.index(text_field)
    for number, cells in _read_rows(path, ahead, lines, header):
        if not "".join(cells).strip():
            continue
        if not text_column < len(cells) <= len(names):
            cause = f"This row has {len(cells)} cells, and the header has {len(names)}."
            advice = f"A cell that holds {header.delimiter!r} or a line break needs double quotes."
            raise FileFormatError(path, number, f"{cause} {advice}")
        cells += [""] * (len(names) - len(cells))
        columns = zip(names, header.names, cells, strict=True)
        record = {name: cell for name, given, cell in columns if given or cell}
        yield {"id": f"{path}:{number}"} | record, len(" ".join(cells).encode())


def _find_header(lines: list[str], text_field: str) -> _Header | None:
    """The row that names the text's column, below any titles: comments, or rows of one cell."""
    wanted = text_field.strip().casefold()
    for delimiter in _DELIMITERS:
        for number, line in enumerate(lines, 1):
            names = _split(line, delimiter)
            if wanted in map(str.casefold, names):
                if len(names) > 1:
                    return _Header(names, number, delimiter, f"{delimiter} " in line)
                if not "".join(lines[: number - 1]).strip():
                    return _Header(names, number, "\t", False)
            if sum(map(bool, names)) > 1 and not line.startswith("#"):
                break
    return None


def _split(line: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _name_columns(given: list[str], text_field: str) -> list[str]:
    """The text and the id may be in any case. An empty or repeated name gets its position."""
    spellings = {name.strip().casefold(): name for name in ("id", text_field) if name not in given}
    names: dict[str, None] = {}
    for position, name in enumerate(given, 1):
        name = spellings.pop(name.casefold(), name)
        while not name or name in names:
            name = f"{name or 'column'}_{position}"
        names[name] = None
    return list(names)


def _read_rows(
    path: Path, ahead: deque[tuple[int, str]], lines: Iterator[tuple[int, str]], header: _Header
) -> Iterator[tuple[int, list[str]]]:
    """Each row's first line and its cells. `ahead` holds lines that were taken from `lines`.

    Spreadsheets quote the cells of a TSV, and most programs do not. So there, a line is taken as
    it stands unless its quotes are well formed, and join no lines that are whole rows.
    """
    delimiter, is_spaced, width = header.delimiter, header.is_spaced, len(header.names)
    taken: list[tuple[int, str]] = []

    def are_whole_rows() -> bool:
        return delimiter == "\t" and all(0 < line.count("\t") == width - 1 for _, line in taken)

    def take_lines() -> Iterator[str]:
        length = 0
        while line := ahead.popleft() if ahead else next(lines, None):
            taken.append(line)
            if len(taken) == 2 and are_whole_rows():
                return
            check_length(path, taken[0][0], length := length + len(line[1]))
            yield line[1] + "\n"

    while True:
        taken.clear()
        rows = csv.reader(
            take_lines(), delimiter=delimiter, skipinitialspace=is_spaced, strict=True
        )
        try:
            cells = next(rows)
            is_quoted = len(cells) == width or not are_whole_rows()
        except StopIteration:
            return
        except csv.Error:
            if delimiter != "\t":
                cause = 'A quoted cell does not end at a delimiter. Inside one, write " as "".'
                raise FileFormatError(path, taken[0][0], cause) from None
            is_quoted = False
        number, first = taken[0]
        if not is_quoted:
            cells = first.split("\t")
            ahead.extendleft(reversed(taken[1:]))
        yield number, cells
