"""Greedy and beam search for a sentence's derivation. Neither holds Python's lock."""

import heapq
from typing import Any

import numpy as np

from ..arrays import Floats, Ints
from ..compiling import borrow, compiled
from ..derivation import moves as m
from .cell import (
    SearchWeights,
    costs,
    hidden_vector,
    legal_moves,
    logits,
    members,
    new_recollections,
)

STATES_A_BEAM_SLOT = 16
"""Between two words, the beam visits about this many states for each derivation that it keeps."""

# A move not yet made: the derivation's cost after it, the state it leaves, move, symbol, roles.
Option = tuple[float, int, int, int, int]


@compiled(nogil=True)
def greedy_search(weights: SearchWeights, words: Floats) -> Ints:
    """The states reached by taking the likeliest type of move, then symbol, then roles."""
    weights, n_words = borrow(weights), len(words) - 2
    max_steps = 2 * n_words * (weights.max_height + 1) + 1
    states = np.empty((max_steps, m.N_COLUMNS), np.int32)
    memory = np.empty((max_steps, weights.retain.shape[1]), np.float32)
    recollections = new_recollections(weights)
    step = 0
    m.advance(states, step, m.NO_STEP, m.BEGIN, 0, 0, weights.role_classes)
    while not m.is_final(states, step, n_words):
        hidden = hidden_vector(weights, words, states, memory, recollections, step)
        moves = legal_moves(weights, states, step, n_words)
        move = _best(weights.move, weights.move_bias, moves, hidden)
        symbol = roles = 0
        if move in (m.SHIFT, m.PROJECT):
            symbols = members(weights.move_symbols, move)
            symbol = _best(weights.symbol, weights.symbol_bias, symbols, hidden)
            labels = members(weights.symbol_labels, symbol)
            roles = weights.labels[_best(weights.roles, weights.label_bias, labels, hidden), 1]
        m.advance(states, step + 1, step, move, symbol, roles, weights.role_classes)
        step += 1
    return states[: step + 1]


@compiled()
def _best(matrix: Floats, bias: Floats, choices: Ints, hidden: Floats) -> int:
    return choices[0 if len(choices) == 1 else np.argmax(logits(matrix, bias, choices, hidden))]


@compiled(nogil=True)
def beam_search(
    weights: SearchWeights, words: Floats, word_numbers: Ints, width: int, branching: int
) -> tuple[Ints, float]:
    """The best derivation found [n_moves, (move, symbol, roles)], and its negative log probability.

    After each word the best `width` derivations are kept. Between words the cheapest derivation
    goes first, by its `branching` best moves, until none that is left can enter the beam.

    word_numbers: [n_words + 2] for a network that predicts words, and empty otherwise.
    """
    weights, n_words = borrow(weights), len(words) - 2
    states = np.empty((64, m.N_COLUMNS), np.int32)
    memory = np.empty((64, weights.retain.shape[1]), np.float32)
    recollections = new_recollections(weights)
    step = -1
    queue = [(0.0, m.NO_STEP, m.BEGIN, 0, 0)]
    for position in range(n_words + 1):
        word = word_numbers[position + 1] if len(word_numbers) else -1
        beam = queue[:0]  # a heap with its costs negated, so that the worst is on top
        limit, last_step = np.inf, step + width * STATES_A_BEAM_SLOT
        while queue and queue[0][0] < limit and not (beam and step >= last_step):
            cost, previous, move, symbol, roles = heapq.heappop(queue)
            step += 1
            if step == len(states):
                states, memory = _doubled(states), _doubled(memory)
            m.advance(states, step, previous, move, symbol, roles, weights.role_classes)
            if m.is_final(states, step, n_words):
                return _moves_to(states, step), cost
            hidden = hidden_vector(weights, words, states, memory, recollections, step)
            options = _options(weights, states, step, n_words, word, hidden, cost, limit)
            if step >= last_step:
                queue.clear()  # out of time, with no shift yet: follow this derivation alone
            n_branches = 0
            while options and options[0][0] < limit:
                option = heapq.heappop(options)
                if option[2] == m.SHIFT:
                    heapq.heappush(beam, _negated(option))
                    if len(beam) > width:
                        heapq.heappop(beam)
                    if len(beam) == width:
                        limit = -beam[0][0]
                elif n_branches < branching:
                    heapq.heappush(queue, option)
                    n_branches += 1
        queue.clear()
        for option in beam:
            heapq.heappush(queue, _negated(option))
    raise ValueError("The network's scores are not finite.")


@compiled()
def _options(
    weights: SearchWeights,
    states: Ints,
    step: int,
    n_words: int,
    word: int,
    hidden: Floats,
    cost: float,
    limit: float,
) -> list[Option]:
    """A heap of the moves from a state that keep its derivation's cost under `limit`."""
    options = [(cost, step, 0, 0, 0)][:0]
    moves = legal_moves(weights, states, step, n_words)
    move_costs = costs(weights.move, weights.move_bias, moves, hidden)
    for move_index in range(len(moves)):
        move, move_cost = _widened(moves[move_index]), cost + move_costs[move_index]
        if move_cost >= limit:
            continue
        if move in (m.ATTACH, m.MODIFY):
            heapq.heappush(options, (move_cost, step, move, 0, 0))
            continue
        symbols = members(weights.move_symbols, move)
        symbol_costs = costs(weights.symbol, weights.symbol_bias, symbols, hidden)
        predicts_word = move == m.SHIFT and word >= 0
        for symbol_index in range(len(symbols)):
            symbol = _widened(symbols[symbol_index])
            symbol_cost = move_cost + symbol_costs[symbol_index]
            if symbol_cost >= limit or (predicts_word and not _can_tag(weights, symbol, word)):
                continue
            labels = members(weights.symbol_labels, symbol)
            label_costs = costs(weights.roles, weights.label_bias, labels, hidden)
            for index, label in enumerate(labels):
                total = symbol_cost + label_costs[index]
                if predicts_word and total < limit:
                    total += _word_cost(weights, label, word, hidden)
                if total < limit:
                    roles = _widened(weights.labels[label, 1])
                    heapq.heappush(options, (total, step, move, symbol, roles))
    return options


@compiled()
def _can_tag(weights: SearchWeights, symbol: int, word: int) -> bool:
    for emission in members(weights.word_emissions, word):
        if weights.labels[weights.emission_labels[emission], 0] == symbol:
            return True
    return False


@compiled()
def _word_cost(weights: SearchWeights, label: int, word: int, hidden: Floats) -> float:
    for emission in members(weights.word_emissions, word):
        if weights.emission_labels[emission] == label:
            rivals = members(weights.label_emissions, label)
            rival_costs = costs(weights.emission, weights.emission_bias, rivals, hidden)
            return rival_costs[np.searchsorted(rivals, emission)]
    return np.inf


@compiled()
def _widened(number: int) -> Any:
    """Numba wants one type for all the options in a heap."""
    return np.int64(number)


@compiled()
def _negated(option: Option) -> Option:
    cost, previous, move, symbol, roles = option
    return -cost, previous, move, symbol, roles


@compiled()
def _doubled(rows: np.ndarray) -> np.ndarray:
    larger = np.empty((2 * len(rows), rows.shape[1]), rows.dtype)
    for row in range(len(rows)):
        for column in range(rows.shape[1]):
            larger[row, column] = rows[row, column]
    return larger


@compiled()
def _moves_to(states: Ints, last: int) -> Ints:
    n_moves, step = 0, last
    while states[step, m.MOVE] != m.BEGIN:
        n_moves, step = n_moves + 1, states[step, m.PREVIOUS]
    moves = np.zeros((n_moves, 3), np.int32)
    for index in range(n_moves - 1, -1, -1):
        moves[index, 0] = states[last, m.MOVE]
        if moves[index, 0] in (m.SHIFT, m.PROJECT):
            moves[index, 1], moves[index, 2] = states[last, m.SYMBOL], states[last, m.ROLES]
        last = states[last, m.PREVIOUS]
    return moves
