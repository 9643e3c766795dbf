"""Self-attention over windows that lie end to end, with no padding between them."""

import numpy as np

from ...arrays import Floats, Ints
from ...compiling import compiled
from ..arithmetic import TILE_COLUMNS, decay, larger, multiply


@compiled(nogil=True, fastmath=True, error_model="numpy")
def attend(projected: Floats, windows: Ints, head_width: int) -> Floats:
    """projected [n_rows, (query, key, value) * width], windows' bounds -> [n_rows, width]"""
    width = projected.shape[1] // 3
    mixed = np.empty((len(projected), width), np.float32)
    scale = np.float32(1 / np.sqrt(head_width))
    for window in range(len(windows) - 1):
        start, end = windows[window], windows[window + 1]
        length = end - start
        padded = (length + TILE_COLUMNS - 1) // TILE_COLUMNS * TILE_COLUMNS
        keys = np.zeros((head_width, padded), np.float32)
        scores = np.empty((length, padded), np.float32)
        for first in range(0, width, head_width):
            last = first + head_width
            for row in range(length):
                key = projected[start + row, width + first : width + last]
                for column in range(head_width):
                    keys[column, row] = scale * key[column]
            multiply(projected[start:end, first:last], keys[:, :], scores[:, :])
            _softmax(scores, length)
            values = projected[start:end, 2 * width + first : 2 * width + last]
            multiply(scores[:, :length], values, mixed[start:end, first:last])
    return mixed


@compiled(fastmath=True, error_model="numpy")
def _softmax(scores: Floats, length: int) -> None:
    """Over the first `length` columns of each row, in place."""
    n_rows, padded = scores.shape
    for row in range(n_rows):
        peak = scores[row, 0]
        for column in range(length, padded):
            scores[row, column] = peak
        for column in range(padded):
            peak = larger(peak, scores[row, column])
        for column in range(padded):
            scores[row, column] = peak - scores[row, column]
    flat = scores.ravel()
    for place in range(len(flat)):
        flat[place] = decay(flat[place])
    for row in range(n_rows):
        total = np.float32(0)
        for column in range(length):
            total += scores[row, column]
        factor = np.float32(1) / total
        for column in range(padded):
            scores[row, column] *= factor
