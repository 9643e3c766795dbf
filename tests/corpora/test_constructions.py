from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import seeded

from spacy_propbank.annotation import Coverage, Proposition, RoleSpan
from spacy_propbank.annotation.roles import NUMBERED, PARTICLE, ROLE
from spacy_propbank.corpora import constructions, ewt
from spacy_propbank.corpora.constructions import KINDS, make_examples, restore_quotations
from spacy_propbank.corpora.constructions.editing import phrase, to_example, to_nodes, word
from spacy_propbank.corpora.constructions.stock import Stock
from spacy_propbank.formats.report import Report


def frames(sentence):
    return {
        each.roleset: {a.label: " ".join(sentence.words[a.start : a.end]) for a in each.arguments}
        for each in sentence.propositions
    }


def assert_well_formed(example):
    sentence = example.sentence
    sentence.check()
    assert sentence.tree.phrases[0][1:3] == (0, len(sentence.words))
    for proposition in sentence.propositions:
        assert all(a.end <= b.start for a, b in pairwise(proposition.spans()))
        labels = [each.label for each in proposition.arguments if each.label != PARTICLE]
        assert all(map(ROLE.fullmatch, labels))
        assert all(n == 1 for label, n in Counter(labels).items() if label in NUMBERED)
        assert all(x[2:] in labels[:n] for n, x in enumerate(labels) if x.startswith("C-"))
    spans = {(p.predicate, a) for p in sentence.propositions for a in p.arguments}
    assert example.targets and example.targets <= spans


def progressive():
    """The crew was loading the end of the train."""
    verb = word("loading/VBG/load.01")
    train = phrase("PP", "of/IN", phrase("NP", "the/DT train/NN"))
    thing = phrase("NP", phrase("NP", "the/DT end/NN"), train).give("A1", verb)
    action = phrase("VP", "was/VBD", phrase("VP", verb, thing))
    root = phrase("S", phrase("NP", "The/DT crew/NN").give("A0", verb), action, "./.")
    return to_example(root).sentence


@pytest.fixture(scope="module")
def stock(sample):
    return Stock([*sample, progressive()])


def made(kind, stock, count=30, seed=""):
    return [each.sentence for each in make_examples(kind, stock, count, set(), seed=seed)]


def test_a_sentence_survives_being_taken_apart(sample):
    for sentence in sample:
        assert to_example(to_nodes(sentence)).sentence == sentence


@pytest.mark.parametrize("kind", KINDS)
@settings(seeded, max_examples=15)
@given(seed=st.text())
def test_examples_are_well_formed(stock, kind, seed):
    examples = make_examples(kind, stock, 8, set(), seed=ascii(seed))
    assert examples
    for example in examples:
        assert_well_formed(example)


@pytest.mark.parametrize("kind", KINDS)
def test_the_seed_alone_decides(stock, kind):
    first, other, again = (made(kind, stock, 5, seed) for seed in "aba")
    assert first == again != other


def test_dev_shares_no_sentence_with_training(sample, monkeypatch):
    splits = [(split, sample, Report()) for split in ("train", "dev", "test")]
    monkeypatch.setattr(ewt, "read_splits", lambda _: iter(splits))
    monkeypatch.setattr(constructions, "KINDS", {"quoted fragment": KINDS["quoted fragment"]})
    texts = {split: {s.text for s in own} for split, own, _ in constructions.read_splits(None)}
    assert list(texts) == ["train", "dev"]
    assert texts["dev"] and texts["dev"].isdisjoint(texts["train"])


def test_a_tag_has_the_words_on_both_its_sides(stock):
    for sentence, targets in make_examples(next(iter(KINDS)), stock, 30, set(), seed=""):
        (verb, before), (_, after) = sorted(targets, key=lambda each: each[1].start)
        assert before.end <= verb < after.start and after.label == f"C-{before.label}"
        assert set(sentence.words[: before.start] + sentence.words[after.end :]) <= set('".!')


def test_every_item_has_the_subject_and_the_negation(stock):
    for sentence in made("enumerated verb phrases", stock):
        words, tags = sentence.words, sentence.tree.tags
        by_word = {each.predicate: each.arguments for each in sentence.propositions}
        items = [by_word[n + 2] for n, tag in enumerate(tags) if tag == "LS"]
        assert len(items) > 1
        for arguments in items:
            assert arguments[0][:2] == ("A0", 0)
            is_negated = "not" in words[: tags.index("LS")]
            assert is_negated == any(each.label == "AM-NEG" for each in arguments)


def test_a_question_keeps_the_roles_of_its_statement(sample):
    statement = next(s for s in sample if s.text == "The baker opened her shop before dawn.")
    questions = {s.text: frames(s) for s in made("question from a statement", Stock([statement]))}
    assert questions["When did the baker open her shop?"] == {
        "open.01": {"AM-TMP": "When", "A0": "the baker", "A1": "her shop"}
    }
    assert questions["Whose shop did the baker open before dawn?"]["open.01"]["A1"] == "Whose shop"


@pytest.mark.parametrize("kind", ["subject control", "object control"])
def test_the_right_one_is_to_act(stock, kind):
    for _, targets in make_examples(kind, stock, 20, set(), seed=""):
        ((_, agent),) = targets
        assert (agent.label, agent.start == 0) == ("A0", kind == "subject control")


def tagged(spelling):
    """Rents, she said, rose. The tag lacks its quotation."""
    verb = word(spelling)
    tag = phrase("S", phrase("NP", "she/PRP").give("A0", verb), phrase("VP", verb))
    aside = phrase("PRN", ",/,", tag, ",/,")
    root = phrase("S", phrase("NP", "Rents/NNS"), aside, phrase("VP", "rose/VBD"), "./.")
    return to_example(root).sentence


def test_a_lost_quotation_is_restored():
    lost = tagged("said/VBD/say.01")
    restored = restore_quotations(lost)
    assert frames(restored) == {"say.01": {"A1": "Rents", "A0": "she", "C-A1": "rose"}}
    with_marks = RoleSpan("A1", 0, 2), RoleSpan("A0", 2, 3), RoleSpan("C-A1", 4, 7)
    published = replace(lost, propositions=(Proposition(3, "say.01", with_marks),))
    assert restore_quotations(published) == restored


def test_nothing_else_is_restored(sample):
    treeless = replace(tagged("said/VBD/say.01"), tree=None, coverage=Coverage.NONE)
    for sentence in tagged("smiled/VBD/smile.01"), treeless, *sample:
        assert restore_quotations(sentence) == sentence
