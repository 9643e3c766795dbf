"""Arithmetic for compiled code, in forms that LLVM turns into vector instructions."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from ..arrays import Floats
from ..compiling import compiled, intrinsic

TILE_ROWS, TILE_COLUMNS = 4, 16


@intrinsic
def larger(_: Any, first: Any, second: Any) -> Any:
    """Of two float32. A loop that keeps the largest by Numba's `max` is not vectorized."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(ir.FloatType(), [ir.FloatType()] * 2)
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.maxnum.f32")
        return builder.call(function, arguments, fastmath=["nnan", "nsz"])

    return types.float32(types.float32, types.float32), generate


@compiled(fastmath={"contract"})
def decay(x: np.float32) -> np.float32:
    """exp(-x) for x >= 0, to 1e-5 and without a call: a short series, squared six times."""
    x = (x if x < np.float32(20) else np.float32(20)) * np.float32(-1 / 64)
    one = np.float32(1)
    power = one + x * (
        one + x * (np.float32(1 / 2) + x * (np.float32(1 / 6) + x * np.float32(1 / 24)))
    )
    for _ in range(6):
        power *= power
    return power


@compiled(fastmath={"contract"})
def multiply(left: Floats, right: Floats, out: Floats) -> None:
    """out = left @ right, for small matrices whose rows are contiguous. Numba's needs SciPy."""
    n_rows, n_columns = out.shape
    if n_rows < TILE_ROWS or n_columns < TILE_COLUMNS:
        for row in range(n_rows):
            for column in range(n_columns):
                out[row, column] = 0
            for inner in range(len(right)):
                for column in range(n_columns):
                    out[row, column] += left[row, inner] * right[inner, column]
        return
    for column in range(0, n_columns, TILE_COLUMNS):
        for row in range(0, n_rows, TILE_ROWS):
            # The last tiles overlap their neighbours.
            first_row = min(row, n_rows - TILE_ROWS)
            _multiply_tile(left, right, out, first_row, min(column, n_columns - TILE_COLUMNS))


@compiled(fastmath={"contract"})
def multiply_vector(vector: Floats, matrix: Floats, out: Floats) -> None:
    """out = vector @ matrix. It skips zeros, and takes four rows a pass to save writes."""
    rows, n_rows = np.empty(len(vector), np.uint32), 0
    for row in range(len(vector)):
        rows[n_rows] = row
        n_rows += vector[row] != 0
    for column in range(len(out)):
        out[column] = 0
    for first in range(0, n_rows - 3, 4):
        i, j, k, n = rows[first], rows[first + 1], rows[first + 2], rows[first + 3]
        a, b, c, d = vector[i], vector[j], vector[k], vector[n]
        for column in range(len(out)):
            out[column] = (
                out[column]
                + a * matrix[i, column]
                + b * matrix[j, column]
                + c * matrix[k, column]
                + d * matrix[n, column]
            )
    for row in rows[n_rows - n_rows % 4 : n_rows]:
        for column in range(len(out)):
            out[column] += vector[row] * matrix[row, column]


@intrinsic
def _multiply_tile(_: Any, left: Any, right: Any, out: Any, row: Any, column: Any) -> Any:
    """One tile of the product, summed in registers, which no loop in Numba's Python can say."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        kinds, (row, column) = signature.args, arguments[3:]
        arrays = [context.make_array(kinds[n])(context, builder, arguments[n]) for n in range(3)]
        vector = ir.VectorType(ir.FloatType(), TILE_COLUMNS)
        first_lane = ir.Constant(ir.VectorType(ir.IntType(32), TILE_COLUMNS), None)

        def place(array: int, *index: Any, kind: Any = vector) -> Any:
            pointer = cgutils.get_item_pointer(context, builder, kinds[array], arrays[array], index)
            return builder.bitcast(pointer, kind.as_pointer())

        rows = [builder.add(row, row.type(offset)) for offset in range(TILE_ROWS)]
        totals = [cgutils.alloca_once_value(builder, vector(None)) for _ in rows]
        with cgutils.for_range(builder, builder.extract_value(arrays[1].shape, 0)) as loop:
            values = builder.load(place(1, loop.index, column), align=4)
            for each, total in zip(rows, totals, strict=True):
                factor = builder.load(place(0, each, loop.index, kind=vector.element))
                factors = builder.insert_element(vector(None), factor, ir.IntType(32)(0))
                factors = builder.shuffle_vector(factors, factors, first_lane)
                product = builder.fmul(factors, values, flags=["contract"])
                builder.store(builder.fadd(builder.load(total), product, flags=["contract"]), total)
        for each, total in zip(rows, totals, strict=True):
            builder.store(builder.load(total), place(2, each, column), align=4)

    return types.void(left, right, out, row, column), generate
