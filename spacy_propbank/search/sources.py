"""The trees of whatever the command is given: treebanks, parsed output, and text to parse."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, groupby
from pathlib import Path

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..annotation import Coverage, Located
from ..batch.inputs import Passage, find_inputs, read_passages
from ..batch.jobs import BATCH_BYTES
from ..batch.worker import Worker
from ..corpora.docbin import read_docs
from ..errors import AnnotationError
from ..formats.brackets import COMMENTS
from ..formats.detect import detect_format, read_file
from ..formats.files import find_below, read_lines
from ..formats.report import Report
from ..grouping import group_by_size
from ..pipeline.storage import read_sentences
from .records import is_parsed, read_record
from .trees import SearchTree, read_written

_TREES = (".mrg", ".parse", ".tree", ".trees")
_COLUMNS = (".conll", ".conll2005", ".conll2012", ".props", "_conll")
_IN_FOLDERS = (".txt", ".md", ".jsonl", ".ndjson", ".spacy", *_TREES, *_COLUMNS)
_TREE_START = re.compile(r"\s*\(([A-Z][-A-Z0-9]*)?\s*\([-A-Z$.,:`'#(]")

Trees = Iterator[tuple[str, SearchTree]]
"""Each tree, after the id of its text."""


def find_sources(paths: Iterable[Path]) -> list[Path]:
    found = (find_below(p, _IN_FOLDERS) if p.is_dir() else find_inputs([p]) for p in paths)
    return list(chain(*found))


@dataclass(frozen=True, kw_only=True)
class Reader:
    model: str | None
    lines: bool
    sentences: bool
    """Whether each passage is one sentence."""
    text_field: str

    def read(self, path: Path) -> Trees:
        name = path.name.lower().removesuffix(".gz")
        if name.endswith(_TREES):
            return _written(path, (line for _, line in read_lines(path)))
        if name.endswith(_COLUMNS):
            return _columns(path)
        if name.endswith(".spacy"):
            return chain.from_iterable(_saved(path, doc) for doc in read_docs(path, Vocab()))
        return self._read_unknown(path)

    def _read_unknown(self, path: Path) -> Trees:
        """Standard input can be read only once, so what it holds is told from its first passage."""
        passages = read_passages(path, lines=self.lines, text_field=self.text_field)
        if (first := next(passages, None)) is None:
            return
        passages = chain([first], passages)
        if first.record["id"] == str(path) and _starts_with_tree(first.text):
            yield from _written(path, _lines(passages))
            return
        for was_parsed, run in groupby(passages, is_parsed):
            if was_parsed:
                for passage in run:
                    name = str(passage.record["id"])
                    yield from ((name, SearchTree.of_sentence(s)) for s in read_record(passage))
            else:
                yield from self._parse(run)

    def _parse(self, passages: Iterable[Passage]) -> Trees:
        for batch in group_by_size(passages, BATCH_BYTES, lambda passage: passage.n_bytes):
            texts = (passage.text for passage in batch)
            with self._worker.parse(texts, sentences=self.sentences) as docs:
                for passage, doc in zip(batch, docs, strict=True):
                    yield from _trees(str(passage.record["id"]), doc)

    @cached_property
    def _worker(self) -> Worker:
        return Worker(self.model)


def _starts_with_tree(text: str) -> bool:
    lines = (line for line in text.split("\n") if not line.startswith(COMMENTS))
    return bool(_TREE_START.match("\n".join(lines)))


def _lines(passages: Iterable[Passage]) -> Iterator[str]:
    rest = ""
    for passage in passages:
        *lines, rest = (rest + passage.text).split("\n")
        yield from lines
    yield rest


def _written(path: Path, lines: Iterable[str]) -> Trees:
    return ((str(path), tree.with_root()) for tree in read_written(lines, path))


def _trees(name: str, doc: Doc) -> Trees:
    return ((name, SearchTree.of_sentence(located)) for located in read_sentences(doc))


def _saved(path: Path, doc: Doc) -> Trees:
    try:
        yield from _trees(str(doc.user_data.get("id", path)), doc)
    except AnnotationError as error:
        raise AnnotationError(f"{path}: {error}") from None


def _columns(path: Path) -> Trees:
    for sentence in read_file(path, detect_format(path), Coverage.ALL, Report()):
        if sentence.tree is None:
            raise AnnotationError(f"{path} has no trees to search.")
        # Without a Doc, nothing asks where the words lie.
        yield str(path), SearchTree.of_sentence(Located(sentence, range(len(sentence.words))))
