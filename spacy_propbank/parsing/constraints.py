"""From the scores of pairs to frames that are well formed."""

from collections.abc import Sequence

import numpy as np

from ..annotation import RoleSpan
from ..annotation.roles import NUMBERED, PARTICLE
from ..arrays import Floats, Ints
from ..compiling import compiled
from . import candidates as c
from .arithmetic import larger

NO_LABEL = 0
MIN_PROBABILITY = 0.3
"""A label less likely than this costs more in precision than it gains in recall."""


class Constraints:
    """No two arguments overlap, no numbered role repeats, and a C-X has an X before it."""

    def __init__(self, labels: Sequence[str]) -> None:
        self._labels = labels
        self._is_unique = np.array([label in NUMBERED for label in labels])

    def arguments(
        self, logits: Floats, spans: Ints, pair_predicates: Ints, pair_spans: Ints
    ) -> list[tuple[RoleSpan, ...]]:
        """The arguments of each predicate, in text order."""
        frames: list[list[RoleSpan]] = [[] for _ in range(pair_predicates[-1] + 1)]
        chosen = _choose(logits, spans, pair_predicates, pair_spans, self._is_unique)
        for predicate, start, end, label, score in chosen:
            frames[predicate].append(RoleSpan(self._labels[label], start, end, round(score, 4)))
        return [_order_continuations(frame) for frame in frames]


@compiled(nogil=True)
def _choose(
    logits: Floats, spans: Ints, pair_predicates: Ints, pair_spans: Ints, is_unique: np.ndarray
) -> list[tuple[int, int, int, int, float]]:
    """Take labels from the likeliest down, while they fit with those already taken."""
    offers = [(0, 0.0, 0, 0)][:0]
    for pair in range(len(logits)):
        row = logits[pair]
        peak = row[NO_LABEL]
        best_label = np.float32(-np.inf)
        for label in range(NO_LABEL + 1, len(row)):
            best_label = larger(best_label, row[label])
        if best_label - peak < np.log(MIN_PROBABILITY) or spans[pair_spans[pair], c.DEPTH] == 0:
            continue
        peak = max(peak, best_label)
        total = 0.0
        for logit in row:
            total += np.exp(logit - peak)
        for label in range(NO_LABEL + 1, len(row)):
            probability = np.exp(row[label] - peak) / total
            if probability >= MIN_PROBABILITY:
                _insert(offers, (np.int64(pair_predicates[pair]), -probability, pair, label))
    taken = [(0, 0, 0, 0, 0.0)][:0]
    for predicate, negated, pair, label in offers:
        span = spans[pair_spans[pair]]
        start, end = np.int64(span[c.START]), np.int64(span[c.END])
        index, fits = len(taken) - 1, True
        while fits and index >= 0 and taken[index][0] == predicate:
            _, other_start, other_end, other_label, _ = taken[index]
            overlaps = start < other_end and other_start < end
            fits = not overlaps and not (label == other_label and is_unique[label])
            index -= 1
        if fits:
            _insert(taken, (predicate, start, end, label, -negated))
    return taken


@compiled()
def _insert(items: list, item: tuple) -> None:
    """Keep a list sorted. Items come by predicate, so none moves far."""
    place = len(items)
    while place and item < items[place - 1]:
        place -= 1
    items.insert(place, item)


def _order_continuations(arguments: list[RoleSpan]) -> tuple[RoleSpan, ...]:
    """Make a leading C-X the X of its frame, and a later X of the same role its continuation."""
    for index, argument in enumerate(arguments):
        if argument.label.startswith("C-") and argument.label != PARTICLE:
            role = argument.label[2:]
            labels = [other.label for other in arguments]
            if role not in labels[:index]:
                arguments[index] = argument._replace(label=role)
                if role in labels:
                    later = labels.index(role)
                    arguments[later] = arguments[later]._replace(label=argument.label)
    return tuple(arguments)
