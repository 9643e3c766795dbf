"""What parsing asks the linker about a sentence, and how the answer becomes propositions."""

from collections.abc import Iterator
from math import tanh

import numpy as np

from ...annotation import Proposition, Sentence
from ...annotation.sentences import is_verb
from ...arrays import Floats, Ints
from .candidates import find_candidates
from .constraints import Constraints
from .lexicon import Lexicon
from .model import Links

_MAX_PREDICATES = 48
"""A sentence with more is linked in several rounds, which bounds the memory."""


class Question:
    """Some predicates of one parsed sentence, with their candidate senses and arguments."""

    def __init__(self, sentence: Sentence, nodes: Ints, predicates: Ints, lexicon: Lexicon) -> None:
        self._sentence, self._lexicon, self._predicates = sentence, lexicon, predicates.tolist()
        self._spans, self._pairs, groups = find_candidates(nodes, predicates)
        self._senses = [lexicon.senses(sentence.words, word) for word in self._predicates]
        self.links = Links.of(predicates, self._senses, self._spans, self._pairs, groups)

    def answer(
        self, margins: Floats, sense_logits: Floats, label_logits: Floats, constraints: Constraints
    ) -> Iterator[Proposition]:
        """`margins` [n_words] are the log odds that each word is a predicate."""
        words, tree = self._sentence.words, self._sentence.tree
        assert tree is not None
        frames = constraints.arguments(label_logits, self._spans, self._pairs)
        odds = (1 / np.exp(sense_logits - sense_logits.max(1, keepdims=True)).sum(1)).tolist()
        choices = zip(
            self._predicates, self._senses, sense_logits.argmax(1), odds, frames, strict=True
        )
        for word, senses, best, roleset_score, arguments in choices:
            if senses:
                roleset = self._lexicon.rolesets.items[senses[best]]
            else:
                roleset = self._lexicon.guess_roleset(words[word], tree.tags[word])
            score = 0.5 + tanh(margins[word] / 2) / 2
            yield Proposition(word, roleset, arguments, round(score, 4), round(roleset_score, 4))


def ask(sentence: Sentence, nodes: Ints, predicates: Ints, lexicon: Lexicon) -> Iterator[Question]:
    for start in range(0, len(predicates), _MAX_PREDICATES):
        yield Question(sentence, nodes, predicates[start : start + _MAX_PREDICATES], lexicon)


def choose_predicates(sentence: Sentence, margins: Floats, *, verbs_only: bool) -> Ints:
    words = np.flatnonzero(margins > 0).astype(np.int32)
    if verbs_only and sentence.tree is not None:
        return words[[is_verb(sentence.tree.tags[word]) for word in words]]
    return words
