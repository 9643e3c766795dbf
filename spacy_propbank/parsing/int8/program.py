"""Running a program: a network's operations, as `network.export` writes them down.

    x = linear words linker.predicate_hidden.weight linker.predicate_hidden.bias
    x = relu x
    return x

An operand is an input, an earlier result, a tensor of the network or a number.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Floats
from ..quantize import Packed, quantize
from . import kernels
from .attention import attend
from .linear import Linear

_OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": np.add,
    "add_and_normalize": kernels.add_and_normalize,
    "add_taken": kernels.add_taken,
    "attend": attend,
    "gelu": kernels.gelu,
    "mix_choices": kernels.mix_choices,
    "multiply_taken": kernels.multiply_taken,
    "relu": kernels.relu,
    "score_choices": kernels.score_choices,
    "take": kernels.take,
    "take_bag": kernels.take_bag,
    "take_by_slot": kernels.take_by_slot,
    "take_max": kernels.take_max,
}


class _Step(NamedTuple):
    result: str
    function: Callable[..., Any]
    operands: list[str]
    spent: set[str]
    """The operands that no later step reads."""


class Program:
    """Any thread may call it. Each row of a result depends on its own sentence alone."""

    def __init__(self, text: str, tensors: Mapping[str, np.ndarray | Packed]) -> None:
        *lines, (_, *self._outputs) = filter(None, map(str.split, text.splitlines()))
        self._constants: dict[str, Any] = {}
        self._steps: list[_Step] = []
        needed = set(self._outputs)
        for result, _, operation, *operands in reversed(lines):
            if operation == "linear":
                function = _linear(*(tensors[name] for name in operands[1:]))
                del operands[1:]
            else:
                function = _OPERATIONS[operation]
            for name in operands:
                if name in tensors:
                    self._constants[name] = _table(tensors[name])
                elif name[0].isdigit():
                    self._constants[name] = int(name) if name.isdigit() else float(name)
            needed.discard(result)
            self._steps.insert(0, _Step(result, function, operands, set(operands) - needed))
            needed.update(operands)

    def __call__(self, **inputs: np.ndarray) -> list[Floats]:
        values = self._constants | inputs
        for result, function, operands, spent in self._steps:
            value = function(*[values[name] for name in operands])
            for name in spent:
                del values[name]
            values[result] = value
        return [values[name] for name in self._outputs]


def _linear(weight: Floats | Packed, bias: Any = None) -> Callable[..., Any]:
    return Linear(weight if isinstance(weight, Packed) else quantize(weight), bias)


def _table(tensor: np.ndarray | Packed) -> np.ndarray | Packed:
    """The word pieces stay packed: restored, they would be most of the memory."""
    return tensor.restore() if isinstance(tensor, Packed) and not tensor.has_nibbles else tensor
