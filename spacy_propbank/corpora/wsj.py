"""The paper's corpus, Penn Treebank II with PropBank I: in full, or NLTK's sample of it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from ..annotation import Sentence
from ..errors import PropBankError
from ..formats.brackets import read_trees
from ..formats.propbank import OTHER_FILES, read_propbank
from ..formats.report import Report
from .sources import PROPBANK_I, TREEBANK_SAMPLE

# File numbers. The first two of a file's four digits are its section.
PAPER_SPLITS = {"train": range(200, 2200), "dev": range(2400, 2500), "test": range(2300, 2400)}
SAMPLE_SPLITS = {"train": range(1, 160), "dev": range(160, 180), "test": range(180, 200)}

_TREE_FILE = re.compile(r"wsj_(\d{4})\.mrg", re.IGNORECASE)
_POINTER_FILE = re.compile(r"prop\.txt|wsj_\d{4}\.prop", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class WallStreetJournal:
    treebank: Path
    propbank: Path
    splits: Mapping[str, range]

    @classmethod
    def find(
        cls, assets: Path, treebank: Path | None, propbank: Path | None
    ) -> "WallStreetJournal":
        """The LDC's folders if they are given, or else the fetched sample."""
        if treebank and propbank:
            return cls(treebank, propbank, PAPER_SPLITS)
        if treebank or propbank:
            raise PropBankError("Give both --treebank and --propbank, or neither for the sample.")
        if not (assets / TREEBANK_SAMPLE.folder).is_dir():
            raise PropBankError(
                "This needs the LDC's Penn Treebank II (--treebank, a folder of wsj_*.mrg files) "
                "and PropBank I (--propbank, a folder with prop.txt). For the public sample "
                f"instead, run `spacy propbank fetch wsj-sample --output {assets}`."
            )
        return cls(TREEBANK_SAMPLE.locate(assets), PROPBANK_I.locate(assets), SAMPLE_SPLITS)

    def read_splits(self) -> Iterator[tuple[str, list[Sentence], Report]]:
        pointer_files = _find(self.propbank, _POINTER_FILE)
        if not pointer_files:
            raise PropBankError(f"There is no prop.txt or wsj_*.prop file in {self.propbank}.")
        tree_files = {
            split: _tree_files(self.treebank, self.splits, split) for split in self.splits
        }
        for split, paths in tree_files.items():
            report = Report(skip_broken=True)
            sentences = list(read_propbank(pointer_files, paths, report=report))
            del report.left_out[OTHER_FILES]  # the other splits' propositions
            yield split, sentences, report


def held_out_words(assets: Path) -> Iterator[tuple[str, ...]]:
    """Each sentence of the sample. Raises if it has not been fetched."""
    folder = TREEBANK_SAMPLE.locate(assets)
    for split in SAMPLE_SPLITS:
        for path in _tree_files(folder, SAMPLE_SPLITS, split):
            yield from (sentence.words for sentence in read_trees(path))


def _tree_files(treebank: Path, splits: Mapping[str, range], split: str) -> list[Path]:
    numbers = splits[split]
    paths = [path for path in _find(treebank, _TREE_FILE) if int(path.stem[4:]) in numbers]
    if not paths:
        raise PropBankError(
            f"{treebank} has none of the {split} files, "
            f"wsj_{numbers[0]:04}.mrg to wsj_{numbers[-1]:04}.mrg."
        )
    return paths


def _find(folder: Path, name: re.Pattern[str]) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if name.fullmatch(path.name))
