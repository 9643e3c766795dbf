"""Which rolesets a word can have."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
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

# A word's class, and its senses with their particles.
_Entry = tuple[int, list[tuple[int, set[str]]]]
_MAX_ENTRIES = 2**16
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
        self._entries: dict[str, _Entry] = {}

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

    def add_form(self, word: str, roleset: str) -> None:
        self.add_roleset(roleset)
        known = self._forms.setdefault(_key(word), [])
        if self.rolesets[roleset] not in known:
            known.append(self.rolesets[roleset])
            self._entries.clear()

    def word_classes(self, words: Sequence[str]) -> Ints:
        """The parts of speech under which the frame files list each word, with 0 at both ends."""
        return np.array([0, *(self._entry(word)[0] for word in words), 0], np.int32)

    def senses(self, words: Sequence[str], predicate: int) -> list[int]:
        """The rolesets that a word can have: give_up.07 only with "up" near, if any other fits."""
        senses = self._entry(words[predicate])[1]
        near = {word.lower() for word in words[max(predicate - 4, 0) : predicate + 16]}
        kept = [sense for sense, particles in senses if not particles or particles & near]
        return kept or [sense for sense, _ in senses]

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

    def _entry(self, word: str) -> _Entry:
        entry = self._entries.get(word)
        if entry is None:
            key = _key(word)
            lemmas = spellings(key)
            bits = reduce(or_, (self._classes.get(lemma, 0) for lemma in lemmas))
            # A form such as "'s" has the senses of the lemmas that training saw it under.
            lemmas += [_lemma(self.rolesets.items[seen])[0] for seen in self._forms.get(key, ())]
            senses = [
                (
                    sense,
                    {part for part in _lemma(self.rolesets.items[sense])[1:] if part not in key},
                )
                for sense in dict.fromkeys(r for each in lemmas for r in self._forms.get(each, ()))
            ]
            if len(self._entries) == _MAX_ENTRIES:
                self._entries.clear()
            entry = self._entries[word] = bits, senses
        return entry

    @cached_property
    def _lemma_endings(self) -> Counter[str]:
        lemmas = {_lemma(name)[0] for name in self.rolesets.items}
        return Counter(lemma[-length:] for lemma in lemmas for length in (3, 4))


def _key(word: str) -> str:
    """The word in lower case, without what a tokenizer left stuck to it: "began" for "began:--"."""
    word = plain_form(word).lower()
    return match[0] if (match := _WORD.search(word)) else word


def _lemma(roleset: str) -> list[str]:
    """["give", "up"] for give_up.07"""
    return roleset.rpartition(".")[0].lower().split("_")
