"""The gold sentences and the word lists that one split's examples are drawn from."""

import re
from collections.abc import Callable, Iterable
from random import Random
from typing import Any, TypeVar

from ...annotation import Sentence
from .editing import Node, to_nodes

Found = TypeVar("Found")

_MAX_WORDS = 30
_HELD_OUT = 5
"""One word in so many of an open list is kept for dev."""

_PLAIN_WORD = re.compile(r"[A-Za-z\d'’][\w'’.,-]*|[,.?!;$%-]")  # noqa: RUF001
_UNTIDY = frozenset({"``", "''", "ADD", "AFX", "EDITED", "GW", "LST", "NFP", "PRN", "SYM", "X"})


class NothingFits(Exception):
    """No sentence of the stock has what a construction needs."""


class Stock(Random):
    def __init__(self, sentences: Iterable[Sentence], *, is_dev: bool = False) -> None:
        super().__init__(0)
        self._is_dev = is_dev
        self._sentences = list(filter(_is_tidy, sentences))
        self._roots = list(map(_open, self._sentences))
        self._places: dict[Callable[[Node], Any], list[tuple[int, int]]] = {}

    def take(self, find: Callable[[Node], Iterable[Found]]) -> Found:
        """A fresh copy of something that `find` sees in the trees, which it must not edit."""
        if find not in self._places:
            self._places[find] = [
                (index, nth)
                for index, root in enumerate(self._roots)
                for nth, _ in enumerate(find(root))
            ]
        if not self._places[find]:
            raise NothingFits
        index, nth = self.choice(self._places[find])
        return list(find(_open(self._sentences[index])))[nth]

    def pick(self, options: str, count: int = 1) -> list[str]:
        """Different words of an open list, of which training and dev share none."""
        numbered = enumerate(options.split(), 1)
        own = [each for n, each in numbered if (n % _HELD_OUT == 0) == self._is_dev]
        return self.sample(own, min(count, len(own)))

    def one(self, options: str) -> str:
        return self.pick(options)[0]

    def any_of(self, options: str) -> str:
        """A word of a closed list, which the splits share."""
        return self.choice(options.split())

    def chance(self, probability: float) -> bool:
        return self.random() < probability


def _is_tidy(sentence: Sentence) -> bool:
    tree = sentence.tree
    return (
        tree is not None
        and len(sentence.words) <= _MAX_WORDS
        and any(phrase.end - phrase.start == len(tree.tags) for phrase in tree.phrases[:1])
        and _UNTIDY.isdisjoint(node.category for node in tree.nodes())
        and all(map(_PLAIN_WORD.fullmatch, sentence.words))
        and sentence.words[0].istitle()
    )


def _open(sentence: Sentence) -> Node:
    """The tree, with its first word as it would be inside a sentence."""
    root = to_nodes(sentence)
    first = root.leaves[0]
    if first.word != "I" and not first.category.startswith("NNP"):
        first.word = first.word.lower()
    return root
