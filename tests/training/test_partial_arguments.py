"""Propositions whose arguments may be more, in sentences whose tree is only guessed."""

from dataclasses import replace

import pytest
from tiny import examples, random_network, trained

from spacy_propbank.annotation import Coverage, Phrase, Proposition, RoleSpan, Sentence, Tree
from spacy_propbank.derivation.moves import UNKNOWN_ROLES
from spacy_propbank.network.operations import UNKNOWN
from spacy_propbank.parsing import candidates as c
from spacy_propbank.parsing.constraints import NO_LABEL
from spacy_propbank.training.lessons import make_lesson
from spacy_propbank.training.rehearsal import add_frames

TREE = Tree(
    ("NNP", "VBD", "DT", "NN", "RB"),
    (Phrase("S", 0, 5), Phrase("NP", 0, 1), Phrase("VP", 1, 5), Phrase("NP", 2, 4)),
)
A0, A1, TMP = RoleSpan("A0", 0, 1), RoleSpan("A1", 2, 4), RoleSpan("AM-TMP", 4, 5)
PARTIAL = Proposition(1, "sell.01", (A1,), is_partial=True)
WORDS = Sentence(("Al", "sold", "the", "car", "today"), (True,) * 5)
GOLD = replace(
    WORDS,
    tree=TREE,
    propositions=(Proposition(1, "sell.01", (A0, A1, TMP)),),
    coverage=Coverage.ALL,
)
EXAMPLE = replace(WORDS, propositions=(PARTIAL,), guessed_tree=TREE)


@pytest.fixture(scope="module")
def network():
    return random_network([GOLD])


def known_labels(network, sentence):
    lesson = make_lesson(network, sentence, [])
    assert lesson.steps is None
    question, _, labels = lesson.links
    bounds = map(tuple, question.spans[question.pairs[:, c.SPAN], :2].tolist())
    return {span: label for span, label in zip(bounds, labels, strict=True) if label != UNKNOWN}


def test_a_guessed_tree_teaches_the_given_arguments_and_what_they_rule_out(network):
    expected = {(2, 4): network.labels["A1"], (2, 3): NO_LABEL, (3, 4): NO_LABEL}
    assert known_labels(network, EXAMPLE) == expected


def test_an_argument_that_is_no_node_teaches_nothing(network):
    partial = PARTIAL._replace(arguments=(RoleSpan("A1", 3, 5),))
    assert known_labels(network, replace(EXAMPLE, propositions=(partial,))) == {}


def test_a_guessed_tree_of_another_grammar_teaches_nothing(network):
    foreign = replace(TREE, tags=("PROPN", *TREE.tags[1:]))
    assert known_labels(network, replace(EXAMPLE, guessed_tree=foreign)) == {}


def test_partial_arguments_leave_a_derivation_s_roles_unknown(network):
    partial, grammar = replace(GOLD, propositions=(PARTIAL,)), network.grammar
    moves = grammar.number(partial, grammar.derive(partial))
    assert set(moves[moves[:, 1] > 0, 2]) == {UNKNOWN_ROLES}


@pytest.mark.parametrize(
    ("found", "filled"),
    [
        ((A0, RoleSpan("A2", 3, 4), TMP), (A0, A1, TMP)),
        ((RoleSpan("A1", 0, 1), RoleSpan("C-A1", 4, 5)), (A1,)),
    ],
)
def test_gold_arguments_outweigh_a_model_s(found, filled):
    parsed = replace(GOLD, propositions=(Proposition(1, "sell.01", found),))
    merged = add_frames(replace(EXAMPLE, tree=TREE), parsed)
    assert merged.propositions == (Proposition(1, "sell.01", filled),)


def test_arguments_of_another_roleset_are_not_added():
    parsed = replace(GOLD, propositions=(Proposition(1, "sell.02", (A0,)),))
    assert add_frames(replace(EXAMPLE, tree=TREE), parsed).propositions == (PARTIAL,)


def test_a_run_without_a_teacher_learns_an_example_s_role(tiny_bert):
    partial = Proposition(1, "lend.01", (RoleSpan("A2", 2, 4),), is_partial=True)
    example = replace(EXAMPLE, words=("Al", "lent", *WORDS.words[2:]), propositions=(partial,))
    nlp = trained([GOLD, example], 40, encoder=tiny_bert, n_layers=1)
    scores = nlp.evaluate(examples(nlp, [example]))
    assert (scores["roles_f"], scores["tree_f"]) == (1, None)
