"""The widths of a network's heads. A config states them, so this needs no torch."""

from dataclasses import dataclass

from ..errors import ModelError


@dataclass(frozen=True, kw_only=True)
class Sizes:
    hidden_width: int = 256
    memory_width: int = 64
    """How much of a step's hidden vector later steps see."""
    linker_width: int = 192
    """0 leaves the linker out: trees then bear the derivation's roles, and there are no frames."""
    linker_depth: int = 1

    def __post_init__(self) -> None:
        if self.memory_width % 4:
            raise ModelError(f"memory_width must be a multiple of 4, not {self.memory_width}.")
