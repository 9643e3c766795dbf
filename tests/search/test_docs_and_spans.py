"""Searching parsed text: the root, roles, rolesets and Spans."""

import pytest
import spacy
from hypothesis import given
from spacy.vocab import Vocab
from strategies import seeded, sentences

from spacy_propbank import AnnotationError, TreePattern
from spacy_propbank.annotation import Coverage, Phrase, Proposition, RoleSpan, Sentence, Tree
from spacy_propbank.pipeline.storage import make_doc

# (S (NP-A0-A1 We) (VP (MD-AM-MOD may) (VP sell (NP-A1 it) (S-AM-PRP (VP to (VP live))))) .)
SOLD = Sentence(
    ("We", "may", "sell", "it", "to", "live", "."),
    (True, True, True, True, True, False, True),
    Tree(
        ("PRP", "MD", "VB", "PRP", "TO", "VB", "."),
        tuple(
            Phrase(*each)
            for each in [
                *(("S", 0, 7), ("NP", 0, 1), ("VP", 1, 6), ("VP", 2, 6), ("NP", 3, 4)),
                *(("S", 4, 6), ("VP", 4, 6), ("VP", 5, 6)),
            ]
        ),
    ),
    (
        Proposition(
            2,
            "sell.01",
            tuple(map(RoleSpan, ("A0", "AM-MOD", "A1", "AM-PRP"), (0, 1, 3, 4), (1, 2, 4, 6))),
        ),
        Proposition(5, "live.01", (RoleSpan("A1", 0, 1),)),
    ),
    Coverage.ALL,
)


@pytest.fixture(scope="module")
def doc():
    return make_doc(Vocab(), [SOLD, SOLD])


def texts(pattern, text):
    return [match.span.text for match in TreePattern(pattern).findall(text)]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("S > ROOT", ["We may sell it to live."]),
        ("TOP == _ROOT_", ["We may sell it to live."]),
        *((each, ["We", "it"]) for each in ("NP", "/^NP$/", "@NP", "NP-A1", "A1", r"/^NP-A\d/")),
        *((each, ["We"]) for each in ("NP-A0", "NP-A0-A1", "/-A0/", "/A0/", "NP !== (A1 > VP)")),
        *((each, ["to live"]) for each in ("S-AM-PRP", "/^S-/", "AM-PRP", "/AM-P/")),
        ("MD-AM-MOD|NP-A0", ["We", "may"]),
        ("/MOD/", ["may"]),
        ("!NP-A0 < PRP", ["it"]),
        ("NP=subject : (~subject > VP)", ["We", "it"]),
        ("VP < sell.01 < NP-A1", ["sell it to live"]),
        ("sell.02|live.01", ["live"]),
        (r"/\.01$/", ["sell", "live"]),
        (r"/^sell\./", ["sell"]),
        ("VP <# (VB < live)", ["live"]),
    ],
)
def test_roles_rolesets_and_the_root(doc, pattern, expected):
    assert texts(pattern, doc) == expected * 2


@pytest.mark.parametrize(
    "pattern", ["/PRP/", "/^A/", "/P$/", "/[0-9]/", "/^sell/", r"/\./", "!NP", "/^[A-Z]+$/"]
)
def test_a_pattern_that_speaks_of_no_role_sees_none(doc, pattern):
    plain = "".join(f"(ROOT {sent._.tree.to_string()})" for sent in doc.sents)
    found = [str(match) for match in TreePattern(pattern).findall(doc)]
    assert found == [str(match) for match in TreePattern(pattern).findall(plain)]


def test_nodes_have_spans_and_constituents(doc):
    first, second = TreePattern("S=clause <: (VP <<- (VB=verb))").findall(doc)
    assert (first.span, second.span) == (doc[4:6], doc[11:13])
    assert first.node.constituent == doc[4:6]._.tree
    assert (first.node.label, first.node.roles) == ("S", ("AM-PRP",))
    assert first["verb"].roleset == "live.01"
    assert first["clause"] == first.node != second.node
    again = {match.node for match in TreePattern("S").findall(doc)}
    assert len(again) == 4 and first.node in again


def test_a_node_keeps_its_constituent_when_tokens_are_merged():
    doc = make_doc(Vocab(), [SOLD])
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[2:4])
    (match,) = TreePattern("NP > VP").findall(doc)
    assert (match.node.constituent.label, match.node.constituent.text) == ("NP", "it")


def test_a_span_holds_the_match_but_not_its_context(doc):
    assert texts("NP >> ROOT", doc[2:8]) == ["it", "We"]
    assert texts("ROOT", doc[2:14]) == ["We may sell it to live."]
    assert texts("VP", doc[4:6]._.tree) == ["to live", "live"]
    assert texts("__", doc[:0]) == []


@seeded
@given(sentences())
def test_the_tree_is_that_of_the_propbank_string(sentence):
    doc = make_doc(Vocab(), [sentence])
    (root,) = TreePattern("ROOT").findall(doc)
    written = doc[:]._.tree.to_string(roles=True).replace("\\ )", "\\)")
    expected = f"(ROOT {written.removeprefix('(TOP ')}" + ")" * (not written.startswith("(TOP"))
    assert root.node.to_string(roles=True) == expected
    assert texts("__ !< __", doc) == list(sentence.words)


def test_a_doc_of_2000_words_meets_no_recursion_limit():
    tree = Tree(("NN",) * 2000, tuple(Phrase("S", start, 2000) for start in range(2000)))
    doc = make_doc(Vocab(), [Sentence(("w",) * 2000, (True,) * 2000, tree)])
    (match,) = TreePattern("S !< S >> ROOT").findall(doc)
    assert match.span == doc[-1:]


def test_a_doc_that_was_not_parsed_is_refused():
    with pytest.raises(AnnotationError, match="no trees"):
        TreePattern("NP").findall(spacy.blank("en")("Dogs bark."))
