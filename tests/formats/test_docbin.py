import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab
from strategies import seeded, sentences

from spacy_propbank.annotation import Proposition, Sentence
from spacy_propbank.corpora.docbin import read_corpus, write_corpus
from spacy_propbank.errors import PropBankError


@seeded
@given(corpus=st.lists(sentences(max_words=5), max_size=2))
def test_round_trip(tmp_path, corpus):
    assert write_corpus(tmp_path / "a.spacy", [*corpus, Sentence((), ())]) == len(corpus)
    assert list(read_corpus(tmp_path / "a.spacy")) == corpus


def test_faulty_sentence_is_named_and_nothing_is_written(tmp_path):
    faulty = Sentence(("Go",), (True,), None, (Proposition(1, "go.01", ()),))
    with pytest.raises(PropBankError, match=r"Sentence 2, 'Go': The predicate of go\.01"):
        write_corpus(tmp_path / "a.spacy", [Sentence(("Hi",), (True,)), faulty])
    assert not list(tmp_path.iterdir())


def test_other_files_are_refused(write):
    plain = DocBin(docs=[Doc(Vocab(), words=["Hi"])]).to_bytes()
    with pytest.raises(PropBankError, match=r"input: .*no trees or frames"):
        list(read_corpus(write(plain)))
    with pytest.raises(PropBankError, match="input is damaged"):
        list(read_corpus(write(plain[:20])))
