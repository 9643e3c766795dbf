"""The public interface, on a Doc whose annotation is given."""

import json

import pytest
import spacy

import spacy_propbank
from spacy_propbank import NonConstituentError
from spacy_propbank.annotation import Coverage, Phrase, Proposition, RoleSpan, Sentence, Tree
from spacy_propbank.annotation.rolesets import Role, Roleset
from spacy_propbank.pipeline.storage import make_doc

NINA = Sentence(
    ("Nina", "bought", "and", "resold", "the", "piano", "on", "Friday", "."),
    (True,) * 7 + (False, True),
    Tree(
        ("NNP", "VBD", "CC", "VBD", "DT", "NN", "IN", "NNP", "."),
        tuple(
            Phrase(*each)
            for each in [
                ("S", 0, 9),
                ("NP", 0, 1),
                ("VP", 1, 8),
                ("NP", 4, 6),
                ("PP", 6, 8),
                ("NP", 7, 8),
            ]
        ),
    ),
    (
        Proposition(1, "buy.01", (RoleSpan("A0", 0, 1), RoleSpan("A1", 4, 6))),
        Proposition(3, "resell.01", (RoleSpan("A0", 0, 1, 0.5), RoleSpan("AM-TMP", 6, 8))),
    ),
    Coverage.ALL,
)
GIVE_UP = Sentence(
    ("Half", "give", "up", "of", "it"),
    (True,) * 5,
    Tree(
        ("NN", "VB", "RP", "IN", "PRP"), (Phrase("S", 1, 3), Phrase("VP", 1, 3), Phrase("PP", 3, 5))
    ),
    (
        Proposition(
            1, "give_up.07", (RoleSpan("A1", 0, 1), RoleSpan("C-V", 2, 3), RoleSpan("C-A1", 3, 5))
        ),
    ),
    Coverage.ALL,
)


@pytest.fixture
def doc(nlp):
    return make_doc(nlp.vocab, [NINA, GIVE_UP])


def texts(spans):
    return [span.text for span in spans]


def test_srl_spans_come_in_text_order_once_for_each_predicate(doc):
    assert [(span.text, span.label_, span._.predicate.text) for span in doc._.srl_spans] == [
        ("Nina", "A0", "bought"),
        ("Nina", "A0", "resold"),
        ("the piano", "A1", "bought"),
        ("on Friday", "AM-TMP", "resold"),
        ("Half", "A1", "give"),
        ("of it", "C-A1", "give"),
    ]
    assert texts(list(doc.sents)[1]._.srl_spans) == ["Half", "of it"]
    assert doc[0:1]._.predicate is None


def test_frames_read_well(doc):
    buy, resell, give_up = doc._.srl_frames
    assert repr(buy) == "Frame(buy.01, A0='Nina', A1='the piano')"
    assert (resell.predicate, resell["A0"].span.text, resell["A0"].score) == (doc[3], "Nina", 0.5)
    assert buy.get("A2") is None and "A1" in buy and buy.particle is None
    assert give_up.particle.text == "up"
    assert texts(give_up["A1"].pieces) == texts(give_up["C-A1"].pieces) == ["Half", "of it"]
    assert doc[2:5]._.srl_frames == [resell]
    with pytest.raises(KeyError, match="has no A2"):
        buy["A2"]


def test_roles_are_explained(doc):
    buy, resell, _ = doc._.srl_frames
    rolesets = {"buy.01": Roleset("buy.01", "", (), {"A0": Role("buyer", "PAG")}, ())}
    assert buy["A0"].explain(rolesets) == "buyer"
    assert resell["AM-TMP"].explain(rolesets) == spacy.explain("AM-TMP") == "time"
    assert spacy.explain("R-AM-LOC") == "reference to: location"


def test_tree_strings(doc):
    first, second = doc.sents
    assert first._.parse_string == (
        "(S (NP (NNP Nina)) (VP (VBD bought) (CC and) (VBD resold) (NP (DT the) (NN piano)) "
        "(PP (IN on) (NP (NNP Friday)))) (. .))"
    )
    assert doc[6:8]._.propbank_string == "(PP-AM-TMP (IN on) (NP (NNP Friday)))"
    assert second._.propbank_string == (
        "(TOP (NN-A1 Half) (S (VP (VB give) (RP up))) (PP-C-A1 (IN of) (PRP it)))"
    )


def test_benepars_names(doc):
    first, second = doc.sents
    assert texts(first._.children) == ["Nina", "bought and resold the piano on Friday", "."]
    assert texts(doc[4:8]._.covering_tree.children[-1].span._.constituents) == [
        "on Friday",
        "on",
        "Friday",
    ]
    assert (first._.labels, second._.labels, doc[10:12]._.labels) == (("S",), (), ("S", "VP"))
    assert (doc[0]._.labels, doc[1]._.labels) == (("NP",), ())
    assert (doc[0]._.parse_string, doc[1]._.parse_string) == ("(NP (NNP Nina))", "(VBD bought)")
    assert (doc[5]._.parent, doc[9]._.parent, first._.parent) == (doc[4:6], second, None)
    assert list(doc[0:1]._.children) == []


def test_a_span_that_is_no_constituent(doc):
    assert doc[4:6]._.is_constituent and not doc[5:7]._.is_constituent
    assert doc[5:7]._.covering_tree.label == "VP"
    with pytest.raises(NonConstituentError, match="'piano on' is not a constituent"):
        doc[5:7]._.labels  # noqa: B018
    with pytest.raises(NonConstituentError, match="more than one sentence"):
        doc[:]._.parse_string  # noqa: B018


def test_constituents(doc):
    tree = doc._.trees[0]
    assert texts(tree.phrases("NP")) == ["Nina", "the piano", "Friday"]
    assert [each.head.text for each in tree.phrases()[:5]] == [
        "bought",
        "Nina",
        "bought",
        "piano",
        "on",
    ]
    assert (tree.depth, tree.children[0].roles, doc[4:6]._.tree.tags) == (4, ("A0",), ("DT", "NN"))
    assert tree.to_nltk().leaves() == list(NINA.words)
    assert tree == next(doc.sents)._.tree != doc._.trees[1]
    assert doc[0]._.tree.to_dict() == {
        "labels": ["NP"], "roles": ["A0"], "start": 0, "end": 4, "tag": "NNP", "text": "Nina"
    }  # fmt: skip
    assert [child["start"] for child in tree.to_dict()["children"]] == [0, 5, 42]


def test_allennlps_output(doc):
    first, second = spacy_propbank.to_allennlp(doc)
    assert first["words"] == list(NINA.words)
    assert first["verbs"][1] == {
        "verb": "resold",
        "description": "[ARG0: Nina] bought and [V: resold] the piano [ARGM-TMP: on Friday] .",
        "tags": ["B-ARG0", "O", "O", "B-V", "O", "O", "B-ARGM-TMP", "I-ARGM-TMP", "O"],
    }
    assert second["verbs"][0]["tags"] == ["B-ARG1", "B-V", "I-V", "B-C-ARG1", "I-C-ARG1"]


def test_json_and_rows_point_into_the_text(doc):
    data = json.loads(json.dumps(spacy_propbank.to_json(doc)))
    frame = data["sentences"][1]["frames"][0]
    rows = spacy_propbank.to_rows([doc, doc])
    for part in (frame["predicate"], frame["particle"], *frame["arguments"], *rows):
        assert data["text"][part["start"] : part["end"]] == part["text"]
    assert [(row["doc"], row["sentence"]) for row in rows[3:7]] == [(0, 0), (0, 1), (0, 1), (1, 0)]


def test_a_span_group_keeps_its_predicates_when_saved(doc):
    assert "srl" not in doc.spans
    spacy_propbank.to_span_group(doc)
    saved = spacy.tokens.DocBin(store_user_data=True, docs=[doc]).to_bytes()
    (loaded,) = spacy.tokens.DocBin().from_bytes(saved).get_docs(spacy.Vocab())
    assert [span._.predicate.text for span in loaded.spans["srl"]][:2] == ["bought", "resold"]


def test_tokenized_input_keeps_its_words(nlp):
    escaped = ["She", "left", "-LRB-", "I", "think", "-RRB-", ".", "He", "did", "n't"]
    plain = [word.replace("-LRB-", "(").replace("-RRB-", ")") for word in escaped]
    first, second = spacy_propbank.parse_tokenized(nlp, [escaped, plain])
    assert first == second
    assert (first.label(), first.leaves()) == ("TOP", escaped)
    with pytest.raises(spacy_propbank.PropBankError, match="list of words"):
        spacy_propbank.tokenized_doc(nlp.vocab, plain)


def test_after_merging_a_span_widens_and_its_text_stays(doc):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[4:6])
    assert texts(doc._.srl_spans)[2:4] == ["the piano", "on Friday"]
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[4:6])
    argument = doc._.srl_frames[0]["A1"]
    assert (argument.text, argument.span.text) == ("the piano", "the piano on")
    span = doc._.srl_frames[1]["AM-TMP"].span
    assert (span.text, span.label_, span._.predicate) == ("the piano on Friday", "AM-TMP", doc[3])
