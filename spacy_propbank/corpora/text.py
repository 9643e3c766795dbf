"""Speeches and novels without annotation, as one paragraph a line."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from .sources import EUROPARL, GUTENBERG, INAUGURAL, STATE_UNION, Source
from .spacing import detokenize

_HELD_OUT_BOOKS = ("carroll-alice", "chesterton-thursday")
_FIRST_HELD_OUT_YEAR = 2001

# The files that are not UTF-8. Big5 is no mistake: their dashes and quotes are in that encoding.
_ENCODINGS = {
    "1954-Eisenhower": "latin-1",
    "1970-Nixon": "cp950",
    "1971-Nixon": "cp950",
    "1972-Nixon": "cp950",
    "1973-Nixon": "cp950",
    "1974-Nixon": "cp950",
    "2005-Bush": "cp950",
    "chesterton-ball": "latin-1",
}
_BOOK_END = "End of Project Gutenberg"
_EDITORS_NOTE = re.compile(r"\[(?:Illustration|Footnote)[^\]]*\]")


def read_texts(assets: Path) -> dict[str, list[str]]:
    """Each collection's paragraphs, without the held-out files. Europarl's are single sentences."""
    held_out = held_out_files(assets).values()

    def read(source: Source) -> Iterator[str]:
        for path in _files(source, assets):
            if path not in held_out:
                yield path.read_text(_ENCODINGS.get(path.stem, "utf-8"))

    def lines(source: Source) -> Iterator[str]:
        return (line for text in read(source) for line in text.splitlines())

    return {
        "state_union": _tidy(lines(STATE_UNION)),
        "inaugural": _tidy(lines(INAUGURAL)),
        "europarl": _tidy(map(detokenize, lines(EUROPARL))),
        "gutenberg": _tidy(part for book in read(GUTENBERG) for part in _paragraphs(book)),
    }


def held_out_files(assets: Path) -> dict[str, Path]:
    """The files kept for benchmarks, by their path in the held-out folder."""
    books = {path.name: path for path in _files(GUTENBERG, assets) if path.stem in _HELD_OUT_BOOKS}
    return books | {
        f"state_union/{path.name}": path
        for path in _files(STATE_UNION, assets)
        if int(path.name[:4]) >= _FIRST_HELD_OUT_YEAR
    }


def _files(source: Source, assets: Path) -> list[Path]:
    folder = source.locate(assets)
    return [folder / name for name in source.names_in(folder) if name != "README"]


def _paragraphs(book: str) -> list[str]:
    """Underscores mark emphasis, or draw a rule."""
    body = _EDITORS_NOTE.sub("", book.partition(_BOOK_END)[0])
    return re.split(r"\n\s*\n", body.replace("_", ""))


def _tidy(paragraphs: Iterable[str]) -> list[str]:
    return [" ".join(text.split()) for text in paragraphs if any(map(str.isalpha, text))]
