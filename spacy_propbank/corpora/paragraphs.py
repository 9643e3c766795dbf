"""Paragraphs of raw text with their gold sentences, from EWT, MASC, CRAFT and the WSJ sample."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..annotation import Sentence
from ..annotation.words import guess_spaces
from ..formats.brackets import read_trees
from ..formats.report import Report
from . import ewt, masc
from .sources import TREEBANK_SAMPLE

Paragraph = list[str]
"""Its sentences, each with the white space after it."""

_RUN = 8
"""Sentences to a paragraph, for the treebanks that mark none."""


def read_ewt(assets: Path, split: str) -> Iterator[Paragraph]:
    for _, path in ewt._documents(assets, split):
        for paragraph in path.read_text("utf-8").split("# newpar")[1:]:
            yield [text + " " for text in re.findall(r"^# text = (.*)", paragraph, re.MULTILINE)]


def read_masc(assets: Path, split: str) -> Iterator[Paragraph]:
    for name, sentences, _ in masc.read_splits(assets):
        if name.endswith(split):
            yield from _runs(sentence.text for sentence in sentences)
        if name == split:
            return


def read_wsj(assets: Path) -> Iterator[Paragraph]:
    for path in sorted(TREEBANK_SAMPLE.locate(assets).glob("combined/*.mrg")):
        trees = read_trees(path)
        spaced = (Sentence(s.words, guess_spaces(s.words, s.tree.tags)) for s in trees if s.tree)
        yield from _runs(sentence.text for sentence in spaced)


def read_craft(assets: Path, split: str) -> Iterator[Paragraph]:
    """Paragraphs of the body. A caption's or a heading's tree may hold several sentences."""
    folder = assets / "CRAFT"
    for name in (folder / f"articles/ids/craft-ids-{split}.txt").read_text().split():
        text = (folder / f"articles/txt/{name}.txt").read_text("utf-8")
        squeezed = "".join(text.split())
        places = [place for place, char in enumerate(text) if not char.isspace()]
        paragraph: Paragraph = []
        is_body, end, done = True, 0, 0
        path = folder / f"structural-annotation/treebank/penn/{name}.tree"
        for sentence in read_trees(path, report=Report(skip_broken=True)):
            letters = "".join(sentence.words)
            if not sentence.tree or (found := squeezed.find(letters, done)) < 0:
                is_body = False
                continue
            done = found + len(letters)
            start = places[found]
            if "\n" in text[end:start]:
                if is_body and paragraph:
                    yield paragraph
                paragraph, is_body = [], True
            top = sentence.tree.phrases[0].category if sentence.tree.phrases else ""
            is_body &= top not in ("CAPTION", "HEADING", "TITLE", "CIT")
            end = places[done - 1] + 1
            paragraph.append(text[start:end] + " " * text[end : end + 1].isspace())


def _runs(sentences: Iterable[str]) -> Iterator[Paragraph]:
    """A sentence without a stop, such as a heading, is taken to end its paragraph."""
    paragraph = []
    for text in sentences:
        paragraph.append(re.sub(r"(?<=\w)\.\.(?=\W*$)(?!\.)", ".", text) + " ")
        if len(paragraph) == _RUN or not re.search(r"[.!?:]\W*$", text):
            yield paragraph
            paragraph = []
    if paragraph:
        yield paragraph
