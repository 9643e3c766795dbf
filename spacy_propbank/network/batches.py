"""Many sentences' arrays as one set, with every index moved to its place in the batch."""

from collections.abc import Sequence

import numpy as np

from ..derivation import history as h
from ..derivation.moves import NO_STEP
from .linker.lexicon import NO_ROLESET
from .linker.model import Links
from .ssn.model import Steps


def starts(lengths: Sequence[int]) -> np.ndarray:
    """Where each of several arrays starts once they are joined."""
    return np.cumsum([0, *lengths[:-1]], dtype=np.int32)


def join_steps(parts: Sequence[Steps], first_rows: np.ndarray) -> tuple[Steps, list[int]]:
    """The steps sorted by level, as `Recurrence` wants them, and the size of each level."""
    lengths = [len(part.inputs) for part in parts]
    inputs, legal, targets = (np.concatenate(arrays) for arrays in zip(*parts, strict=True))
    first_steps = np.repeat(starts(lengths), lengths)
    levels = np.arange(len(inputs)) - first_steps
    order = np.argsort(levels, kind="stable")
    places = np.empty_like(order)
    places[order] = np.arange(len(order))
    history = inputs[:, h.HISTORY : h.FEATURES]
    history[:] = np.where(history == NO_STEP, len(inputs), places[history + first_steps[:, None]])
    inputs[:, h.WORDS :] += np.repeat(first_rows, lengths)[:, None]
    return Steps(inputs[order], legal[order], targets[order]), np.bincount(levels).tolist()


def join_links(parts: Sequence[Links], first_rows: np.ndarray) -> Links:
    each = Links(*zip(*parts, strict=True))
    first_predicates, first_spans, first_pairs = (
        starts(list(map(len, arrays)))
        for arrays in (each.predicate_words, each.symbols, each.pair_spans)
    )
    groups = _join_rows(each.groups, -1)
    groups = np.where(groups < 0, groups[:, :1], groups)
    return Links(
        predicate_words=_join(each.predicate_words, first_rows),
        senses=_join_rows(each.senses, NO_ROLESET),
        groups=groups + np.repeat(first_pairs, list(map(len, each.groups)))[:, None],
        span_words=_join(each.span_words, first_rows[:, None]),
        symbols=np.concatenate(each.symbols),
        parent_symbols=np.concatenate(each.parent_symbols),
        pair_predicates=_join(each.pair_predicates, first_predicates),
        pair_spans=_join(each.pair_spans, first_spans),
        pair_ancestors=_join(each.pair_ancestors, first_spans),
        paths=np.concatenate(each.paths),
    )


def _join(arrays: Sequence[np.ndarray], offsets: np.ndarray) -> np.ndarray:
    return np.concatenate(arrays) + np.repeat(offsets, list(map(len, arrays)), axis=0)


def _join_rows(arrays: Sequence[np.ndarray], padding: int) -> np.ndarray:
    widths = np.repeat([array.shape[1] for array in arrays], list(map(len, arrays)))
    joined = np.full((len(widths), widths.max()), padding, np.int32)
    joined[np.arange(widths.max()) < widths[:, None]] = np.concatenate(arrays, axis=None)
    return joined
