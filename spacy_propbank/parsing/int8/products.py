"""Products of 8-bit matrices, by ONNX Runtime. They are exact, and the same on any processor."""

import os
from functools import cache

import numpy as np

# Its official builds otherwise send telemetry and store a device id, from the import on.
_IS_QUIET = os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1") == "1"

import onnxruntime  # noqa: E402

if _IS_QUIET:  # for Windows, and for a process that imported it earlier
    onnxruntime.disable_telemetry_events()

_ELEMENT_TYPES = {"uint8": 2, "int8": 3, "int32": 6}


class Product:
    """uint8 [n_rows, n_inputs] -> int32 [n_rows, n_outputs], on the calling thread."""

    def __init__(self, weights: np.ndarray, *, signed: bool | None = None) -> None:
        """weights: int8 [n_inputs, n_outputs]"""
        constants = {"weights": weights}
        if not (_signed_weights_work() if signed is None else signed):
            x_zero, zero = np.array(0, np.uint8), np.array(128, np.uint8)
            constants = {"weights": weights.view(np.uint8) ^ zero, "x_zero": x_zero, "zero": zero}
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # it would keep a plan for every shape of input
        options.enable_cpu_mem_arena = False  # and each product the memory of its largest result
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        self._session = onnxruntime.InferenceSession(
            _model(constants), options, providers=["CPUExecutionProvider"], enable_fallback=False
        )

    def __call__(self, integers: np.ndarray) -> np.ndarray:
        return self._session.run(["y"], {"x": integers})[0]


@cache
def _signed_weights_work() -> bool:
    """Signed weights are the faster kind, but on x86 without VNNI their products overflow."""
    product = Product(np.full((64, 64), 127, np.int8), signed=True)
    return bool((product(np.full((8, 64), 255, np.uint8)) == 64 * 127 * 255).all())


def _model(constants: dict[str, np.ndarray]) -> bytes:
    """y = MatMulInteger(x, *constants), in the field numbers of onnx.proto."""
    node = _message(*((1, name) for name in ("x", *constants)), (2, "y"), (4, "MatMulInteger"))
    tensors = (
        _message(
            *((1, length) for length in array.shape),
            (2, _ELEMENT_TYPES[array.dtype.name]),
            (8, name),
            (9, array.tobytes()),
        )
        for name, array in constants.items()
    )
    x, y = (
        _message((1, name), (2, _message((1, _message((1, _ELEMENT_TYPES[dtype]))))))
        for name, dtype in (("x", "uint8"), ("y", "int32"))
    )
    graph = _message((1, node), (2, "product"), *((5, each) for each in tensors), (11, x), (12, y))
    return _message((1, 9), (7, graph), (8, _message((2, 18))))


def _message(*fields: tuple[int, int | str | bytes]) -> bytes:
    """A protocol buffer. Writing these few fields spares parsing the onnx package."""
    parts: list[bytes] = []
    for number, value in fields:
        if isinstance(value, int):
            parts += _varint(8 * number), _varint(value)
        else:
            data = value.encode() if isinstance(value, str) else value
            parts += _varint(8 * number + 2), _varint(len(data)), data
    return b"".join(parts)


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
