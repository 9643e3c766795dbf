"""What a config says of a new network and its training. Parsing reads it too, so no torch."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from thinc.api import Model

from ..derivation.grammar import Scheme
from ..errors import ModelError, needing_extra
from ..network.sizes import Sizes
from ..pipeline.shim import NetworkShim

if TYPE_CHECKING:
    from .learner import Learner


@dataclass(frozen=True)
class Pruning:
    share: float = 1.0
    """How much of the pretrained layers' weights stays."""
    n_steps: int = 1000
    """The step by which the rest is gone."""

    def __post_init__(self) -> None:
        if not 0 < self.share <= 1:
            raise ModelError(f"encoder_share must be above 0 and at most 1, not {self.share}.")
        if self.n_steps < 1:
            raise ModelError(f"pruning_steps must be 1 or more, not {self.n_steps}.")

    def goes_on_after(self, step: int) -> bool:
        """Whether the encoder of that step is still too large."""
        return self.share < 1 and step < self.n_steps


class Recipe(NamedTuple):
    """The arguments of the architecture."""

    encoder: str | Model | None
    n_layers: int | None
    encoder_rate: float
    pruning: Pruning
    word_width: int
    min_word_count: int
    sizes: Sizes
    scheme: Scheme

    def make_learner(self, shim: NetworkShim) -> "Learner":
        with needing_extra("Training"):
            from .learner import Learner
        return Learner(shim)
