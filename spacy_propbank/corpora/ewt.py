"""The English Web Treebank: PropBank's masked trees and roles, with UD's words and spacing."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path, PurePosixPath

from ..annotation import Sentence
from ..errors import FileFormatError, PropBankError
from ..formats.conll import read_conll2012
from ..formats.files import read_lines
from ..formats.report import Report
from .sources import PROPBANK_RELEASE, UD_EWT

_CONLLU_WIDTH = 10


def read_splits(assets: Path) -> Iterator[tuple[str, list[Sentence], Report]]:
    for split in ("train", "dev", "test"):
        report = Report()
        yield split, list(_join(assets, split, report)), report


def _join(assets: Path, split: str, report: Report) -> Iterator[Sentence]:
    for skeleton_path, text_path in _documents(assets, split):
        texts = list(_read_conllu(text_path))
        if not skeleton_path.exists():
            report.left_out["sentences of documents that PropBank lacks"] += len(texts)
            continue
        skeletons = list(read_conll2012(skeleton_path, report=report))
        if len(skeletons) != len(texts):
            raise PropBankError(
                f"{skeleton_path} has {len(skeletons)} sentences, but {text_path} has {len(texts)}."
            )
        for skeleton, text in zip(skeletons, texts, strict=True):
            if len(skeleton.words) == len(text.words):
                yield replace(skeleton, words=text.words, spaces=text.spaces)
            else:
                report.left_out["sentences whose two sources differ in length"] += 1


def held_out_words(assets: Path) -> dict[tuple[str, ...], str]:
    """Each sentence of dev and test with its genre, also of the documents that PropBank lacks."""
    return {
        sentence.words: text_path.parent.name
        for split in ("dev", "test")
        for _, text_path in _documents(assets, split)
        for sentence in _read_conllu(text_path)
    }


def _documents(assets: Path, split: str) -> Iterator[tuple[Path, Path]]:
    """Each document's skeleton file, which may not exist, and its CoNLL-U file."""
    release, texts = PROPBANK_RELEASE.locate(assets), UD_EWT.locate(assets)
    for _, line in read_lines(release / f"docs/evaluation/ewt.{split}.txt"):
        document = PurePosixPath(line.removesuffix(".conllu"))  # genre/00/name
        yield (
            release / f"data/google/ewt/{document}.gold_skel",
            texts / f"not-to-release/sources/{document.parts[0]}/{document.name}.conllu",
        )


def _read_conllu(path: Path) -> Iterator[Sentence]:
    """Words and spacing only. A row such as 3-4 holds the spacing of "do" and "n't" together."""
    for has_text, lines in groupby(read_lines(path), key=lambda line: bool(line[1].strip())):
        if not has_text:
            continue
        words, spaces = [], []
        joined: dict[int, bool] = {}
        for number, line in lines:
            if line.startswith("#"):
                continue
            row = line.split("\t")
            if len(row) != _CONLLU_WIDTH:
                raise FileFormatError(path, number, f"This row lacks {_CONLLU_WIDTH} columns.")
            first, _, last = row[0].partition("-")
            has_space = "SpaceAfter=No" not in row[-1]
            if first.isdecimal() and last.isdecimal():
                joined = dict.fromkeys(range(int(first), int(last)), False) | {int(last): has_space}
            elif first.isdecimal():
                words.append(row[1])
                spaces.append(joined.get(int(first), has_space))
        yield Sentence(tuple(words), (*spaces[:-1], True))
