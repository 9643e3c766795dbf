"""A spaCy tok2vec as the network's encoder."""

from collections.abc import Sequence
from typing import Any

import torch
from spacy.vocab import Vocab
from thinc.api import Model, set_dropout_rate, torch2xp, xp2torch
from torch import Tensor

from ..annotation import Sentence
from ..network.encoders.base import Encoder
from ..network.operations import Dropout, table
from .storage import make_doc


class Tok2VecEncoder(Encoder):
    """The thinc model keeps its own weights, as a layer of the component's model."""

    kind = "tok2vec"

    def __init__(self, tok2vec: Model, vocab: Vocab, *, width: int) -> None:
        super().__init__()
        self._tok2vec, self._vocab, self.width = tok2vec, vocab, width
        self.ends = table(2, width, scale=0.1)
        self.dropout = Dropout()

    def to_dict(self) -> dict[str, Any]:
        return {"width": self.width}

    def prepare(self, sentence: Sentence) -> Sentence:
        return sentence

    def forward(self, prepared: Sequence[Sentence]) -> Tensor:
        docs = [make_doc(self._vocab, [sentence], annotate=False) for sentence in prepared]
        lengths = [len(doc) for doc in docs]
        is_learning = self.training and torch.is_grad_enabled()
        if is_learning:
            set_dropout_rate(self._tok2vec, self.dropout.rate)
        arrays, backprop = self._tok2vec(docs, is_learning)
        ops = self._tok2vec.ops
        words = xp2torch(ops.flatten(arrays), is_learning, self.ends.device)

        def pass_back(gradient: Tensor) -> None:
            backprop(
                ops.unflatten(torch2xp(gradient.contiguous(), ops=ops), ops.asarray1i(lengths))
            )

        if is_learning:
            words.register_hook(pass_back)
        before, after = self.ends.split(1)
        return torch.cat([part for own in words.split(lengths) for part in (before, own, after)])
