"""The output formats. Batches are encoded where they are parsed, and then joined in order."""

import csv
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from io import StringIO
from pathlib import Path
from typing import Any

import typer
from spacy.tokens import Doc, DocBin

from ..annotation import Located
from ..annotation.roles import PARTICLE
from ..display.markup import escape, printable
from ..display.page import PAGE_END, PAGE_START
from ..display.pictures import draw_section
from ..display.terminal import describe
from ..errors import PropBankError
from ..formats.conll import format_conll2005
from ..pipeline.constituents import get_trees
from ..pipeline.exports import to_allennlp, to_json
from ..pipeline.storage import read_sentences
from .inputs import Passage


class OutputFormat(StrEnum):
    JSONL = "jsonl"
    ALLENNLP = "allennlp"
    TREES = "trees"
    PROPBANK = "propbank"
    CONLL2005 = "conll2005"
    CSV = "csv"
    DOCBIN = "docbin"
    HTML = "html"
    READABLE = "readable"

    @classmethod
    def for_file(cls, path: Path) -> "OutputFormat":
        return _SUFFIXES.get(path.suffix.lower(), cls.JSONL)


_SUFFIXES = {
    **dict.fromkeys((".trees", ".tree", ".mrg", ".parse"), OutputFormat.TREES),
    **dict.fromkeys((".conll2005", ".conll", ".props"), OutputFormat.CONLL2005),
    **dict.fromkeys((".html", ".htm"), OutputFormat.HTML),
    ".csv": OutputFormat.CSV,
    ".spacy": OutputFormat.DOCBIN,
}


_CSV_ROLES = ("A0", "A1", "A2", "A3", "A4", "AM-NEG", "AM-MOD", "AM-TMP", "AM-LOC")
_CSV_HEADER = ("id", "offset", "predicate", "roleset", "particle", *_CSV_ROLES, "other", "sentence")
_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def encode(parsed: Iterable[tuple[Passage, Doc]], output_format: OutputFormat) -> bytes:
    """One batch's part of the output."""
    if output_format is OutputFormat.DOCBIN:
        return _docbin(parsed)
    write = _WRITERS[output_format]
    text = "".join(part for passage, doc in parsed for part in write(passage, doc))
    return text.encode(errors="backslashreplace")  # which is how JSON spells a lone surrogate


def join(batches: Iterable[bytes], output_format: OutputFormat) -> Iterator[bytes]:
    """The whole output. A DocBin is one compressed message, so it alone cannot be streamed."""
    if output_format is OutputFormat.DOCBIN:
        docs = DocBin(store_user_data=True)
        for batch in batches:
            docs.merge(DocBin(store_user_data=True).from_bytes(batch))
        yield docs.to_bytes()
    elif output_format is OutputFormat.HTML:
        yield PAGE_START.encode()
        yield from batches
        yield PAGE_END.encode()
    elif output_format is OutputFormat.CSV:
        yield _csv_line(_CSV_HEADER).encode("utf-8-sig")  # without the mark, Excel misreads UTF-8
        yield from batches
    else:
        yield from batches


def _jsonl(passage: Passage, doc: Doc) -> Iterator[str]:
    sentences = to_json(doc)["sentences"]
    if passage.offset:
        for place in _places(sentences):
            place["start"] += passage.offset
            place["end"] += passage.offset
    yield _json_line(passage.record | {"sentences": sentences})


def _places(sentences: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for sentence in sentences:
        yield sentence
        for frame in sentence["frames"]:
            yield from filter(None, (frame["predicate"], frame["particle"], *frame["arguments"]))


def _json_line(value: Any) -> str:
    line = json.dumps(value, ensure_ascii=False)
    for line_end in "\x85\u2028\u2029":  # to str.splitlines, though not to JSON
        line = line.replace(line_end, f"\\u{ord(line_end):04x}")
    return line + "\n"


def _csv(passage: Passage, doc: Doc) -> Iterator[str]:
    for sentence, offsets in read_sentences(doc):
        text = sentence.text
        for predicate, roleset, arguments, *_ in sentence.propositions:
            by_label = defaultdict(list)
            for label, start, end, _ in arguments or ():
                column = PARTICLE if label == PARTICLE else label.removeprefix("C-")
                by_label[column].append(Located(sentence, offsets).text(start, end))
            own = [" ".join(by_label.pop(label, ())) for label in (PARTICLE, *_CSV_ROLES)]
            others = "; ".join(f"{label}: {each}" for label in by_label for each in by_label[label])
            place = passage.record["id"], passage.offset + offsets[predicate]
            yield _csv_line([*place, sentence.words[predicate], roleset, *own, others, text])


def _csv_line(cells: Iterable[Any]) -> str:
    """A spreadsheet would run a cell that starts like a formula, so such a cell gets a '."""
    line = StringIO()
    csv.writer(line).writerow(
        f"'{cell}" if str(cell).startswith(_FORMULA) else cell for cell in cells
    )
    return line.getvalue()


def _html(passage: Passage, doc: Doc) -> Iterator[str]:
    if not passage.offset:
        yield f"<h2>{escape(str(passage.record['id']))}</h2>\n"
    yield from (draw_section(sentence) for sentence, _ in read_sentences(doc))


def _readable(passage: Passage, doc: Doc) -> Iterator[str]:
    if not passage.offset:
        yield typer.style(f"# {printable(str(passage.record['id']))}", dim=True) + "\n"
    yield from (describe(sentence) for sentence, _ in read_sentences(doc))


def _docbin(parsed: Iterable[tuple[Passage, Doc]]) -> bytes:
    docs = DocBin(store_user_data=True)
    for passage, doc in parsed:
        name = passage.record["id"]
        doc.user_data.update(id=name, offset=passage.offset)
        try:
            docs.add(doc)
        except (OverflowError, ValueError) as error:
            raise PropBankError(f"A DocBin cannot hold the id {name!r}: {error}") from None
    return docs.to_bytes()


_WRITERS: dict[OutputFormat, Callable[[Passage, Doc], Iterable[str]]] = {
    OutputFormat.JSONL: _jsonl,
    OutputFormat.ALLENNLP: lambda _, doc: map(_json_line, to_allennlp(doc)),
    OutputFormat.TREES: lambda _, doc: (f"{tree.to_string()}\n" for tree in get_trees(doc)),
    OutputFormat.PROPBANK: lambda _, doc: (f"{t.to_string(roles=True)}\n" for t in get_trees(doc)),
    OutputFormat.CONLL2005: lambda _, doc: (format_conll2005(s) for s, _ in read_sentences(doc)),
    OutputFormat.CSV: _csv,
    OutputFormat.HTML: _html,
    OutputFormat.READABLE: _readable,
}
