"""Which rolesets a word can have."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache, reduce
from operator import or_
from typing import Any

import numpy as np

from ..annotation.words import plain_form
from ..arrays import Ints
from ..numbering import Numbering
from .stems import spellings, stems

NO_ROLESET = 0
MAX_TRAITS = 8
_PART_OF_SPEECH_BITS = {"v": 1, "n": 2, "j": 4}
N_WORD_CLASSES = 8

_MAX_CACHED_WORDS = 2**16
_WORD = re.compile(r"^'\w\w?$|\w+(?:[-'/.&]\w+)*(?:(?<=in)')?")


class Lexicon:
    """Rolesets by lemma and by the forms seen in training."""

    def __init__(self) -> None:
        self.rolesets: Numbering[str] = Numbering([""])
        self.traits: Numbering[str] = Numbering([""])
        """What rolesets share, so that a rare one borrows from its like: ".01", "A0 PAG"."""
        self._roleset_traits: list[list[int]] = [[]]
        self._forms: dict[str, list[int]] = {}
        self._classes: dict[str, int] = {}
        self._word_class = lru_cache(_MAX_CACHED_WORDS)(self._find_class)
        self._word_senses = lru_cache(_MAX_CACHED_WORDS)(self._find_senses)

    def __reduce__(self) -> tuple[Any, ...]:
        return Lexicon.from_dict, (self.to_dict(),)

    def add_roleset(
        self, name: str, aliases: Iterable[tuple[str, str]] = (), traits: Iterable[str] = ()
    ) -> None:
        """`aliases` are lemmas with their part of speech, as in the frame files."""
        if name not in self.rolesets:
            names = ["." + name.rpartition(".")[2], *traits][:MAX_TRAITS]
            self._roleset_traits.append([self.traits.add(trait) for trait in names])
            self.rolesets.add(name)
            self.add_form(_lemma(name)[0], name)
        for alias, part_of_speech in aliases:
            if part_of_speech not in _PART_OF_SPEECH_BITS:
                continue  # "make_decision": the roleset is the noun's, which has its own alias
            lemma = alias.lower().split("_")[0]
            self.add_form(lemma, name)
            bit = _PART_OF_SPEECH_BITS[part_of_speech]
            self._classes[lemma] = self._classes.get(lemma, 0) | bit
            self._word_class.cache_clear()

    def add_form(self, word: str, roleset: str) -> None:
        self.add_roleset(roleset)
        known = self._forms.setdefault(_key(word), [])
        if self.rolesets[roleset] not in known:
            known.append(self.rolesets[roleset])
            self._word_senses.cache_clear()

    def word_classes(self, words: Sequence[str]) -> Ints:
        """The parts of speech under which the frame files list each word, with 0 at both ends."""
        return np.array([0, *map(self._word_class, words), 0], np.int32)

    def senses(self, words: Sequence[str], predicate: int) -> list[int]:
        """The rolesets that a word can have: give_up.07 only with "up" near, if any other fits."""
        senses = self._word_senses(words[predicate])
        if not any(senses.values()):
            return list(senses)
        near = set(map(str.lower, words[max(predicate - 4, 0) : predicate + 16]))
        kept = [sense for sense, particles in senses.items() if not particles or particles & near]
        return kept or list(senses)

    def guess_roleset(self, word: str, tag: str) -> str:
        """The first sense of an unknown word's lemma, which is the stem with the usual ending."""
        word = _key(word)
        lemmas = [*stems(word, tag)] or [word]
        endings = self._lemma_endings
        return max(lemmas, key=lambda stem: (endings[stem[-4:]], endings[stem[-3:]])) + ".01"

    def trait_table(self) -> Ints:
        """[n_rolesets, MAX_TRAITS], padded with 0."""
        padded = [traits + [0] * (MAX_TRAITS - len(traits)) for traits in self._roleset_traits]
        return np.array(padded, np.int32)

    def to_dict(self) -> dict[str, Any]:
        return {
            "rolesets": self.rolesets.items,
            "traits": self.traits.items,
            "roleset_traits": self._roleset_traits,
            "forms": self._forms,
            "classes": self._classes,
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Lexicon":
        lexicon = cls()
        lexicon.rolesets, lexicon.traits = Numbering(data["rolesets"]), Numbering(data["traits"])
        lexicon._roleset_traits = data["roleset_traits"]
        lexicon._forms, lexicon._classes = data["forms"], data["classes"]
        return lexicon

    def _find_class(self, word: str) -> int:
        return reduce(or_, [self._classes.get(lemma, 0) for lemma in spellings(_key(word))])

    def _find_senses(self, word: str) -> dict[int, set[str]]:
        """The word's senses, each with the particles that it needs."""
        key, names = _key(word), self.rolesets.items
        # A form such as "'s" has the senses of the lemmas that training saw it under.
        lemmas = spellings(key) + [_lemma(names[seen])[0] for seen in self._forms.get(key, ())]
        senses = dict.fromkeys(sense for each in lemmas for sense in self._forms.get(each, ()))
        return {
            each: {part for part in _lemma(names[each])[1:] if part not in key} for each in senses
        }

    @cached_property
    def _lemma_endings(self) -> Counter[str]:
        lemmas = {_lemma(name)[0] for name in self.rolesets.items}
        return Counter(lemma[-length:] for lemma in lemmas for length in (3, 4))


def _key(word: str) -> str:
    """The word in lower case, without what a tokenizer left stuck to it: "began" for "began:--"."""
    if word.isascii() and word.isalpha():
        return word.lower()
    word = plain_form(word).lower()
    return match[0] if (match := _WORD.search(word)) else word


def _lemma(roleset: str) -> list[str]:
    """["give", "up"] for give_up.07"""
    return roleset.rpartition(".")[0].lower().split("_")
