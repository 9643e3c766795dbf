"""Paragraphs of raw text with their gold sentences, from EWT, MASC, CRAFT and the WSJ sample."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..annotation import Sentence
from ..annotation.words import guess_spaces
from ..formats.brackets import read_trees
from ..formats.report import Report
from . import craft, ewt, masc
from .craft_conventions import WRAPPERS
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
    """Paragraphs of the body, which never has an article's last."""
    for article in craft.read_articles(assets, split, Report(skip_broken=True)):
        for paragraph in article[:-1]:
            tops = {top.category for s in paragraph if s.tree for top in s.tree.phrases[:1]}
            if tops.isdisjoint({*WRAPPERS, "CIT"}):
                yield [sentence.text + " " * sentence.spaces[-1] for sentence in paragraph]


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
