from contextlib import nullcontext
from dataclasses import replace
from unittest.mock import patch

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from strategies import seeded, sentences
from tiny import assert_frames_are_well_formed, random_network

from spacy_propbank.annotation import Coverage, Phrase, Sentence, Tree
from spacy_propbank.derivation import moves as m
from spacy_propbank.derivation.oracle import Move
from spacy_propbank.network.operations import UNKNOWN
from spacy_propbank.network.recurrence import Recurrence
from spacy_propbank.network.runtime import TorchRuntime, make_parser
from spacy_propbank.parsing.parser import Options
from spacy_propbank.parsing.search import beam_search
from spacy_propbank.training.lessons import make_lesson
from spacy_propbank.training.loss import JoinedLessons

HENDERSON = {"role_features": False, "wide_history": False, "modify": True, "min_chain_count": 2}


def search(network, sentence, width, branching=1000):
    runtime = TorchRuntime(network)
    words = runtime.read([sentence]).views
    words = words.reshape(len(words), network.ssn.n_words, -1)
    numbers = runtime.word_numbers(sentence)
    moves, cost = beam_search(runtime.search_weights, words, numbers, width, branching)
    grammar = network.grammar
    named = [
        Move(
            move, grammar.symbols.items[symbol][1] if symbol else "", grammar.role_sets.items[roles]
        )
        for move, symbol, roles in moves.tolist()
    ]
    return named, cost


@torch.no_grad()
def training_cost(network, sentence, moves):
    """The derivation's loss, or infinity if it has a tagged word that the network cannot emit."""
    lesson = make_lesson(network, replace(sentence, propositions=()), moves)
    lesson.predicates[:] = UNKNOWN
    n_emitted = (lesson.steps.targets[:, 3] != UNKNOWN).sum()
    if len(network.ssn.emissions) and n_emitted < len(sentence.words):
        return np.inf
    batch = JoinedLessons([lesson], network)
    return batch.loss(batch.logits(network, network.encoder(batch.prepared))).item() * batch.n_words


def all_derivations(grammar, n_words, moves=()):
    states = m.replay(np.array(moves, np.int32).reshape(-1, 3), grammar.role_classes)
    if m.is_final(states, len(moves), n_words):
        yield [Move(move, grammar.symbols.items[s][1] if s else "") for move, s, _ in moves]
    for move in range(m.N_MOVES):
        if m.is_legal(states, len(moves), move, n_words, 1, grammar.scheme.modify):
            symbols = [s for s, (by, _) in enumerate(grammar.symbols.items) if by == move] or [0]
            for symbol in symbols:
                yield from all_derivations(grammar, n_words, (*moves, (move, symbol, 0)))


@pytest.mark.parametrize("has_encoder", [True, False])
@pytest.mark.parametrize("switches", [{}, HENDERSON])
def test_search_scores_a_derivation_as_training_does(sample, tiny_bert, has_encoder, switches):
    network = random_network(sample, tiny_bert if has_encoder else None, **switches)
    for sentence in sample[:8]:
        moves, cost = search(network, sentence, width=4, branching=3)
        assert cost == pytest.approx(training_cost(network, sentence, moves), rel=1e-4)


@pytest.mark.parametrize("has_encoder", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_a_wide_beam_agrees_with_brute_force(tiny_bert, has_encoder, seed):
    tree = Tree(("A", "B"), (Phrase("X", 0, 2), Phrase("Y", 1, 2)))
    sentence = Sentence(("the", "dog"), (True, True), tree, (), Coverage.ALL)
    encoder = tiny_bert if has_encoder else None
    network = random_network([sentence], encoder, seed=seed, scale=0.2, modify=bool(seed))
    derivations = list(all_derivations(network.grammar, 2))
    costs = [training_cost(network, sentence, moves) for moves in derivations]
    moves, cost = search(network, sentence, width=1000)
    assert len(derivations) > 100
    assert moves == derivations[np.argmin(costs)]
    assert cost == pytest.approx(min(costs), rel=1e-4)


@pytest.fixture(scope="module")
def random_parsers(sample, tiny_bert):
    networks = [random_network(sample, tiny_bert), random_network(sample, None, **HENDERSON)]
    return [make_parser(network, int8=True) for network in networks]


@seeded
@given(sentence=sentences(max_words=14), width=st.sampled_from([1, 3]))
def test_any_weights_give_a_tree_and_well_formed_frames(random_parsers, sentence, width):
    for parser in random_parsers:
        (parsed,) = parser([sentence], Options(beam_width=width, predicates_given=True))
        parsed.check()
        assert parsed.words == sentence.words
        assert [p[0] for p in parsed.propositions] == [p[0] for p in sentence.propositions]
        assert_frames_are_well_formed(parsed)


def test_the_papers_model_parses_a_word_that_it_never_saw_in_a_tree(sample):
    bare = Sentence(("zzz", "zzz"), (True, True))
    (parsed,) = make_parser(random_network([*sample, bare]), int8=False)([bare], Options())
    assert len(parsed.tree.tags) == 2


def test_the_recurrence_has_the_right_gradient():
    torch.manual_seed(0)
    drive, recall, retain = (
        torch.randn(shape, dtype=torch.double, requires_grad=True)
        for shape in ((5, 6), (8, 6), (6, 4))
    )
    history = torch.tensor([[5, 5], [5, 5], [0, 5], [1, 1], [2, 0]])
    assert torch.autograd.gradcheck(Recurrence.apply, (drive, history, recall, retain, [2, 2, 1]))


@pytest.mark.parametrize("has_encoder", [True, False])
def test_training_keeps_every_tensor_on_the_networks_device(sample, tiny_bert, has_encoder):
    """torch's meta device refuses a tensor from another, as a GPU does."""
    network = random_network(sample, tiny_bert if has_encoder else None)
    lessons = [make_lesson(network, each, network.grammar.derive(each)) for each in sample[:4]]
    batch = JoinedLessons(lessons, network.to("meta"))
    with patch("torch.autocast", lambda *_, **__: nullcontext()):
        network.train().set_dropout(0.1)
        logits = batch.logits(network, network.encoder(batch.prepared))
    batch.loss(logits, [each.detach() for each in logits]).backward()
    assert network.ssn.recall.weight.grad.is_meta
