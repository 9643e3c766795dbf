"""What parsing asks of a network, whatever runs its matrices."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..annotation import Sentence
from ..arrays import Floats, Ints
from ..derivation.grammar import Grammar
from .frozen import FrozenNetwork
from .lexicon import Lexicon
from .links import Links
from .search_weights import lay_out


class Reading(NamedTuple):
    """The rows of some sentences, end to end. Each has one before its words, and one after."""

    words: Floats
    """[n_rows, width], the encoder's vectors."""
    views: Floats
    """[n_rows, n_slots * hidden_width], what the SSN sees of them."""
    predicate_logits: Floats | None = None
    """[n_rows, 2], if there is a linker."""


class Runtime:
    batch_words = 512
    is_single_threaded = False
    """Whether a call keeps to the calling thread, so that more threads are a gain."""

    def __init__(self, frozen: FrozenNetwork) -> None:
        self.grammar = Grammar.from_dict(frozen.description["grammar"])
        self.lexicon = Lexicon.from_dict(frozen.description["lexicon"])
        self.labels: Sequence[str] = frozen.description["labels"]
        self.sense_curve = frozen.description["sense_curve"]
        self.search_weights = lay_out(frozen, self.grammar)

    def read(self, sentences: Sequence[Sentence]) -> Reading:
        raise NotImplementedError

    def link(self, words: Floats, links: Links) -> Sequence[Floats]:
        """The logits of the senses [n_predicates, most] and of the labels [n_pairs, n_labels]."""
        raise NotImplementedError

    def word_numbers(self, sentence: Sentence) -> Ints:
        """[n_words + 2] for a network that predicts words, and empty otherwise."""
        return np.zeros(0, np.int32)

    def word_classes(self, sentences: Sequence[Sentence]) -> Ints:
        return np.concatenate([self.lexicon.word_classes(each.words) for each in sentences])
