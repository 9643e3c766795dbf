from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import seeded, sentences
from typer.testing import CliRunner

from spacy_propbank.annotation import Coverage, Phrase, Proposition, RoleSpan, Sentence, Tree
from spacy_propbank.annotation.augment import role_tree
from spacy_propbank.cli import app
from spacy_propbank.corpora.docbin import read_corpus
from spacy_propbank.derivation import history as h
from spacy_propbank.derivation import moves as m
from spacy_propbank.derivation.grammar import Grammar, Scheme
from spacy_propbank.derivation.oracle import Move, derive, finished_nodes

SCHEMES = [Scheme(min_label_count=1), Scheme(min_label_count=1, modify=True, min_chain_count=1)]

# (S (NP-A0 Dogs) (VP bark (ADVP-AM-TMP now)))
DOGS = Sentence(
    ("Dogs", "bark", "now"),
    (True,) * 3,
    Tree(
        ("NNS", "VBP", "RB"),
        (Phrase("S", 0, 3), Phrase("NP", 0, 1), Phrase("VP", 1, 3), Phrase("ADVP", 2, 3)),
    ),
    (Proposition(1, "bark.01", (RoleSpan("A0", 0, 1), RoleSpan("AM-TMP", 2, 3))),),
    Coverage.ALL,
)


def assert_round_trip(grammar, sentence):
    moves = grammar.number(sentence, grammar.derive(sentence))
    states = m.replay(moves, grammar.role_classes)
    _, legal = h.describe_derivation(
        states, grammar.role_classes, grammar.max_height, grammar.scheme.modify
    )
    assert legal[np.arange(len(moves)), moves[:, 0]].all()
    assert m.is_final(states, len(moves), len(sentence.words))
    assert grammar.tree(finished_nodes(states)) == replace(role_tree(sentence), tag_roles=())


@seeded
@given(sentences(), st.sampled_from(SCHEMES))
def test_any_tree_comes_back_from_its_derivation(sentence, scheme):
    assert_round_trip(Grammar.induce([sentence], scheme), sentence)


def test_every_ewt_tree_comes_back_from_its_derivation(public_data, tmp_path):
    result = CliRunner().invoke(app, ["prepare", "ewt", str(public_data), str(tmp_path)])
    assert result.exit_code == 0
    corpus = [sentence for path in tmp_path.glob("*.spacy") for sentence in read_corpus(path)]
    assert len(corpus) == 12_542 + 1_974 + 2_062
    for scheme in SCHEMES:
        grammar = Grammar.induce(corpus, scheme)
        for sentence in corpus:
            assert_round_trip(grammar, sentence)


def test_moves_bear_augmented_labels_and_split_tags():
    assert Grammar.induce([DOGS], SCHEMES[0]).derive(DOGS) == [
        Move(m.SHIFT, "NNS"),
        Move(m.PROJECT, "NP", ("A0",)),
        Move(m.PROJECT, "S"),
        Move(m.SHIFT, "VBP"),
        Move(m.PROJECT, "VP"),
        Move(m.SHIFT, "RB", ("AM-TMP",)),
        Move(m.PROJECT, "ADVP", ("AM-TMP",)),
        *[Move(m.ATTACH)] * 3,
    ]


@pytest.mark.parametrize(
    ("switch", "expected"),
    [
        ({"augmented_labels": False}, {"RB"}),
        ({"split_roles": []}, {"NP", "ADVP"}),
        ({"augmented_labels": False, "split_roles": []}, set()),
    ],
)
def test_each_kind_of_label_can_be_switched_off(switch, expected):
    moves = Grammar.induce([DOGS], Scheme(**switch)).derive(DOGS)
    assert {move.category for move in moves if move.roles} == expected


def test_modify_stands_for_the_outer_node_of_an_adjunction():
    tree = Tree(("NN", "IN"), (Phrase("NP", 0, 2), Phrase("NP", 0, 1), Phrase("PP", 1, 2)))
    moves = [move.move for move in derive(tree, use_modify=True)]
    assert moves == [m.SHIFT, m.PROJECT, m.SHIFT, m.PROJECT, m.MODIFY, m.ATTACH]


def test_history_and_features_of_known_states():
    grammar = Grammar.induce([DOGS], SCHEMES[0])
    states = m.replay(grammar.number(DOGS, grammar.derive(DOGS)), grammar.role_classes)
    inputs, _ = h.describe_derivation(states, grammar.role_classes, 2, False)
    history, features, words = np.split(inputs, [h.FEATURES, h.WORDS], axis=1)
    # Steps 2, 3, 4, 5 and 7 have NP, S, bark, VP and ADVP on top. Step 8 has VP again, 9 has S.
    assert history[8].tolist() == [5, 3, 4, 7, m.NO_STEP, 7]
    assert history[9].tolist() == [3, 0, 2, 8, 2, m.NO_STEP]
    assert [grammar.symbols.items[symbol][1] for symbol in features[8, :3]] == ["VP", "RB", "VBP"]
    assert features[[2, 7, 8], -2:].tolist() == [[1, 0], [0, 1], [0, 0]]
    assert words[8].tolist() == [3, 2, 4, 1]


def test_roles_are_unknown_where_a_sentence_covers_less_than_the_model():
    grammar = Grammar.induce([DOGS], SCHEMES[0])
    partial = replace(DOGS, coverage=Coverage.VERBS)
    moves = grammar.number(partial, grammar.derive(partial))
    assert set(moves[moves[:, 0] <= m.PROJECT, 2]) == {m.UNKNOWN_ROLES}
