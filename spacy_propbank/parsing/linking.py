"""From trees to propositions: the predicates, their rolesets and their arguments."""

from collections.abc import Iterator, Sequence
from math import tanh
from typing import NamedTuple

import numpy as np

from ..annotation import Proposition
from ..arrays import Floats, Ints
from ..grouping import group_by_size
from .candidates import find_candidates
from .constraints import Constraints
from .int8.kernels import softmax
from .lexicon import NO_ROLESET
from .links import Links, Question
from .runtime import Runtime

_MAX_PREDICATES = 48
"""A sentence with more is linked in several rounds, which bounds the memory."""
_PAIRS_A_BATCH_WORD = 3
"""A round has about this many candidates for each word that a batch may have."""


class Unlinked(NamedTuple):
    """A sentence that has its tree and its predicates."""

    words: Sequence[str]
    tags: Sequence[str]
    nodes: Ints
    rows: slice
    """Its place among the encoder's vectors."""
    margins: dict[int, float]
    """The predicates' words, in order, each with the log odds that it is one."""


def link(
    sentences: Sequence[Unlinked], vectors: Floats, runtime: Runtime, constraints: Constraints
) -> list[list[Proposition]]:
    found: list[list[Proposition]] = [[] for _ in sentences]
    asked = ((index, each) for index, own in enumerate(sentences) for each in _ask(own, runtime))
    n_pairs = _PAIRS_A_BATCH_WORD * runtime.batch_words
    for group in group_by_size(asked, n_pairs, lambda each: len(each[1].pairs)):
        indices, questions = zip(*group, strict=True)
        first, end = sentences[indices[0]].rows.start, sentences[indices[-1]].rows.stop
        first_rows = np.array([sentences[index].rows.start - first for index in indices], np.int32)
        links = Links.of(questions, first_rows)
        sense_logits, label_logits = runtime.link(vectors[first:end], links)
        spans = np.concatenate([question.spans for question in questions])
        frames = constraints.arguments(label_logits, spans, links.pair_predicates, links.pair_spans)
        rolesets = links.senses[np.arange(len(frames)), sense_logits.argmax(1)]
        odds = softmax(sense_logits).max(1) * (rolesets != NO_ROLESET)
        odds = np.interp(odds, *runtime.sense_curve).round(4)
        answers = zip(rolesets.tolist(), odds.tolist(), frames, strict=True)
        for index, question in group:
            sentence = sentences[index]
            for word, (roleset, chance, arguments) in zip(
                question.predicates, answers, strict=False
            ):
                name = runtime.lexicon.rolesets.items[roleset] or runtime.lexicon.guess_roleset(
                    sentence.words[word], sentence.tags[word]
                )
                score = round(0.5 + tanh(sentence.margins[word] / 2) / 2, 4)
                found[index].append(Proposition(word, name, arguments, score, chance))
    return found


def _ask(sentence: Unlinked, runtime: Runtime) -> Iterator[Question]:
    words = list(sentence.margins)
    for start in range(0, len(words), _MAX_PREDICATES):
        predicates = words[start : start + _MAX_PREDICATES]
        senses = [runtime.lexicon.senses(sentence.words, word) for word in predicates]
        candidates = find_candidates(sentence.nodes, np.array(predicates, np.int32))
        yield Question(predicates, senses, *candidates)
