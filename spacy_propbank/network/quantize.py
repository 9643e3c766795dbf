"""Matrices as 8-bit integers, for the packaged weights and for the fast path alike."""

import numpy as np

from ..arrays import Floats


def quantize(matrix: Floats) -> tuple[np.ndarray, Floats]:
    """Integers [n_rows, width] and a scale for each row. Their product gives the same again."""
    scales = np.maximum(np.maximum(matrix.max(1), -matrix.min(1)), 1e-12) / np.float32(127)
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales
