from dataclasses import replace

import numpy as np
import pytest
import torch
from tiny import random_network

from spacy_propbank.annotation import Coverage, Phrase, Proposition, Sentence, Tree
from spacy_propbank.annotation.sentences import is_verb
from spacy_propbank.derivation.grammar import Grammar, Scheme
from spacy_propbank.derivation.moves import replay
from spacy_propbank.derivation.oracle import finished_nodes
from spacy_propbank.network.operations import UNKNOWN
from spacy_propbank.parsing import candidates as c
from spacy_propbank.parsing.constraints import Constraints
from spacy_propbank.parsing.lexicon import Lexicon
from spacy_propbank.training.calibration import calibrate, fit_sense_curve
from spacy_propbank.training.trainer import Trainer


def candidates(n_words, phrases, predicate):
    tree = Tree(("W",) * n_words, tuple(Phrase("X", *bounds) for bounds in phrases))
    sentence = Sentence(("w",) * n_words, (True,) * n_words, tree)
    grammar = Grammar.induce([sentence], Scheme())
    states = replay(grammar.number(sentence, grammar.derive(sentence)), grammar.role_classes)
    spans, pairs = c.find_candidates(finished_nodes(states), np.array([predicate], np.int32))
    return spans, pairs, [tuple(bounds) for bounds in spans[pairs[:, c.SPAN], :2].tolist()]


def test_candidates_lie_near_the_ancestors_and_outside_the_predicate():
    # (0 (1 (2 (3 (4 (5 6))))))
    *_, bounds = candidates(7, [(start, 7) for start in range(6)], predicate=1)
    assert sorted(bounds) == [(0, 1), (2, 3), (2, 7), (3, 4), (3, 7), (4, 7)]


@pytest.mark.parametrize("excess", [-1, 0, 1])
def test_candidates_are_limited(excess):
    n_siblings, n_ancestors = c.MAX_SIBLINGS + excess, c.MAX_CANDIDATES + excess
    flat = candidates(n_siblings + 1, [(0, n_siblings + 1)], 0)[2]
    assert len(flat) == min(n_siblings, c.MAX_SIBLINGS)
    deep = candidates(
        n_ancestors + 1, [(i, n_ancestors + 1) for i in range(n_ancestors)], n_ancestors
    )
    assert len(deep[2]) == min(n_ancestors, c.MAX_CANDIDATES)


@pytest.mark.parametrize(
    ("odds", "expected"),
    [
        ({(1, 3): {"A1": 0.9}, (1, 2): {"A0": 0.8}}, [("A1", 1, 3)]),
        ({(1, 2): {"A1": 0.9}, (3, 4): {"A1": 0.55, "A0": 0.44}}, [("A1", 1, 2), ("A0", 3, 4)]),
        ({(1, 2): {"AM-TMP": 0.9}, (3, 4): {"AM-TMP": 0.9}}, [("AM-TMP", 1, 2), ("AM-TMP", 3, 4)]),
        ({(1, 2): {"C-A1": 0.9}}, [("A1", 1, 2)]),
        ({(1, 2): {"C-A1": 0.9}, (3, 4): {"A1": 0.9}}, [("A1", 1, 2), ("C-A1", 3, 4)]),
        ({(1, 2): {"A0": 0.2}}, []),
    ],
)
def test_decoding_respects_the_constraints(odds, expected):
    labels = ["", "A0", "A1", "C-A1", "AM-TMP"]
    spans, pairs, bounds = candidates(4, [(0, 4), (1, 3)], 0)
    rows = [[odds.get(each, {}).get(label, 1e-9) for label in labels[1:]] for each in bounds]
    logits = np.log([[1 - sum(row), *row] for row in rows]).astype(np.float32)
    (arguments,) = Constraints(labels).arguments(logits, spans, *pairs.T[[c.PREDICATE, c.SPAN]])
    assert [argument[:3] for argument in arguments] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Gives it", ["give.01"]),
        ("gave it up", ["give.01", "give_up.07"]),
        ("resold", ["resell.01"]),
        ("realising", ["realize.01"]),
        ("realization", ["realize.01"]),
        ("gave:--", ["give.01"]),
        ("make", []),
    ],
)
def test_a_word_has_the_senses_of_its_lemma(text, expected):
    lexicon = Lexicon()
    for name in ("give.01", "give_up.07", "resell.01"):
        lexicon.add_roleset(name)
    lexicon.add_roleset("realize.01", [("realization", "n"), ("make_realization", "l")])
    assert [lexicon.rolesets.items[sense] for sense in lexicon.senses(text.split(), 0)] == expected


@pytest.mark.parametrize(
    ("word", "tag", "roleset"),
    [
        ("vlogged", "VBD", "vlog.01"),
        ("Zorbifies", "VBZ", "zorbify.01"),
        ("frobnicating", "VBG", "frobnicate.01"),
        ("outswam", "VBD", "outswim.01"),
    ],
)
def test_an_unseen_predicate_gets_its_lemmas_first_sense(nlp, word, tag, roleset):
    assert (
        nlp.get_pipe("propbank_parser").shim.parser.runtime.lexicon.guess_roleset(word, tag)
        == roleset
    )


def test_what_is_unknown_adds_no_loss(sample, tiny_bert):
    network = random_network(sample, tiny_bert)
    trainer, full = Trainer(network, 1.0), sample[0]

    def learners(sentence):
        network.zero_grad()
        trainer.loss(trainer.study([sentence]), 0.0).backward()
        parts = {"moves": network.ssn.move, "roles": network.ssn.roles}
        parts |= {"predicates": network.linker.predicate_output, "labels": network.linker.label}
        gradients = {name: part.weight.grad for name, part in parts.items()}
        return {name for name, grad in gradients.items() if grad is not None and torch.any(grad)}

    sense_only = tuple(each._replace(arguments=None) for each in full.propositions)
    assert learners(full) == {"moves", "roles", "predicates", "labels"}
    assert learners(replace(full, propositions=(), coverage=Coverage.NONE)) == {"moves"}
    assert learners(Sentence(full.words, full.spaces, None, sense_only)) == {"predicates"}
    (lesson,) = trainer.study([replace(full, propositions=(), coverage=Coverage.VERBS)])
    assert (lesson.predicates[1:-1] != UNKNOWN).tolist() == list(map(is_verb, full.tree.tags))


def test_calibration_lowers_the_loss_of_an_overconfident_linker(sample, tiny_bert):
    network = random_network(sample, tiny_bert, scale=1.0)
    trainer = Trainer(network, 1.0)
    studies = trainer.study(sample)
    before = trainer.loss(studies, 0.0)
    calibrate(network, sample[:50])
    assert trainer.loss(studies, 0.0) == before
    calibrate(network, sample * 2)
    assert trainer.loss(studies, 0.0) < before


def test_the_sense_curve_says_how_often_such_odds_were_right():
    def sentence(roleset, odds=None):
        return Sentence(("go",), (True,), None, (Proposition(0, roleset, (), 1.0, odds),))

    parsed = [sentence("go.02", 0.0)] * 8 + [sentence(f"go.0{n % 2}", 0.95) for n in range(98)]
    assert fit_sense_curve([sentence("go.01")] * 106, parsed) == [[0, 0.95], [0.1, 0.5]]
