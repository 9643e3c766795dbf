"""The output formats. Batches are encoded where they are parsed, and then joined in order."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

import typer
from spacy.tokens import Doc, DocBin

from ..display.markup import escape, printable
from ..display.page import PAGE_END, PAGE_START
from ..display.pictures import draw_section
from ..display.terminal import describe
from ..errors import PropBankError
from ..formats.conll import format_conll2005
from ..formats.files import format_suffix
from ..pipeline.constituents import get_trees
from ..pipeline.exports import to_allennlp, to_json
from ..pipeline.storage import read_sentences
from .inputs import Passage
from .rows import FRAMES, STATEMENTS, format_header, format_row


class OutputFormat(StrEnum):
    JSONL = "jsonl"
    ALLENNLP = "allennlp"
    TREES = "trees"
    PROPBANK = "propbank"
    CONLL2005 = "conll2005"
    CSV = "csv"
    TSV = "tsv"
    STATEMENTS = "statements"
    DOCBIN = "docbin"
    HTML = "html"
    READABLE = "readable"


_SUFFIXES = {
    **dict.fromkeys((".trees", ".tree", ".mrg", ".parse"), OutputFormat.TREES),
    **dict.fromkeys((".conll2005", ".conll", ".props"), OutputFormat.CONLL2005),
    **dict.fromkeys((".html", ".htm"), OutputFormat.HTML),
    ".csv": OutputFormat.CSV,
    ".tsv": OutputFormat.TSV,
    ".spacy": OutputFormat.DOCBIN,
}
_OTHER_COMPRESSION = re.compile(r"\.(7z|br|bz2|lz4|lzma|rar|tar|tgz|xz|zip|zstd?)")
_OTHER_FORMATS = re.compile(
    r"\.(xls[bmx]?|od[st]|docx?|pptx?|rtf|pdf|tex|md|svg|png|jpe?g|gif|webp|dot|xml|ya?ml|toml"
    r"|parquet|arrow|feather|avro|orc|h5|hdf5|np[yz]|pkl|pickle|msgpack|db|sql|sqlite3?"
    r"|conllup?|conll09|conll20(09|12)|gold_conll)"
)
_TABLES = {OutputFormat.CSV: FRAMES, OutputFormat.TSV: FRAMES, OutputFormat.STATEMENTS: STATEMENTS}


class Writer(NamedTuple):
    format: OutputFormat
    delimiter: str
    """Of a table."""

    @classmethod
    def for_file(cls, path: Path, asked: OutputFormat | None) -> "Writer":
        """The format that was asked for, or else the one that the name tells."""
        suffix = format_suffix(path)
        if _OTHER_COMPRESSION.fullmatch(suffix):
            raise PropBankError(f"Cannot write {suffix} files. To compress, end the name in .gz.")
        if not asked and _OTHER_FORMATS.fullmatch(suffix):
            known = ", ".join([".jsonl", *_SUFFIXES])
            raise PropBankError(f"Cannot write {suffix} files. End the name in one of {known}.")
        named = _SUFFIXES.get(suffix, OutputFormat.JSONL)
        has_tabs = OutputFormat.TSV in (asked, named) and asked is not OutputFormat.CSV
        return cls(asked or named, "\t" if has_tabs else ",")

    def encode(self, parsed: Iterable[tuple[Passage, Doc]]) -> bytes:
        """One batch's part of the output."""
        if self.format is OutputFormat.DOCBIN:
            return _docbin(parsed)
        text = "".join(part for passage, doc in parsed for part in self._write(passage, doc))
        return text.encode(errors="backslashreplace")  # which is how JSON spells a lone surrogate

    def join(self, batches: Iterable[bytes]) -> Iterator[bytes]:
        """The whole output. A DocBin is one compressed message, so it alone cannot be streamed."""
        if self.format is OutputFormat.DOCBIN:
            docs = DocBin(store_user_data=True)
            for batch in batches:
                docs.merge(DocBin(store_user_data=True).from_bytes(batch))
            yield docs.to_bytes()
        elif self.format is OutputFormat.HTML:
            yield PAGE_START.encode()
            yield from batches
            yield PAGE_END.encode()
        else:
            if table := _TABLES.get(self.format):
                yield format_header(table.header, self.delimiter).encode()
            yield from batches

    def _write(self, passage: Passage, doc: Doc) -> Iterable[str]:
        if table := _TABLES.get(self.format):
            return (format_row(row, self.delimiter) for row in table.rows(passage, doc))
        return _TEXTS[self.format](passage, doc)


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


_TEXTS: dict[OutputFormat, Callable[[Passage, Doc], Iterable[str]]] = {
    OutputFormat.JSONL: _jsonl,
    OutputFormat.ALLENNLP: lambda _, doc: map(_json_line, to_allennlp(doc)),
    OutputFormat.TREES: lambda _, doc: (f"{tree.to_string()}\n" for tree in get_trees(doc)),
    OutputFormat.PROPBANK: lambda _, doc: (f"{t.to_string(roles=True)}\n" for t in get_trees(doc)),
    OutputFormat.CONLL2005: lambda _, doc: (format_conll2005(s) for s, _ in read_sentences(doc)),
    OutputFormat.HTML: _html,
    OutputFormat.READABLE: _readable,
}
