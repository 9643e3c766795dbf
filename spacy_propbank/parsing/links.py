"""What the linker is asked about a sentence, and many such questions as one input."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Ints, starts
from . import candidates as c
from .lexicon import NO_ROLESET

N_SPAN_WORDS = 4


class Question(NamedTuple):
    """Some predicates of one parsed sentence, with their candidate senses and arguments."""

    predicates: Sequence[int]
    senses: list[list[int]]
    spans: Ints
    """[n_spans, 9], like `pairs` from `find_candidates`."""
    pairs: Ints


class Links(NamedTuple):
    """The linker's input: index arrays, in numpy or in torch. Words are rows of the encoder."""

    predicate_words: Any
    """[n_predicates]"""
    senses: Any
    """[n_predicates, most], padded with NO_ROLESET."""
    groups: Any
    """[n_predicates, most], each predicate's pairs, padded by repeating the first."""
    span_words: Any
    """[n_spans, 4]: the first word, the last, and the two where the first children meet."""
    symbols: Any
    """[n_spans], like the next."""
    parent_symbols: Any
    pair_predicates: Any
    """[n_pairs], like the next two."""
    pair_spans: Any
    pair_ancestors: Any
    paths: Any
    """[n_pairs, 4]"""

    @classmethod
    def of(cls, questions: Sequence[Question], first_rows: Ints) -> "Links":
        """`first_rows` say where each question's sentence starts among the encoder's rows."""
        predicates, all_senses, all_spans, all_pairs = zip(*questions, strict=True)
        n_predicates, n_spans, n_pairs = (
            list(map(len, each)) for each in (predicates, all_spans, all_pairs)
        )
        senses = [each for own in all_senses for each in own]
        most = max(1, *map(len, senses))
        spans, pairs = np.concatenate(all_spans).T, np.concatenate(all_pairs)
        first = spans[c.START] + 1
        words = [first, spans[c.END], np.maximum(spans[c.JOINT], first), spans[c.JOINT] + 1]
        first_spans = starts(n_spans).repeat(n_pairs)
        pair_predicates = pairs[:, c.PREDICATE] + starts(n_predicates).repeat(n_pairs)
        return cls(
            np.concatenate(predicates, dtype=np.int32) + 1 + first_rows.repeat(n_predicates),
            np.array([each + [NO_ROLESET] * (most - len(each)) for each in senses], np.int32),
            _groups(pair_predicates),
            np.stack(words, 1) + first_rows.repeat(n_spans)[:, None],
            spans[c.SYMBOL].copy(),
            spans[c.PARENT_SYMBOL].copy(),
            pair_predicates,
            pairs[:, c.SPAN] + first_spans,
            pairs[:, c.ANCESTOR] + first_spans,
            pairs[:, c.PATH :].copy(),
        )


def _groups(pair_predicates: Ints) -> Ints:
    counts = np.bincount(pair_predicates)[:, None]
    places = np.arange(counts.max())
    return (counts.cumsum(0) - counts + places * (places < counts)).astype(np.int32)
