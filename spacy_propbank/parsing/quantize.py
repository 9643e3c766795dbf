"""Matrices as small integers, for the packaged weights and for the fast path alike."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints

_NIBBLE_PAIRS = np.stack(np.divmod(np.arange(256, dtype=np.float32), 16), 1) - np.float32(7.5)


class Packed(NamedTuple):
    """A matrix [n_rows, width] as integers, with a scale for each row."""

    integers: np.ndarray
    """int8 [n_rows, width] or, at four bits a value, uint8 [n_rows, width / 2]."""
    scales: Floats

    @property
    def has_nibbles(self) -> bool:
        return self.integers.dtype == np.uint8

    def take(self, rows: Ints | slice) -> Floats:
        """Those rows of the matrix, as near as the integers keep them."""
        integers = self.integers[rows]
        if self.has_nibbles:
            integers = _NIBBLE_PAIRS.take(integers, 0).reshape(len(integers), -1)
        return integers * self.scales[rows, None]

    def restore(self) -> Floats:
        # All at once, the indices of nibbles would outweigh the matrix.
        starts = range(0, len(self.scales), 1024)
        return np.concatenate([self.take(slice(start, start + 1024)) for start in starts])


def quantize(matrix: Floats) -> Packed:
    """Eight bits a value. Restoring and quantizing again changes nothing."""
    scales = _peaks(matrix) / np.float32(127)
    return Packed(np.rint(matrix / scales[:, None]).astype(np.int8), scales)


def quantize_to_nibbles(matrix: Floats) -> Packed:
    scales = _peaks(matrix) / np.float32(7.5)
    levels = np.rint(matrix / scales[:, None] + np.float32(7.5)).astype(np.uint8)
    return Packed(16 * levels[:, ::2] + levels[:, 1::2], scales)


def _peaks(matrix: Floats) -> Floats:
    return np.maximum(np.maximum(matrix.max(1), -matrix.min(1)), 1e-12)
