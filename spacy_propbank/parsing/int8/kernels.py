"""The operations between the products. `network.operations` says what each one computes."""

import numpy as np

from ...arrays import MASKED, Floats, Ints
from ...compiling import compiled
from ..arithmetic import larger
from ..quantize import Packed

_kernel = compiled(nogil=True, fastmath=True, error_model="numpy")

# erf(x) = 1 - (1 + a1 x + ... + a6 x^6) ^ -16, to 3e-7 (Abramowitz and Stegun, 7.1.28).
_A1, _A2, _A3, _A4, _A5, _A6 = np.array(
    [0.0705230784, 0.0422820123, 0.0092705272, 0.0001520143, 0.0002765672, 0.0000430638], np.float32
)


def take(table: np.ndarray | Packed, rows: Ints) -> np.ndarray:
    return table.take(rows) if isinstance(table, Packed) else table.take(rows, 0)


def add_taken(total: Floats, table: Floats, rows: Ints) -> Floats:
    flat = total.reshape(-1, table.shape[1])
    return _add_rows(flat, table, rows.reshape(len(flat), -1)).reshape(total.shape)


def take_bag(table: Floats, rows: Ints) -> Floats:
    padded = table.copy()
    padded[0] = 0
    return add_taken(np.zeros((*rows.shape[:-1], table.shape[1]), np.float32), padded, rows)


def take_by_slot(table: Floats, rows: Ints, n_slots: int) -> Floats:
    parts = table.reshape(len(table) * n_slots, -1)
    places = (rows * n_slots + np.arange(n_slots)).astype(np.int32)
    return add_taken(np.zeros((len(rows), parts.shape[1]), np.float32), parts, places)


def score_choices(query: Floats, vectors: Floats, choices: Ints) -> Floats:
    logits = (vectors * query[:, None]).sum(2)
    logits[:, 1:][choices[:, 1:] == 0] = MASKED
    return logits


def mix_choices(logits: Floats, vectors: Floats) -> Floats:
    return (vectors * softmax(logits)[:, :, None]).sum(1)


def softmax(logits: Floats) -> Floats:
    """Sums in order, so that no amount of padding changes the last bit."""
    odds = np.exp(logits - logits.max(1, keepdims=True))
    return odds / odds.cumsum(1)[:, -1:]


@_kernel
def _add_rows(totals: Floats, table: Floats, rows: Ints) -> Floats:
    result = np.empty(totals.shape, np.float32)
    for index in range(len(rows)):
        row = rows[index, 0]
        for column in range(totals.shape[1]):
            result[index, column] = totals[index, column] + table[row, column]
        for place in range(1, rows.shape[1]):
            row = rows[index, place]
            for column in range(totals.shape[1]):
                result[index, column] += table[row, column]
    return result


@_kernel
def multiply_taken(table: Floats, rows: Ints, other_table: Floats, other_rows: Ints) -> Floats:
    result = np.empty((len(rows), table.shape[1]), np.float32)
    for index in range(len(rows)):
        row, other = rows[index], other_rows[index]
        for column in range(table.shape[1]):
            result[index, column] = table[row, column] * other_table[other, column]
    return result


@_kernel
def take_max(table: Floats, rows: Ints) -> Floats:
    result = np.empty((len(rows), table.shape[1]), np.float32)
    for index in range(len(rows)):
        first = rows[index, 0]
        for column in range(table.shape[1]):
            result[index, column] = table[first, column]
        for place in range(1, rows.shape[1]):
            row = rows[index, place]
            if row != first:  # which pads the group
                for column in range(table.shape[1]):
                    result[index, column] = larger(result[index, column], table[row, column])
    return result


@_kernel
def add_and_normalize(
    hidden: Floats, update: Floats, weight: Floats, bias: Floats, epsilon: float
) -> Floats:
    n_rows, width = hidden.shape
    result, total = np.empty((n_rows, width), np.float32), np.empty(width, np.float32)
    for row in range(n_rows):
        mean = variance = np.float32(0)
        for column in range(width):
            total[column] = value = hidden[row, column] + update[row, column]
            mean += value
        mean /= np.float32(width)
        for column in range(width):
            variance += (total[column] - mean) * (total[column] - mean)
        factor = np.float32(1 / np.sqrt(variance / width + epsilon))
        for column in range(width):
            result[row, column] = (total[column] - mean) * factor * weight[column] + bias[column]
    return result


@_kernel
def relu(values: Floats) -> Floats:
    result = np.empty(values.shape, np.float32)
    for row in range(values.shape[0]):
        for column in range(values.shape[1]):
            result[row, column] = larger(values[row, column], 0)
    return result


@_kernel
def gelu(values: Floats) -> Floats:
    result = np.empty(values.shape, np.float32)
    half, most = np.float32(0.5), np.float32(4)
    for row in range(values.shape[0]):
        for column in range(values.shape[1]):
            value = values[row, column]
            x = abs(value) * np.float32(0.5**0.5)
            x = x if x < most else most
            power = np.float32(1) + x * (
                _A1 + x * (_A2 + x * (_A3 + x * (_A4 + x * (_A5 + x * _A6))))
            )
            for _ in range(4):
                power *= power
            result[row, column] = half * (value + abs(value) - abs(value) / power)
    return result
