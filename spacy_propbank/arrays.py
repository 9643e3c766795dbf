"""The two kinds of array that cross between Numba, torch and ONNX Runtime."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int32]
Floats = NDArray[np.float32]

MASKED = -1e4
"""The logit of a choice that does not exist. It is finite, so that no product becomes NaN."""


def starts(lengths: Sequence[int]) -> Ints:
    """Where each of several arrays starts once they are joined."""
    return np.cumsum([0, *lengths[:-1]], dtype=np.int32)
