"""The nodes that could be a predicate's arguments, and the path to each."""

import numpy as np

from ..arrays import Ints
from ..compiling import compiled
from ..derivation import oracle
from ..derivation.moves import ROOT_SYMBOL

# How many levels under one of the predicate's ancestors a candidate may lie.
DEPTH_BEFORE, DEPTH_AFTER = 5, 3
# These two keep a sentence's cost linear, however flat or deep its tree.
MAX_SIBLINGS, MAX_CANDIDATES = 24, 128

# The columns of a span: a node that is the highest over its words. JOINT is the word where
# its second child starts, so one of the two words there is often its head.
START, END, SYMBOL, PARENT_SYMBOL, PARENT, DEPTH, FOLLOWING, PRECEDING, JOINT = range(9)
# The columns of a pair. PATH is the first of four features, each a row of one table.
PREDICATE, SPAN, ANCESTOR, PATH = range(4)
_N_SHAPES, _N_DISTANCES, _N_CLIMBS, _N_ROUTES = 2 * 8 * 6 * 5, 2 * 12, 509, 1021
N_PATH_ROWS = _N_SHAPES + _N_DISTANCES + _N_CLIMBS + _N_ROUTES


@compiled(nogil=True)
def find_candidates(nodes: Ints, predicates: Ints) -> tuple[Ints, Ints]:
    """Pair each predicate with the spans near its ancestors.

    Returns the spans [n_spans, 9], and the pairs [n_pairs, 7] in the order of their predicates.
    """
    spans, leaves = _spans(nodes)
    pairs = np.empty((len(predicates) * min(MAX_CANDIDATES, len(spans)), 7), np.int32)
    count = 0
    for index, word in enumerate(predicates):
        count += _pair_up(spans, leaves[word], index, pairs[count:][:MAX_CANDIDATES])
    return spans, pairs[:count].copy()


@compiled()
def _spans(nodes: Ints) -> tuple[Ints, Ints]:
    """The root and the spans in pre-order, and the span of each word."""
    n_words = nodes[-1, oracle.END]
    spans, leaves = np.zeros((len(nodes) + 1, 9), np.int32), np.empty(n_words, np.int32)
    spans[0, END], spans[0, SYMBOL] = n_words, ROOT_SYMBOL
    last = 0
    for node in nodes:
        start, end = node[oracle.START], node[oracle.END]
        if last == 0 or start != spans[last, START] or end != spans[last, END]:
            parent, preceding = last, 0
            last += 1
            while spans[parent, END] <= start:
                parent, preceding = spans[parent, PARENT], parent
            if preceding:
                spans[preceding, FOLLOWING] = last
            span = spans[last]
            span[START], span[END], span[SYMBOL] = start, end, node[oracle.SYMBOL]
            span[PARENT], span[PARENT_SYMBOL] = parent, spans[parent, SYMBOL]
            span[DEPTH], span[PRECEDING] = spans[parent, DEPTH] + 1, preceding
            span[JOINT] = start
            if preceding and not spans[preceding, PRECEDING]:
                spans[parent, JOINT] = start
        leaves[start] = last
    return spans[: last + 1], leaves


@compiled()
def _pair_up(spans: Ints, leaf: int, predicate: int, pairs: Ints) -> int:
    """Fill `pairs` from the lowest ancestor up, and return how many there are."""
    word, count = spans[leaf, START], 0
    child, n_up, climb = leaf, 0, 1
    while child != 0 and count < len(pairs):
        ancestor = spans[child, PARENT]
        if n_up == 0 or spans[ancestor, SYMBOL] != spans[child, SYMBOL]:
            climb = _hash(climb, spans[ancestor, SYMBOL])
        for is_after in range(2):
            sibling, max_depth = child, DEPTH_AFTER if is_after else DEPTH_BEFORE
            for n_across in range(MAX_SIBLINGS):
                sibling = spans[sibling, FOLLOWING if is_after else PRECEDING]
                if sibling == 0:
                    break
                span = sibling
                while count < len(pairs):
                    n_down = spans[span, DEPTH] - spans[sibling, DEPTH]
                    gap = spans[span, START] - word if is_after else word + 1 - spans[span, END]
                    route = _hash(_hash(climb, is_after), spans[sibling, SYMBOL])
                    route = _hash(_hash(route, n_down), spans[span, SYMBOL])
                    shape = ((is_after * 8 + min(n_up, 7)) * 6 + n_down) * 5 + min(n_across, 4)
                    pair = pairs[count]
                    pair[PREDICATE], pair[SPAN], pair[ANCESTOR] = predicate, span, ancestor
                    pair[PATH] = shape
                    pair[PATH + 1] = _N_SHAPES + 12 * is_after + min(int(2 * np.log2(gap)), 11)
                    pair[PATH + 2] = _N_SHAPES + _N_DISTANCES + _hash(climb, is_after) % _N_CLIMBS
                    pair[PATH + 3] = N_PATH_ROWS - 1 - route % _N_ROUTES
                    count += 1
                    if n_down + 1 < max_depth and spans[span, END] - spans[span, START] > 1:
                        span += 1  # its first child
                        continue
                    while span != sibling and spans[span, FOLLOWING] == 0:
                        span = spans[span, PARENT]
                    if span == sibling:
                        break
                    span = spans[span, FOLLOWING]
        child, n_up = ancestor, n_up + 1
    if count == 0:  # a sentence of one word: the root stands in, and is never an argument
        pairs[0, :], pairs[0, PREDICATE], count = 0, predicate, 1
    return count


@compiled()
def _hash(seed: int, value: int) -> int:
    return (seed * 1_000_003 + value + 1) % 2_147_483_647
