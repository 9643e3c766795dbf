"""Output as a table: what its rows hold, and how they are spelled."""

import csv
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from io import StringIO
from typing import Any, NamedTuple

from spacy.tokens import Doc

from ..annotation import Located
from ..annotation.roles import PARTICLE
from ..pipeline.exports import to_statement_rows
from ..pipeline.storage import read_sentences
from .inputs import Passage

_ROLES = ("A0", "A1", "A2", "A3", "A4", "AM-NEG", "AM-MOD", "AM-TMP", "AM-LOC")
_STATEMENT_KEYS = """
    text subject relation objects triple_subject triple_relation triple_object negated modal
    asserted context_kinds contexts roleset score sentence_text
""".split()  # noqa: SIM905
_FORMULA = ("=", "+", "-", "@", "\t", "\r")


class Table(NamedTuple):
    header: tuple[str, ...]
    rows: Callable[[Passage, Doc], Iterable[Iterable[Any]]]


def format_header(names: Iterable[str], delimiter: str) -> str:
    """Without a byte-order mark, Excel misreads a CSV in UTF-8."""
    return ("\ufeff" if delimiter == "," else "") + format_row(names, delimiter)


def format_row(cells: Iterable[Any], delimiter: str) -> str:
    """A spreadsheet would run a cell that starts like a formula, so such a cell gets a '."""
    line = StringIO()
    csv.writer(line, delimiter=delimiter).writerow(
        f"'{cell}" if str(cell).startswith(_FORMULA) else cell for cell in cells
    )
    return line.getvalue() if delimiter == "," else line.getvalue().removesuffix("\r\n") + "\n"


def _frame_rows(passage: Passage, doc: Doc) -> Iterator[list[Any]]:
    for sentence, offsets in read_sentences(doc):
        text = sentence.text
        for predicate, roleset, arguments, *_ in sentence.propositions:
            by_label = defaultdict(list)
            for label, start, end, _ in arguments or ():
                column = PARTICLE if label == PARTICLE else label.removeprefix("C-")
                by_label[column].append(Located(sentence, offsets).text(start, end))
            own = [" ".join(by_label.pop(label, ())) for label in (PARTICLE, *_ROLES)]
            others = "; ".join(f"{label}: {each}" for label in by_label for each in by_label[label])
            place = passage.record["id"], passage.offset + offsets[predicate]
            yield [*place, sentence.words[predicate], roleset, *own, others, text]


def _statement_rows(passage: Passage, doc: Doc) -> Iterator[list[Any]]:
    for row in to_statement_rows(doc):
        yield [passage.record["id"], passage.offset + row["start"], *map(row.get, _STATEMENT_KEYS)]


STATEMENTS = Table(("id", "start", *_STATEMENT_KEYS), _statement_rows)
FRAMES = Table(
    ("id", "offset", "predicate", "roleset", "particle", *_ROLES, "other", "sentence"), _frame_rows
)
