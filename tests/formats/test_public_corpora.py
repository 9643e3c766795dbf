"""Checks on the public corpora, unpacked in the folder that PROPBANK_DATA names."""

import os
from pathlib import Path

import nltk
import pytest
from nltk.corpus.reader.propbank import PropbankInstance

from spacy_propbank.formats.brackets import read_bracketings
from spacy_propbank.formats.chains import Resolver
from spacy_propbank.formats.pointers import read_instances
from spacy_propbank.formats.propbank import OTHER_FILES, read_propbank
from spacy_propbank.formats.report import Report

DATA = Path(os.environ.get("PROPBANK_DATA", ""))
pytestmark = pytest.mark.skipif("PROPBANK_DATA" not in os.environ, reason="PROPBANK_DATA is unset")

POINTERS = DATA / "nltk_data/corpora/propbank/prop.txt"
TREES = DATA / "nltk_data/corpora/treebank/combined"


def test_wsj_sample_is_kept_or_counted():
    report = Report()
    sentences = list(read_propbank([POINTERS], sorted(TREES.glob("*.mrg")), report=report))
    assert len(sentences) == 3914
    assert sum(len(sentence.propositions) for sentence in sentences) == 9338
    assert report.left_out["propositions of a word that already has one"] == 9353 - 9338
    assert report.left_out[OTHER_FILES] == 112_917 - 9353


def nltk_words(pointer, tree):
    if hasattr(pointer, "pieces"):
        return [words for piece in pointer.pieces for words in nltk_words(piece, tree)]
    return [[word for word, tag in pointer.select(tree).pos() if tag != "-NONE-"]]


def test_pointers_resolve_as_in_nltk(write):
    ours, theirs = {}, {}
    for path in TREES.glob("*.mrg"):
        ours[path.name] = list(read_bracketings(path, Report()))
        theirs[path.name] = [each[0] for each in nltk.Tree.fromstring(f"(FILE {path.read_text()})")]
    lines = [line for line in POINTERS.read_text().splitlines() if line[7:19] in ours]
    assert len(lines) == 9353
    for line, instance in zip(
        lines, read_instances(write("\n".join(lines)), Report()), strict=True
    ):
        expected = PropbankInstance.parse(line)
        words, tree = ours[line[7:19]][instance.sentence]
        words = [word for word, tag in zip(words, tree.tags, strict=True) if tag != "-NONE-"]
        resolver = Resolver(tree, Report())
        chains = sorted(instance.chains, key=lambda chain: chain.label != "rel")
        assert [
            [words[slice(*resolver.span(pointer))] for link in chain.links for pointer in link]
            for chain in chains
        ] == [
            nltk_words(pointer, theirs[line[7:19]][expected.sentnum])
            for pointer in (expected.predicate, *(each for each, _ in expected.arguments))
        ]


def test_ewt_pointers_parse():
    paths = list((DATA / "propbank-release/data/google/ewt").rglob("*.prop"))
    n_lines = sum(len(path.read_text().strip().splitlines()) for path in paths)
    assert sum(1 for path in paths for _ in read_instances(path, Report())) == n_lines > 50_000
