"""Annotation and models survive being saved, cut, joined and moved."""

import pickle
import subprocess
import sys
from itertools import permutations

import numpy as np
import pytest
import safetensors.numpy
import spacy
from spacy.tokens import Doc, DocBin
from tiny import ROOT, annotation

from spacy_propbank import AnnotationError, ModelError
from spacy_propbank.corpora.docbin import read_corpus
from spacy_propbank.network.export import freeze, thaw
from spacy_propbank.parsing.frozen import FrozenNetwork
from spacy_propbank.pipeline.shim import PACKAGED_WEIGHTS

TEXT = " Nina bought and resold the piano.\n\nShe then moved to New York."
FORMAT_1 = ROOT / "tests/fixtures/format-1"


def through_docbin(doc, store_user_data=True):
    data = DocBin(store_user_data=store_user_data, docs=[doc]).to_bytes()
    return next(DocBin().from_bytes(data).get_docs(spacy.Vocab()))


def links(doc):
    return [(span.text, span.label_, span._.predicate.text) for span in doc._.srl_spans]


@pytest.mark.parametrize(
    "save",
    [
        Doc.copy,
        through_docbin,
        lambda doc: pickle.loads(pickle.dumps(doc)),
        lambda doc: Doc(spacy.Vocab()).from_bytes(doc.to_bytes()),
    ],
)
def test_a_saved_doc_is_the_same(nlp, save):
    doc = nlp(TEXT)
    assert (annotation(save(doc)), links(save(doc))) == (annotation(doc), links(doc))


def test_a_new_process_reads_a_doc_without_the_model(nlp, tmp_path):
    doc = nlp(TEXT)
    doc.to_disk(tmp_path / "doc")
    code = """
import sys, spacy
doc = spacy.tokens.Doc(spacy.blank("en").vocab).from_disk(sys.argv[1])
print(doc._.srl_frames, [sent._.tree.to_string() for sent in doc.sents])
print({"numba", "onnxruntime"} & set(sys.modules), spacy.tokens.Span.has_extension("labels"))
"""
    output = subprocess.check_output([sys.executable, "-c", code, tmp_path / "doc"], text=True)
    trees = [sent._.parse_string for sent in doc.sents]
    assert output.splitlines() == [f"{doc._.srl_frames} {trees}", "set() False"]


def test_a_doc_without_annotation_says_so(nlp):
    doc = nlp(TEXT)
    mixed = Doc.from_docs([doc, nlp.make_doc("Not parsed.")])
    cut = doc[2:5].as_doc(copy_user_data=True)
    for each in (nlp.make_doc(TEXT), through_docbin(doc, store_user_data=False), mixed, cut):
        with pytest.raises(AnnotationError, match="no trees or frames"):
            links(each)


def test_annotation_moves_with_its_words(nlp):
    doc = nlp(TEXT)
    parts = [sent.as_doc(copy_user_data=True) for sent in doc.sents]
    assert [annotation(part) for part in parts] == [[each] for each in annotation(doc)]
    assert links(Doc.from_docs(parts[::-1])) == links(parts[1]) + links(parts[0])


def test_merging_before_and_after_keeps_the_characters(nlp):
    def merge(doc):
        with doc.retokenize() as retokenizer:
            retokenizer.merge(doc[-3:-1])
        return doc

    assert links(merge(nlp(TEXT))) == links(nlp(TEXT)) == links(nlp(merge(nlp.make_doc(TEXT))))


def test_any_choice_of_sentences_can_be_joined(nlp):
    doc = nlp("Ana sang. Bob left. Cal slept. Go. Go home. Dee ran.")
    parts = [sent.as_doc(copy_user_data=True) for sent in doc.sents]
    for chosen in permutations(parts, 3):
        assert annotation(Doc.from_docs(chosen)) == [annotation(part)[0] for part in chosen]


def test_a_merge_across_sentences_loses_no_frame(nlp):
    doc = nlp("Ana sang. Omar danced.")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[2:4])
    assert [frame.roleset for frame in doc.copy()._.srl_frames] == ["sing.01", "dance.01"]


def test_a_newer_doc_says_to_upgrade(nlp):
    doc = nlp("Ana sang.").copy()
    next(iter(doc.user_data.values()))["version"] = 99
    with pytest.raises(AnnotationError, match=r"format version 99.*Upgrade"):
        links(doc)


def test_the_packaged_pipeline_is_saved_whole_and_damage_is_reported(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    assert annotation(spacy.load(tmp_path)(TEXT)) == annotation(nlp(TEXT))
    path = tmp_path / "propbank_parser/model"
    data = path.read_bytes()
    middle = len(data) // 2
    for damaged in (data[:middle], b"", data[:middle] + bytes(64) + data[middle + 64 :]):
        path.write_bytes(damaged)
        with pytest.raises(ModelError, match=r"damaged.*Copy the pipeline again"):
            spacy.load(tmp_path)


def test_newer_weights_say_to_upgrade():
    with pytest.raises(ModelError, match=r"format version 99.*Upgrade"):
        FrozenNetwork.from_bytes(safetensors.numpy.save({"format_version": np.array([99])}))


def test_the_packaged_weights_are_small_and_lose_nothing_when_packed_again():
    data = PACKAGED_WEIGHTS.read_bytes()
    assert len(data) <= 50e6
    repacked = freeze(thaw(FrozenNetwork.from_bytes(data))).packed().to_bytes()
    first, again = map(safetensors.numpy.load, (data, repacked))
    assert all(
        (again[name] == array).all()
        for name, array in first.items()
        if array.itemsize == 1 and array.ndim == 2
    )


def test_format_1_still_opens():
    (gold,) = read_corpus(FORMAT_1 / "corpus.spacy")
    doc = Doc(spacy.Vocab()).from_disk(FORMAT_1 / "doc.bin")
    parsed = [spacy.load(FORMAT_1 / name)(gold.text) for name in ("pipeline", "transformer")]
    exact = spacy.load(FORMAT_1 / "transformer", config={"components.propbank_parser.int8": False})
    assert [(p.roleset, len(p.arguments)) for p in gold.propositions] == [("sell.01", 2)]
    for each in (doc, *parsed, exact(gold.text)):
        assert links(each) == [("Nina", "A0", "sold"), ("the piano", "A1", "sold")]
        assert each._.trees[0].to_string(roles=True) == (
            "(S (NP-A0 (NNP Nina)) (VP (VBD sold) (NP-A1 (DT the) (NN piano))) (. .))"
        )
