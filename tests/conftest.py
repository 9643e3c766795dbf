import os

os.environ.setdefault("OMP_NUM_THREADS", "1")  # the tests run in several processes

from pathlib import Path

import pytest
import spacy
from tiny import ROOT, save_encoder

from spacy_propbank.annotation import Coverage
from spacy_propbank.corpora.docbin import write_corpus
from spacy_propbank.formats.conll import read_conll2005


@pytest.fixture(scope="session")
def nlp():
    """The packaged model. Tests share it, and so do not change it."""
    nlp = spacy.blank("en")
    nlp.add_pipe("propbank_parser")
    return nlp


@pytest.fixture(scope="session")
def sample():
    return list(read_conll2005(ROOT / "assets/sample/train.conll", coverage=Coverage.ALL))


@pytest.fixture(scope="session")
def sample_corpus(sample, tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "sample.spacy"
    write_corpus(path, sample)
    return path


@pytest.fixture(scope="session")
def tiny_bert(sample, tmp_path_factory):
    return save_encoder(tmp_path_factory.mktemp("bert"), sample, "bert")


@pytest.fixture(scope="session")
def public_data():
    if not os.environ.get("PROPBANK_DATA"):
        pytest.skip("PROPBANK_DATA is unset")
    return Path(os.environ["PROPBANK_DATA"])
