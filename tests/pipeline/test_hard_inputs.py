"""Any text gets a valid result from the packaged model."""

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from strategies import seeded
from tiny import annotation, assert_is_well_formed, structure

import spacy_propbank
from spacy_propbank.formats.brackets import read_trees
from spacy_propbank.formats.conll import format_conll2005, read_conll2005
from spacy_propbank.pipeline.sentences import MAX_SENTENCE_WORDS
from spacy_propbank.pipeline.storage import read_sentences

TEXTS = st.lists(
    st.text(st.characters(exclude_categories=["Cs"]), max_size=5)
    | st.sampled_from([*' \n().\\"', "\n\n", " She ", " sold ", " it ", " to go", ". The "]),
    max_size=20,
).map("".join)


def roles(doc):
    return {f.predicate.text: {a.label: a.text for a in f.arguments} for f in doc._.srl_frames}


def test_the_papers_example(nlp):
    doc = nlp("The authority dropped at midnight Tuesday to $2.80 trillion.")
    assert doc._.srl_frames[0].roleset == "drop.01"
    assert roles(doc)["dropped"]["A1"] == "The authority"
    assert roles(doc)["dropped"]["A4"] == "to $2.80 trillion"
    assert next(doc.sents)._.parse_string.startswith("(S (NP (DT The) (NN authority)) (VP (VBD")


@seeded
@given(text=TEXTS)
def test_any_text(nlp, text, tmp_path):
    doc = nlp(text)
    assert_is_well_formed(doc)
    assert annotation(Doc(spacy.Vocab()).from_bytes(doc.to_bytes())) == annotation(doc)
    for sentence in spacy_propbank.to_allennlp(doc):
        for tags in (verb["tags"] for verb in sentence["verbs"]):
            assert len(tags) == len(sentence["words"])
            pairs = zip(["O", *tags], tags, strict=False)
            assert all(tag[1:] == last[1:] for last, tag in pairs if tag.startswith("I-"))

    path, sentences = tmp_path / "export", [sentence for sentence, _ in read_sentences(doc)]
    path.write_text("\n".join(tree.to_string() for tree in doc._.trees), encoding="utf-8")
    assert [s.tree for s in read_trees(path)] == [s.tree.without_roles() for s in sentences]
    path.write_text("".join(map(format_conll2005, sentences)), encoding="utf-8")
    for read, written in zip(read_conll2005(path), sentences, strict=True):
        spans = [[[a[:3] for a in p.spans()] for p in s.propositions] for s in (read, written)]
        assert spans[0] == spans[1]


@seeded
@given(
    tokens=st.lists(
        st.tuples(TEXTS.filter(bool), st.booleans(), st.none() | st.booleans()), max_size=8
    )
)
def test_any_tokens_and_bounds(nlp, tokens):
    words, spaces, starts = ([token[part] for token in tokens] for part in range(3))
    doc = nlp(Doc(nlp.vocab, words=words, spaces=spaces, sent_starts=starts))
    assert_is_well_formed(doc)
    assert all(
        given in (None, t.is_sent_start) for t, given in zip(doc[1:], starts[1:], strict=True)
    )


def test_a_sentence_longer_than_the_encoders_window(nlp):
    doc = nlp("Ana smiled. We packed " + "a lamp, " * 400 + "and left. The van came.")
    assert_is_well_formed(doc)
    first, long, last = annotation(doc)
    assert [first, last] == annotation(nlp("Ana smiled. The van came."))
    assert len(long[0]) == 1205
    assert "packed" in roles(doc)
    assert roles(nlp("We packed " + "a lamp, " * 400 + "and then we left."))["left"]["A0"] == "we"


@pytest.mark.parametrize("excess", [-1, 0, 1])
def test_text_without_any_boundary_is_cut(nlp, excess):
    words = (["they", "sell", "old", "lamps", "and"] * 500)[: MAX_SENTENCE_WORDS + excess]
    found = nlp(" ".join(words))
    assert [len(sent) for sent in found.sents] == (
        [len(words)] if excess < 1 else [len(words) - 1, 1]
    )
    given = nlp(spacy_propbank.tokenized_doc(nlp.vocab, [words]))
    (sent,) = given.sents
    assert_is_well_formed(given)
    assert [sent._.tree] == given._.trees
    assert sum(1 for each in sent._.tree.walk() if not each.children) == len(words)


def test_a_word_of_many_pieces(nlp):
    assert roles(nlp("She pasted " + "qZ7x" * 900 + " into the form."))["pasted"]["A0"] == "She"


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("  The clerk\nsigned  the\tlease.\r\n", "The clerk signed the lease."),
        ("The clerk\r\nsigned the\u00a0lease. It\nended.", "The clerk signed the lease. It ended."),
        ("\u201cI can\u2019t go,\u201d Ana\u2019s son said.", "\"I can't go,\" Ana's son said."),
        ("Ana said, 'The boys went home.'", 'Ana said, "The boys went home."'),
        ("We left \u2014 it rained \u2026 and hard.", "We left -- it rained ... and hard."),
        ("\ufeffThe clerk si\u00adgned it.", "The clerk signed it."),
    ],
)
def test_white_space_and_typed_punctuation_change_nothing(nlp, typed, clean):
    assert_is_well_formed(nlp(typed))
    assert structure(nlp(typed)) == structure(nlp(clean))


def test_brackets_spaces_and_backslashes_in_tokens(nlp):
    assert_is_well_formed(nlp("Send the form(s) to Ana [room 4] :)"))
    doc = nlp(Doc(nlp.vocab, words=["Copy", "C:\\", "to", "New York", "(", "now", ")"]))
    assert_is_well_formed(doc)
    assert [doc[index]._.tree.text for index in (1, 3, 4)] == ["C:\\", "New York", "("]


def test_nothing_to_parse(nlp):
    docs = list(nlp.pipe(["", " ", "\n", "?", "Blue skies."]))
    assert [doc._.srl_spans for doc in docs[:4]] == [[]] * 4
    assert [len(doc._.trees) for doc in docs] == [0, 0, 0, 1, 1]
    assert docs[1][:]._.parse_string == ""


@pytest.mark.parametrize("word", ["\u200b", "\u00ad", "\U0001f642", "\u6771\u4eac"])
def test_a_word_without_pieces_shifts_nothing(nlp, word):
    doc = nlp(f"It said {word} on top. Ana sold the piano.")
    assert_is_well_formed(doc)
    assert roles(doc)["sold"] == {"A0": "Ana", "A1": "the piano"}


def test_one_span_serves_two_predicates(nlp):
    spans = nlp("Nina bought and resold the piano.")._.srl_spans
    assert [(s.label_, s._.predicate.text) for s in spans[:2]] == [
        ("A0", "bought"),
        ("A0", "resold"),
    ]


@pytest.mark.parametrize(
    ("text", "predicate"),
    [
        ("The soup is cold.", "is"),
        ("Lena has two bikes.", "has"),
        ("Council backs plan", "backs"),
        ("They have been waiting.", "waiting"),
    ],
)
def test_the_first_predicate_is_the_main_verb(nlp, text, predicate):
    assert nlp(text)._.srl_frames[0].predicate.text == predicate


@pytest.mark.parametrize("settings", [{"beam_width": 8}, {"int8": False}])
def test_other_settings_agree_on_a_plain_sentence(nlp, settings):
    other = spacy.blank("en")
    other.add_pipe("propbank_parser", config=settings)
    text = "The clerk signed the lease on Monday."
    assert structure(other(text)) == structure(nlp(text))


def test_predicates_can_be_named_or_kept_to_verbs(nlp):
    text = "Her decision to leave angered the board."
    assert set(roles(nlp(text))) == {"decision", "leave", "angered"}
    verbs = spacy.blank("en")
    parser = verbs.add_pipe("propbank_parser", config={"verbs_only": True})
    assert set(roles(verbs(text))) == {"leave", "angered"}
    assert roles(parser.label_predicates(verbs.make_doc(text), np.array([1]))) == {
        "decision": roles(nlp(text))["decision"]
    }
