"""The runtime of a frozen network."""

from collections.abc import Sequence

import numpy as np

from ...annotation import Sentence
from ...arrays import Floats, starts
from ..frozen import FrozenNetwork
from ..links import Links
from ..pieces import PieceSplitter
from ..runtime import Reading, Runtime
from .program import Program


class Int8Runtime(Runtime):
    is_single_threaded = True

    def __init__(self, frozen: FrozenNetwork) -> None:
        super().__init__(frozen)
        description = frozen.description
        self._splitter = PieceSplitter(**description["encoder"]["splitter"])
        tensors = {**frozen.tensors, "linker.traits": self.lexicon.trait_table()}
        programs = description["programs"].items()
        self._programs = {name: Program(text, tensors) for name, text in programs}

    def read(self, sentences: Sequence[Sentence]) -> Reading:
        windows = [window for sentence in sentences for window in self._splitter(sentence)]
        pieces, shapes, rows = map(np.concatenate, zip(*windows, strict=True))
        lengths = [len(window.pieces) for window in windows]
        firsts = starts(lengths)
        outputs = self._programs["read"](
            pieces=pieces,
            shapes=shapes,
            positions=np.arange(len(pieces), dtype=np.int32) - firsts.repeat(lengths),
            windows=np.append(firsts, np.int32(len(pieces))),
            rows=rows + firsts.repeat([len(window.rows) for window in windows]),
            classes=self.word_classes(sentences),
        )
        return Reading(*outputs)

    def link(self, words: Floats, links: Links) -> Sequence[Floats]:
        return self._programs["link"](words=words, **links._asdict())
