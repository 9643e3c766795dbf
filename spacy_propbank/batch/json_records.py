"""Reading JSON Lines, and JSON arrays of any size."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from ..errors import FileFormatError
from .records import NoTextError, Parts, Records, check_length, no_text, whole_lines

_BLOCK_LENGTH = 100_000
_LONGEST_LITERAL = len("-Infinity")
_NOT_SPACE = re.compile(r"\S")
_DECODER = json.JSONDecoder()


def read_json_lines(path: Path, parts: Parts, text_field: str) -> Records:
    for number, line in whole_lines(path, parts):
        if not line.strip():
            continue
        try:
            with _within_limits(path, number):
                value = json.loads(line)
        except json.JSONDecodeError as error:
            cause = f"Not JSON at column {error.colno}: {error.msg}."
            advice = "JSON Lines has one whole object on each line."
            raise FileFormatError(path, number, f"{cause} {advice}") from None
        yield {"id": f"{path}:{number}"} | _checked(value, text_field, path, number), _size(line)


def read_json(path: Path, parts: Parts, text_field: str) -> Records:
    """An array of strings, or any number of objects and arrays of them, in any layout."""
    stream, indices, is_first = _Stream(path, parts), count(), True
    while stream.peek():
        is_array = stream.take("[")
        if is_array and stream.take("]"):
            continue
        while True:
            line, value, size = stream.value()
            name = f"{path}[{next(indices)}]" if is_array else f"{path}:{line}"
            if is_array and is_first and isinstance(value, str):
                value = {text_field: value}
            yield {"id": name} | _checked(value, text_field, path, line), size
            if not is_array or stream.take("]"):
                break
            if not stream.take(","):
                raise FileFormatError(path, stream.line, "Not JSON: Expecting ',' or ']'.")
        is_first = False  # many arrays of strings would be the words of many texts


class _Stream:
    """JSON text, of which only the value being read and a block or so are held."""

    def __init__(self, path: Path, parts: Parts) -> None:
        self._path, self._parts = path, parts
        self._text, self._position = "", 0
        self.line = 1

    def peek(self) -> str:
        """The next character that is not white space, or "" at the end."""
        while not (match := _NOT_SPACE.search(self._text, self._position)):
            self._advance(len(self._text))
            if not self._read_more():
                return ""
        self._advance(match.start())
        return match[0]

    def take(self, character: str) -> bool:
        is_next = self.peek() == character
        self._position += is_next
        return is_next

    def value(self) -> tuple[int, Any, int]:
        """The next value, between its first line and its size in bytes."""
        self.peek()
        line = self.line
        while True:
            try:
                with _within_limits(self._path, line):
                    value, end = _DECODER.raw_decode(self._text, self._position)
                break
            except json.JSONDecodeError as error:
                is_at_end = error.pos + _LONGEST_LITERAL >= len(self._text)
                n_lines = self._text.count("\n", self._position, error.pos)
                if is_at_end or error.msg.startswith("Unterminated string"):
                    check_length(self._path, line, len(self._text) - self._position)
                    if self._read_more():
                        continue
                cause = f"Not JSON: {error.msg.removesuffix(' at')}."
                raise FileFormatError(self._path, line + n_lines, cause) from None
        source = self._text[self._position : end]
        check_length(self._path, line, len(source))
        self._advance(end)
        return line, value, _size(source)

    def _advance(self, position: int) -> None:
        self.line += self._text.count("\n", self._position, position)
        self._position = position

    def _read_more(self) -> bool:
        """Doubling what is held keeps the cost of a long value linear."""
        held = [self._text[self._position :]]
        wanted = max(len(held[0]), _BLOCK_LENGTH)
        for _, part in self._parts:
            held.append(part)
            if (wanted := wanted - len(part)) <= 0:
                break
        self._text, self._position = "".join(held), 0
        return len(held) > 1


@contextmanager
def _within_limits(path: Path, line: int) -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError:
        raise
    except (ValueError, RecursionError):
        cause = "The record is nested too deeply, or has too long a number."
        raise FileFormatError(path, line, cause) from None


def _checked(value: Any, text_field: str, path: Path, line: int) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise NoTextError(path, line, f"{json.dumps(value)[:40]} is not an object.")
    if text_field not in value:
        raise no_text(path, line, f'The record has no field "{text_field}".', list(value))
    if not isinstance(text := value[text_field], str):
        cause = f'The field "{text_field}" is {json.dumps(text)[:40]}, not a string.'
        raise FileFormatError(path, line, cause)
    return value


def _size(source: str) -> int:
    return len(source.encode())
