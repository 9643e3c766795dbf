"""A gold sentence as the arrays that training needs, computed once."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ..annotation import Coverage, Proposition, Sentence
from ..arrays import Ints
from ..derivation import history as h
from ..derivation import moves as m
from ..derivation.grammar import Grammar
from ..derivation.oracle import Move, finished_nodes
from ..network.network import Network
from ..network.operations import UNKNOWN
from ..network.ssn import Steps
from ..parsing import candidates as c
from ..parsing.constraints import NO_LABEL
from ..parsing.lexicon import NO_ROLESET
from ..parsing.links import Question


class LinkLesson(NamedTuple):
    """The linker's question on known predicates, and the right answers."""

    question: Question
    senses: Ints
    """[n_predicates], as places in `question.senses`."""
    labels: Ints
    """[n_pairs]"""


class Lesson(NamedTuple):
    """Whatever the sentence's annotation leaves open is None, or UNKNOWN."""

    prepared: Any
    classes: Ints
    """[n_words + 2], like the next."""
    predicates: Ints
    steps: Steps | None
    links: LinkLesson | None
    teacher_vectors: np.ndarray | None = None
    """[n_words + 2, width] in float16, from which a teacher's heads can give any odds."""


def make_lesson(network: Network, sentence: Sentence, moves: Sequence[Move]) -> Lesson:
    """`moves` is the sentence's derivation, or empty if it has no tree."""
    prepared = network.encoder.prepare(sentence)
    grammar = network.grammar
    steps = nodes = None
    if moves:
        numbered = grammar.number(sentence, moves)
        states = m.replay(numbered, grammar.role_classes)
        inputs, legal = h.describe_derivation(
            states, grammar.role_classes, grammar.max_height, grammar.scheme.modify
        )
        legal[np.arange(len(legal)), numbered[:, 0]] = True
        steps = Steps(inputs, legal, _move_targets(network, numbered, prepared))
        nodes = finished_nodes(states)
    elif sentence.guessed_tree is not None:
        nodes = _guessed_nodes(grammar, replace(sentence, tree=sentence.guessed_tree))
    has_frames = network.linker is not None and sentence.propositions
    return Lesson(
        prepared,
        network.lexicon.word_classes(sentence.words),
        _predicate_targets(sentence, grammar.coverage),
        steps,
        _link_lesson(network, sentence, nodes) if has_frames else None,
    )


def _guessed_nodes(grammar: Grammar, guess: Sentence) -> Ints | None:
    """None if the tree has a tag or a category that no gold tree has."""
    moves = grammar.derive(guess)
    if not grammar.knows(moves):
        return None
    return finished_nodes(m.replay(grammar.number(guess, moves), grammar.role_classes))


def _move_targets(network: Network, moves: Ints, words: Any) -> Ints:
    targets = np.full((len(moves), 4), UNKNOWN, np.int32)
    targets[:, :3] = moves
    targets[moves[:, 0] >= m.ATTACH, 1:] = UNKNOWN
    targets[moves[:, 2] == m.UNKNOWN_ROLES, 2] = UNKNOWN
    if numbers := network.ssn.emission_numbers:
        shifts = np.flatnonzero(moves[:, 0] == m.SHIFT)
        tagged = np.column_stack([moves[shifts, 1:], words[1:-1]]).tolist()
        targets[shifts, 3] = [numbers.get(tuple(each), UNKNOWN) for each in tagged]
    return targets


def _predicate_targets(sentence: Sentence, wanted: Coverage) -> Ints:
    targets = np.full(len(sentence.words) + 2, UNKNOWN, np.int32)
    if sentence.coverage >= wanted:
        targets[1:-1] = 0
    else:
        targets[1:-1][list(map(sentence.covers, range(len(sentence.words))))] = 0
    targets[[proposition.predicate + 1 for proposition in sentence.propositions]] = 1
    return targets


def _link_lesson(network: Network, sentence: Sentence, nodes: Ints | None) -> LinkLesson:
    predicates = np.array([p.predicate for p in sentence.propositions], np.int32)
    if nodes is None:  # the sentence is one node, under which there is no candidate
        whole = np.array([[m.ROOT_SYMBOL, m.NO_ROLES, 0, len(sentence.words), False]], np.int32)
        spans, pairs = c.find_candidates(whole, np.zeros_like(predicates))
    else:
        spans, pairs = c.find_candidates(nodes, predicates)
    labels = np.full(len(pairs), UNKNOWN, np.int32)
    senses, answers = [], []
    for index, proposition in enumerate(sentence.propositions):
        senses.append(network.lexicon.senses(sentence.words, proposition.predicate))
        roleset = network.lexicon.rolesets.get(proposition.roleset, NO_ROLESET)
        if roleset not in (NO_ROLESET, *senses[-1]):
            senses[-1].append(roleset)
        answers.append(UNKNOWN if roleset == NO_ROLESET else senses[-1].index(roleset))
        if proposition.arguments is not None and nodes is not None:
            group = pairs[:, c.PREDICATE] == index
            labels[group] = _label_targets(network, proposition, spans[pairs[group, c.SPAN]])
    question = Question(predicates.tolist(), senses, spans, pairs)
    return LinkLesson(question, np.array(answers, np.int32), labels)


def _label_targets(network: Network, proposition: Proposition, candidates: Ints) -> Ints:
    """Where arguments may be missing, only a node that overlaps a given one is known to be none."""
    targets = np.full(len(candidates), UNKNOWN if proposition.is_partial else NO_LABEL, np.int32)
    bounds = list(map(tuple, candidates[:, [c.START, c.END]].tolist()))
    placed = [each for each in proposition.arguments or () if (each.start, each.end) in bounds]
    if proposition.is_partial:
        targets[[any(each.overlaps(*span) for each in placed) for span in bounds]] = NO_LABEL
    for label, start, end, _ in placed:
        targets[bounds.index((start, end))] = network.labels.get(label, UNKNOWN)
    return targets
