"""What the network asks of an encoder."""

from collections.abc import Sequence
from typing import Any

from torch import Tensor, nn

from ...annotation import Sentence


class Encoder(nn.Module):
    """Gives a sentence of n words n + 2 vectors: one before, one a word, and one after."""

    kind: str
    width: int
    is_pretrained = False

    def prepare(self, sentence: Sentence) -> Any:
        """The work on a sentence that no weight affects. Training does it once."""
        raise NotImplementedError

    def forward(self, prepared: Sequence[Any]) -> Tensor:
        """The sentences' vectors, end to end [n_rows, width]."""
        raise NotImplementedError

    def to_dict(self) -> dict[str, Any]:
        """The constructor's keyword arguments, as JSON."""
        raise NotImplementedError
