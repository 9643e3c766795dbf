"""Cutting a text of any length into passages, where that harms it least."""

import re
from collections.abc import Iterable, Iterator

MAX_PASSAGE_LENGTH = 100_000

# From best to worst. Each matches up to the last such place.
_PLACES = [
    re.compile(f"(?s:.*){place}")
    for place in (
        r"\n[^\S\n]*\n",
        # The small letters tell a word from "Mr." and its kind.
        r"[a-z]{4}[.!?][\"'\u201d\u2019)]?\s+(?=[\"'\u201c\u2018(]?[A-Z])",
        r"\n",
        r"\s",
    )
]


def cut(parts: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The text that `parts` make up, as one or more passages, each with its offset."""
    offset = length = 0
    held: list[str] = []
    for part in parts:
        held.append(part)
        length += len(part)
        while length > MAX_PASSAGE_LENGTH:
            text = "".join(held)
            matches = (place.match(text, 0, MAX_PASSAGE_LENGTH) for place in _PLACES)
            end = next((match.end() for match in matches if match), MAX_PASSAGE_LENGTH)
            yield offset, text[:end]
            held, offset, length = [text[end:]], offset + end, length - end
    yield offset, "".join(held)
