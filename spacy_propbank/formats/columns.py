"""CoNLL's tables: a row a word, a blank line after a sentence, and spans as (A0* ... *)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from statistics import mode

from ..annotation import Phrase, Proposition, RoleSpan, Tree
from ..annotation.roles import PARTICLE, from_ontonotes
from ..errors import FileFormatError
from .files import read_lines
from .treebank import MAX_DEPTH, MAX_WORDS

BRACKETS = re.compile(r"((?:\([^()*]+)*)\*((?:[^()*]*\))*)")
"""A cell of a column of spans. Older files repeat the label at the end: *A0)."""

_DOCUMENT_MARKS = ("#begin document", "#end document")


@dataclass(frozen=True)
class Table:
    """One sentence's rows, which follow each other in the file."""

    path: Path | str
    first_line: int
    rows: list[list[str]]

    def error(self, row: int, cause: str) -> FileFormatError:
        return FileFormatError(self.path, self.first_line + row, cause)

    def width(self) -> int:
        """The number of columns. Raises unless every row has it."""
        widths = [len(cells) for cells in self.rows]
        usual = mode(widths)
        for row, width in enumerate(widths):
            if width != usual:
                raise self.error(
                    row, f"This row has {width} columns, and others of its sentence have {usual}."
                )
        return usual

    def column(self, index: int) -> tuple[str, ...]:
        return tuple(cells[index] for cells in self.rows)

    def spans(self, column: int) -> tuple[Phrase, ...]:
        """A column's labelled spans, in pre-order."""
        spans: list[Phrase] = []
        unclosed: list[int] = []
        for row, cell in enumerate(self.column(column)):
            if cell == "*":
                continue
            if not (match := BRACKETS.fullmatch(cell)):
                raise self.error(
                    row, f"Column {column + 1} has {cell[:40]!r}, in place of *, (LABEL* or *)."
                )
            for label in match[1].split("(")[1:]:
                unclosed.append(len(spans))
                spans.append(Phrase(label, row, 0))
            if len(unclosed) > MAX_DEPTH:
                raise self.error(row, f"Column {column + 1} is over {MAX_DEPTH:,} brackets deep.")
            for _ in range(match[2].count(")")):
                if not unclosed:
                    raise self.error(row, f"A ')' in column {column + 1} closes nothing.")
                index = unclosed.pop()
                spans[index] = spans[index]._replace(end=row + 1)
        if unclosed:
            label, row, _, _ = spans[unclosed[-1]]
            raise self.error(row, f"({label[:40]} in column {column + 1} is never closed.")
        return tuple(spans)

    def tree(self, tags: int, brackets: int) -> Tree | None:
        """The tree as it is written, or None where its column holds only stars."""
        phrases = self.spans(brackets)
        return Tree(self.column(tags), phrases) if phrases else None

    def propositions(self, rolesets: dict[int, str], columns: range) -> tuple[Proposition, ...]:
        """Pair the predicates, given by row, with their columns of roles."""
        if len(rolesets) != len(columns):
            raise self.error(
                0,
                f"The sentence that starts here has {len(rolesets)} predicates "
                f"but {len(columns)} columns of roles.",
            )
        return tuple(
            Proposition(row, roleset, tuple(self._arguments(row, column)))
            for (row, roleset), column in zip(rolesets.items(), columns, strict=True)
        )

    def _arguments(self, predicate: int, column: int) -> Iterator[RoleSpan]:
        for label, start, end, _ in self.spans(column):
            if label not in ("V", PARTICLE):
                yield RoleSpan(from_ontonotes(label), start, end)
            elif start <= predicate < end:
                pieces = (start, predicate), (predicate + 1, end)
                yield from (RoleSpan(PARTICLE, *piece) for piece in pieces if piece[0] < piece[1])
            else:
                yield RoleSpan(PARTICLE, start, end)


def read_tables(path: Path | str) -> Iterator[Table]:
    rows: list[list[str]] = []
    for number, line in chain(read_lines(path), [(0, "")]):
        if (cells := line.split()) and not line.startswith(_DOCUMENT_MARKS):
            if not rows:
                first_line = number
            elif len(rows) == MAX_WORDS:
                raise FileFormatError(
                    path, number, f"No blank line ends the sentence within {MAX_WORDS:,} words."
                )
            rows.append(cells)
        elif rows:
            yield Table(path, first_line, rows)
            rows = []


def format_spans(spans: Sequence[Phrase], n_words: int) -> list[str]:
    """A column's cells, for spans in pre-order."""
    cells = ["*"] * n_words
    for label, start, end, _ in reversed(spans):
        cells[start] = f"({label}{cells[start]}"
        cells[end - 1] += ")"
    return cells


def format_table(columns: Iterable[Sequence[str]]) -> str:
    """Rows with tabs between their cells, and the blank line that ends a sentence."""
    return "".join("\t".join(cells) + "\n" for cells in zip(*columns, strict=True)) + "\n"
