"""Names for the two kinds of array that cross between Numba, torch and ONNX Runtime."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int32]
Floats = NDArray[np.float32]
