"""The runtime of a torch network: float32, on any device."""

from collections.abc import Sequence

import numpy as np
import torch

from ..annotation import Sentence
from ..arrays import Floats, Ints
from ..parsing.int8.runtime import Int8Runtime
from ..parsing.links import Links
from ..parsing.parser import Parser
from ..parsing.runtime import Reading, Runtime
from .encoders.vocabulary import UNKNOWN_WORD, Vocabulary
from .export import freeze
from .network import Network
from .operations import to_array, to_tensor

_GPU_BATCH_WORDS = 8192


def make_parser(network: Network, *, int8: bool) -> Parser:
    """A parser with the weights as they are now. `int8` applies where it can."""
    frozen = freeze(network)
    is_fast = int8 and network.ssn.label_bias.is_cpu and frozen.description["programs"]
    return Parser(Int8Runtime(frozen) if is_fast else TorchRuntime(network))


class TorchRuntime(Runtime):
    def __init__(self, network: Network) -> None:
        super().__init__(freeze(network))
        self._network, self._like = network.eval(), network.ssn.label_bias
        if not self._like.is_cpu:
            self.batch_words = _GPU_BATCH_WORDS

    @torch.no_grad()
    def read(self, sentences: Sequence[Sentence]) -> Reading:
        encoder = self._network.encoder
        words = encoder([encoder.prepare(sentence) for sentence in sentences])
        classes = to_tensor(self.word_classes(sentences), words)
        return Reading(*map(to_array, self._network.read(words, classes)))

    @torch.no_grad()
    def link(self, words: Floats, links: Links) -> Sequence[Floats]:
        assert self._network.linker is not None
        tensors = Links(*(to_tensor(array, self._like) for array in links))
        return list(map(to_array, self._network.linker(to_tensor(words, self._like), tensors)))

    def word_numbers(self, sentence: Sentence) -> Ints:
        if isinstance(encoder := self._network.encoder, Vocabulary):
            numbers = encoder.prepare(sentence)
            # A word that was seen only in sentences without a tree has no tag to be predicted by.
            return np.where(
                np.isin(numbers, self._network.ssn.emissions[:, 2]), numbers, UNKNOWN_WORD
            )
        return super().word_numbers(sentence)
