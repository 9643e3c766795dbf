"""No encoder, as in the paper: a word is its own embedding, and the SSN predicts it."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from torch import Tensor

from ...annotation import Sentence
from ...annotation.words import plain_form
from ...arrays import Ints
from ...numbering import Numbering
from ..operations import table, take, to_tensor
from .base import Encoder

UNKNOWN_WORD, _BOUNDARY = 0, 1
_ENDINGS = ("ing", "ed", "ly", "ion", "er", "est", "al", "ity", "ive", "ble", "ss", "s", "y")


class Vocabulary(Encoder):
    kind = "vocabulary"

    def __init__(self, *, words: Sequence[str], width: int) -> None:
        super().__init__()
        self.width = width
        self.words = Numbering(words)
        self.embeddings = table(len(self.words), width, scale=0.3)

    @classmethod
    def induce(cls, sentences: Sequence[Sentence], *, width: int, min_count: int) -> "Vocabulary":
        counts = Counter(plain_form(word) for sentence in sentences for word in sentence.words)
        for word, count in list(counts.items()):
            if count < min_count:
                counts[_word_class(word)] += count
        frequent = sorted(word for word, count in counts.items() if count >= min_count)
        return cls(words=["<unknown word>", "<no word>", *frequent], width=width)

    def to_dict(self) -> dict[str, Any]:
        return {"words": self.words.items, "width": self.width}

    def prepare(self, sentence: Sentence) -> Ints:
        numbers = [
            self.words.get(word, self.words.get(_word_class(word), UNKNOWN_WORD))
            for word in map(plain_form, sentence.words)
        ]
        return np.array([_BOUNDARY, *numbers, _BOUNDARY], np.int32)

    def forward(self, prepared: Sequence[Ints]) -> Tensor:
        return take(self.embeddings, to_tensor(np.concatenate(prepared), self.embeddings))


def _word_class(word: str) -> str:
    """What stands for a rare word. The paper has a tagger's tag to go by; this has the spelling."""
    if any(map(str.isdigit, word)):
        return "<unknown number>"
    ending = next((ending for ending in _ENDINGS if word.endswith(ending)), "")
    return f"<unknown {'X' * word[:1].isupper()}{'-' * ('-' in word)}{ending}>"
