"""CRAFT: the trees of biomedical articles, with the spacing of their raw text."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, chain
from pathlib import Path

from ..annotation import Sentence
from ..errors import PropBankError
from ..formats.brackets import read_trees
from ..formats.report import Report
from .craft_conventions import conform
from .overlap import keep_new
from .sources import CRAFT


def read_splits(assets: Path) -> Iterator[tuple[str, list[Sentence], Report]]:
    """dev and train. A sentence is in the first of them that has it, once."""
    seen: set[str] = set()
    for split in ("dev", "train"):
        report = Report(skip_broken=True)
        paragraphs = chain.from_iterable(read_articles(assets, split, report))
        trees = chain.from_iterable(paragraphs)
        yield split, list(keep_new(conform(trees, report), seen, report)), report


def read_articles(assets: Path, split: str, report: Report) -> Iterator[list[list[Sentence]]]:
    """Each article's paragraphs, and their sentences, in CRAFT's own conventions."""
    folder = CRAFT.locate(assets)
    for article in (folder / f"articles/ids/craft-ids-{split}.txt").read_text("utf-8").split():
        tree_path = folder / f"structural-annotation/treebank/penn/{article}.tree"
        yield _join(tree_path, folder / f"articles/txt/{article}.txt", report)


def _join(tree_path: Path, text_path: Path, report: Report) -> list[list[Sentence]]:
    text = text_path.read_text("utf-8") + "\n"
    places = [place for place, char in enumerate(text) if not char.isspace()]
    squeezed = "".join(text.split())
    paragraphs: list[list[Sentence]] = []
    n_done = 0
    for sentence in read_trees(tree_path, report=report):
        if not sentence.words:
            continue
        first = squeezed.find("".join(sentence.words), n_done)
        if first < 0:
            raise PropBankError(f"{text_path} lacks {sentence.text[:60]!r}, of {tree_path}.")
        if not paragraphs or "\n" in text[places[n_done - 1] : places[first]]:
            paragraphs.append([])
        ends = [first + length for length in accumulate(map(len, sentence.words))]
        spaces = tuple(text[places[end - 1] + 1].isspace() for end in ends)
        paragraphs[-1].append(replace(sentence, spaces=spaces))
        n_done = ends[-1]
    return paragraphs
