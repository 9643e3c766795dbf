"""EWT's short training sentences, rewritten as headlines, of which the treebanks have few.

"The board rejected the offer."  ->  "Board rejects offer"
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ..annotation import Sentence
from ..formats.report import Report
from ..formats.treebank import drop_words
from . import ewt

_MAX_WORDS = 25
_SINGULAR_NOUNS = ("NN", "NNP")


def read_splits(assets: Path) -> Iterator[tuple[str, list[Sentence], Report]]:
    split, sentences, _ = next(ewt.read_splits(assets))
    yield split, [each for each in map(as_headline, sentences) if each], Report()


def as_headline(sentence: Sentence) -> Sentence | None:
    """None unless the sentence is short, and has a finite predicate straight after a noun."""
    short = drop_words(sentence, {"DT", "PRP$", "."})
    if short.tree is None or len(short.words) > _MAX_WORDS:
        return None
    words, tags = list(short.words), list(short.tree.tags)
    is_headline = False
    for word, roleset, *_ in short.propositions:
        lemma = lemma_of(roleset)
        if word and tags[word - 1] in _SINGULAR_NOUNS and lemma not in ("be", "have"):
            is_headline |= tags[word] in ("VBD", "VBZ")
            if tags[word] == "VBD":
                words[word], tags[word] = _third_person(lemma), "VBZ"
    if not is_headline:
        return None
    words[0] = words[0][0].upper() + words[0][1:]
    return replace(short, words=tuple(words), tree=replace(short.tree, tags=tuple(tags)))


def lemma_of(roleset: str) -> str:
    """The verb without its sense or particle: "give" for give_up.08."""
    return re.split(r"[._]", roleset)[0]


def _third_person(lemma: str) -> str:
    if re.search(r"[^aeiou]y$", lemma):
        return lemma[:-1] + "ies"
    return lemma + ("es" if lemma.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")
