"""The one way in which this package uses Numba."""

from collections.abc import Callable
from typing import Any, TypeVar

from numba import njit

_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(**options: Any) -> Callable[[_Function], _Function]:
    """Compile at first use, and keep the result on disk if any cache folder can be written."""

    def decorate(function: _Function) -> Any:
        try:
            return njit(cache=True, **options)(function)
        except RuntimeError:  # a read-only installation, and no home folder
            return njit(**options)(function)

    return decorate
