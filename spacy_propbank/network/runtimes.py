"""Two ways to run the network's matrix work when parsing: torch, or the int8 graph."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from ..annotation import Sentence
from ..arrays import Floats
from .batches import join_links, starts
from .encoders.transformer import Transformer
from .export import Graph
from .linker.model import Links
from .network import Network
from .operations import to_array, to_tensor

Reading = Sequence[Floats]
"""`Network.read` of one sentence."""


class TorchRuntime:
    """float32 on any device, in batches."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._like = network.ssn.label_bias

    @torch.no_grad()
    def read(self, sentences: Sequence[Sentence]) -> list[Reading]:
        network = self._network
        words = network.encoder([network.encoder.prepare(sentence) for sentence in sentences])
        classes = [network.lexicon.word_classes(sentence.words) for sentence in sentences]
        outputs = network.read(words, to_tensor(np.concatenate(classes), words))
        return list(zip(*(_split(output, classes) for output in outputs), strict=True))

    @torch.no_grad()
    def link(self, words: Sequence[Floats], links: Sequence[Links]) -> list[Sequence[Floats]]:
        assert self._network.linker is not None
        joined = join_links(links, starts([len(each) for each in words]))
        senses, labels = self._network.linker(
            to_tensor(np.concatenate(words), self._like),
            Links(*(to_tensor(array, self._like) for array in joined)),
        )
        by_predicate = _split(senses, [each.senses for each in links])
        return list(zip(by_predicate, _split(labels, [each.paths for each in links]), strict=True))


class Int8Runtime:
    """int8 on the CPU, one sentence at a time.

    A sentence fills the processor as well as a batch does, needs no padding, and sets its own
    quantization scales: so its result cannot depend on its neighbours.
    """

    @torch.no_grad()
    def __init__(self, network: Network) -> None:
        assert isinstance(network.encoder, Transformer)
        self._network = network
        graph = Graph()
        inputs = {name: graph.input(name) for name in ("pieces", "shapes", "positions", "rows")}
        words = network.encoder.encode(**inputs, mask=None)
        self._reader = graph.compile(network.read(words, graph.input("classes")))
        if network.linker is not None:
            graph = Graph()
            links = Links(*map(graph.input, Links._fields))
            self._linker = graph.compile(network.linker(graph.input("words", np.float32), links))

    def read(self, sentences: Sequence[Sentence]) -> list[Reading]:
        return [self._read(sentence) for sentence in sentences]

    def link(self, words: Sequence[Floats], links: Sequence[Links]) -> list[Sequence[Floats]]:
        pairs = zip(words, links, strict=True)
        return [self._linker({"words": w, **each._asdict()}) for w, each in pairs]

    def _read(self, sentence: Sentence) -> Reading:
        classes = self._network.lexicon.word_classes(sentence.words)
        parts = []
        for pieces, shapes, rows in self._network.encoder.prepare(sentence):
            inputs = {
                "pieces": pieces[None],
                "shapes": shapes[None],
                "positions": np.arange(len(pieces), dtype=np.int32)[None],
                "rows": rows,
                "classes": classes[: len(rows)],
            }
            parts.append(self._reader(inputs))
            classes = classes[len(rows) :]
        if len(parts) == 1:
            return parts[0]
        return [np.concatenate(arrays) for arrays in zip(*parts, strict=True)]


def _split(tensor: torch.Tensor, like: Sequence[Any]) -> list[Floats]:
    return np.split(to_array(tensor), starts([len(each) for each in like])[1:])
