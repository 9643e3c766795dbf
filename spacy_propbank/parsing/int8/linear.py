"""A linear layer in 8 bits. Each row of input has its own scale, so no batch affects it.

A transformer's activations hold a few values that are tens of times the rest, and one scale for
all would leave the rest two or three bits. So those outliers are multiplied apart, in float32.
"""

import numpy as np

from ...arrays import Floats, Ints
from ...compiling import compiled
from ..arithmetic import larger
from ..quantize import Packed
from .products import Product

OUTLIER_RATIO = 8
"""An outlier is this many times its row's root mean square, so under one value in 64 is one."""

_kernel = compiled(nogil=True, fastmath=True, error_model="numpy")


class Linear:
    def __init__(self, weight: Packed, bias: Floats | None) -> None:
        """weight: [n_outputs, n_inputs]"""
        self._weights, self._scales = weight.integers.T.copy(), weight.scales
        self._sums = self._weights.sum(0, np.int32).astype(np.float32)
        self._bias = np.zeros_like(self._scales) if bias is None else bias
        self._product = Product(self._weights)

    def __call__(self, inputs: Floats) -> Floats:
        integers, ranges, outliers = _quantize_rows(inputs)
        totals = self._product(integers)
        _finish(
            totals, inputs, ranges, outliers, self._weights, self._sums, self._scales, self._bias
        )
        return totals.view(np.float32)


@_kernel
def _quantize_rows(inputs: Floats) -> tuple[np.ndarray, Floats, Ints]:
    """A value is its row's `low + step * integer`, and an outlier's integer is 0.

    Returns the integers, each row's (low, step), and its number of outliers with their columns.
    """
    n_rows, width = inputs.shape
    integers = np.empty((n_rows, width), np.uint8)
    ranges = np.empty((n_rows, 2), np.float32)
    outliers = np.empty((n_rows, width // OUTLIER_RATIO**2 + 2), np.int32)
    is_outlier = np.zeros((width + 7) // 8 * 8, np.uint8)
    eights = is_outlier.view(np.uint64)
    zero = np.float32(0)
    for row in range(n_rows):
        squares = depth = high = zero
        for column in range(width):
            squares += inputs[row, column] * inputs[row, column]
        limit = np.float32(OUTLIER_RATIO) * np.sqrt(squares / np.float32(width))
        for column in range(width):
            value = inputs[row, column]
            is_outlier[column] = abs(value) > limit
            value = zero if abs(value) > limit else value
            depth, high = larger(depth, -value), larger(high, value)
        low = -depth
        step = max(high - low, np.float32(1e-20)) / np.float32(255)
        ranges[row, 0], ranges[row, 1] = low, step
        factor = np.float32(1) / step
        for column in range(width):
            value = inputs[row, column]
            value = low if abs(value) > limit else value
            integers[row, column] = np.int32((value - low) * factor + np.float32(0.5))
        count = 0
        for eight in range(len(eights)):
            if eights[eight]:
                for column in range(8 * eight, 8 * eight + 8):
                    if is_outlier[column] and count + 1 < outliers.shape[1]:
                        count += 1
                        outliers[row, count] = column
        outliers[row, 0] = count
    return integers, ranges, outliers


@_kernel
def _finish(
    totals: Ints,
    inputs: Floats,
    ranges: Floats,
    outliers: Ints,
    weights: np.ndarray,
    sums: Floats,
    scales: Floats,
    bias: Floats,
) -> None:
    """Overwrite the integer products with the layer's float32 output."""
    n_rows, width = totals.shape
    outputs, total = totals.view(np.float32), np.empty(width, np.float32)
    for row in range(n_rows):
        low, step = ranges[row, 0], ranges[row, 1]
        for column in range(width):
            total[column] = step * np.float32(totals[row, column]) + low * sums[column]
        for index in range(outliers[row, 0]):
            outlier = outliers[row, index + 1]
            excess = inputs[row, outlier] - low
            for column in range(width):
                total[column] += excess * np.float32(weights[outlier, column])
        for column in range(width):
            outputs[row, column] = total[column] * scales[column] + bias[column]
