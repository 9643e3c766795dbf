"""One step of the SSN, compiled for the search. `network.ssn.SSN` is its twin in training."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..compiling import compiled
from ..derivation import history as h
from ..derivation import moves as m
from .arithmetic import decay, larger, multiply_vector

_N_KEPT = 8
"""How many products of earlier steps each member of D keeps."""

# Sums may be reordered, so that they vectorize. Infinity keeps its meaning.
_kernel = compiled(fastmath={"reassoc", "contract", "nsz", "arcp"}, error_model="numpy")


class SearchWeights(NamedTuple):
    features: Floats
    feature_offsets: Ints
    recall: Floats
    retain: Floats
    move: Floats
    move_bias: Floats
    symbol: Floats
    symbol_bias: Floats
    move_symbols: Ints
    roles: Floats
    label_bias: Floats
    labels: Ints
    symbol_labels: Ints
    emission: Floats
    emission_bias: Floats
    emission_labels: Ints
    label_emissions: Ints
    word_emissions: Ints
    role_classes: Ints
    max_height: int
    use_modify: bool


@_kernel
def members(groups: Ints, key: int) -> Ints:
    """One group, from an array that starts with the groups' bounds and goes on with members."""
    return groups[groups[key] : groups[key + 1]]


@_kernel
def new_recollections(weights: SearchWeights) -> tuple[Ints, Floats]:
    """What recent steps add to a hidden vector as each member of D, and which steps those are.

    A node stays in D for several steps, so this saves most of the SSN's arithmetic.
    """
    n_history, _, width = weights.recall.shape
    steps = np.full((n_history, _N_KEPT), m.NO_STEP, np.int32)
    return steps, np.empty((n_history, _N_KEPT, width), np.float32)


@_kernel
def hidden_vector(
    weights: SearchWeights,
    words: Floats,
    states: Ints,
    memory: Floats,
    recollections: tuple[Ints, Floats],
    step: int,
) -> Floats:
    """The step's hidden vector. Writes `memory[step]`, which later steps see of it.

    words: [n_words + 2, n_slots, hidden_width], the output of `SSN.read_words`.
    """
    inputs = np.empty(h.N_INPUTS, np.int32)
    h.describe(states, step, weights.role_classes, inputs)
    hidden = np.zeros(words.shape[2], np.float32)
    for slot in range(words.shape[1]):
        _add(hidden, words[inputs[h.WORDS + slot], slot])
    for slot, offset in enumerate(weights.feature_offsets):
        _add(hidden, weights.features[offset + inputs[h.FEATURES + slot]])
    kept_steps, kept = recollections
    for slot in range(len(weights.recall)):
        earlier = inputs[h.HISTORY + slot]
        if earlier != m.NO_STEP:
            place = earlier % _N_KEPT
            if kept_steps[slot, place] != earlier:
                kept_steps[slot, place] = earlier
                multiply_vector(memory[earlier], weights.recall[slot], kept[slot, place])
            _add(hidden, kept[slot, place])
    for unit in range(len(hidden)):
        hidden[unit] = larger(hidden[unit], 0)
    retained = memory[step]
    multiply_vector(hidden, weights.retain, retained)
    for unit in range(len(retained)):
        odds = decay(np.float32(2) * abs(retained[unit]))
        tanh = (np.float32(1) - odds) / (np.float32(1) + odds)
        retained[unit] = tanh if retained[unit] > 0 else -tanh
    return hidden


@_kernel
def legal_moves(weights: SearchWeights, states: Ints, step: int, n_words: int) -> Ints:
    moves = np.empty(m.N_MOVES, np.int32)
    n_legal = 0
    for move in range(m.N_MOVES):
        if m.is_legal(states, step, move, n_words, weights.max_height, weights.use_modify):
            moves[n_legal] = move
            n_legal += 1
    return moves[:n_legal]


@_kernel
def logits(matrix: Floats, bias: Floats, choices: Ints, hidden: Floats) -> Floats:
    result = np.empty(len(choices), np.float32)
    for index, choice in enumerate(choices):
        result[index] = bias[choice] + _dot(matrix, choice, hidden)
    return result


@_kernel
def costs(matrix: Floats, bias: Floats, choices: Ints, hidden: Floats) -> Floats:
    """The negative log probability of each choice."""
    result = logits(matrix, bias, choices, hidden)
    peak, total = np.float32(-np.inf), np.float32(0)
    for logit in result:
        peak = max(peak, logit)
    for logit in result:
        total += np.exp(logit - peak)
    for index in range(len(result)):
        result[index] = peak + np.log(total) - result[index]
    return result


@_kernel
def _dot(matrix: Floats, row: int, vector: Floats) -> np.float32:
    total = np.float32(0)
    for column in range(len(vector)):
        total += matrix[row, column] * vector[column]
    return total


@_kernel
def _add(total: Floats, vector: Floats) -> None:
    for column in range(len(total)):
        total[column] += vector[column]
