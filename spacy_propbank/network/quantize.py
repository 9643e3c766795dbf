"""Matrices as small integers, for the packaged weights and for the fast path alike."""

import numpy as np

from ..arrays import Floats

_NIBBLE_PAIRS = np.stack(np.divmod(np.arange(256, dtype=np.float32), 16), 1) - np.float32(7.5)


def quantize(matrix: Floats) -> tuple[np.ndarray, Floats]:
    """int8 [n_rows, width] and a scale for each row. Their product gives the same again."""
    scales = _peaks(matrix) / np.float32(127)
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales


def quantize_to_nibbles(matrix: Floats) -> tuple[np.ndarray, Floats]:
    """Four bits a value: uint8 [n_rows, width / 2] and a scale for each row."""
    scales = _peaks(matrix) / np.float32(7.5)
    levels = np.rint(matrix / scales[:, None] + np.float32(7.5)).astype(np.uint8)
    return 16 * levels[:, ::2] + levels[:, 1::2], scales


def restore(integers: np.ndarray, scales: Floats, out: Floats) -> None:
    """Write the matrix that either function was given, as near as they keep it."""
    if integers.dtype == np.int8:
        np.multiply(integers, scales[:, None], out=out)
        return
    for start in range(0, len(out), 1024):  # all at once, the indices would outweigh the matrix
        rows = slice(start, start + 1024)
        out[rows] = (
            _NIBBLE_PAIRS.take(integers[rows], 0).reshape(-1, out.shape[1]) * scales[rows, None]
        )


def _peaks(matrix: Floats) -> Floats:
    return np.maximum(np.maximum(matrix.max(1), -matrix.min(1)), 1e-12)
