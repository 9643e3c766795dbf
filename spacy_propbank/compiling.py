"""The one way in which this package uses Numba."""

import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

from numba import extending, njit, types
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(**options: Any) -> Callable[[_Function], _Function]:
    """Compile at first use, and keep the result on disk if any cache folder can be written."""

    def decorate(function: _Function) -> Any:
        dispatcher = njit(**options)(function)
        with suppress(Exception):  # no folder can be written, or Numba's cache has changed
            dispatcher._cache = _Cache(function)
        return dispatcher

    return decorate


intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic
"""Makes a function for compiled code from one that gives its signature and writes its LLVM."""


@intrinsic
def borrow(_: Any, fields: Any) -> Any:
    """A tuple whose arrays count no references, for use while the caller holds the original.

    Numba counts them atomically at every call, and so threads that share weights would contend.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        (result,) = arguments
        for index, kind in enumerate(fields):
            if isinstance(kind, types.Array):
                array = context.make_array(kind)(
                    context, builder, builder.extract_value(result, index)
                )
                array.meminfo = array.meminfo.type(None)
                result = builder.insert_value(result, array._getvalue(), index)
        return result

    return fields(fields), generate


class _Cache(FunctionCache):
    """Numba's cache, except that no fault in it costs more than a compilation."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file = _CheckedFile(self.cache_path, self._impl.filename_base, _source_stamp())

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Unlike Numba's, this does not import the whole compiler, a third of the start-up."""
        rtsys.initialize(context)
        try:
            return self._load_overload(signature, context)
        except Exception:  # unpickling damaged bytes can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *arguments: Any) -> None:
        with suppress(Exception):
            super().save_overload(*arguments)


class _CheckedFile(IndexDataCacheFile):
    """zlib's checksum keeps damaged machine code from being run."""

    def save(self, key: Any, data: Any) -> None:
        super().save(key, zlib.compress(dumps(data), 1))

    def load(self, key: Any) -> Any:
        packed = super().load(key)
        return packed and pickle.loads(zlib.decompress(packed))


@cache
def _source_stamp() -> bytes:
    """A digest of every file with compiled code, since each holds the others' code and constants.

    Numba's own stamp covers only a function's own file.
    """
    sources = map(Path.read_bytes, sorted(Path(__file__).parent.rglob("*.py")))
    return sha256(b"".join(each for each in sources if b"compiling import" in each)).digest()
