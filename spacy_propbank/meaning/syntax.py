"""A sentence's tree as linked nodes, which the rules walk up and down."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count

from ..annotation import Sentence
from ..annotation.words import plain_form
from ..errors import AnnotationError

CLAUSES = frozenset({"S", "SINV", "SQ", "SBARQ"})
NOMINALS = frozenset({"NP", "NML", "NX", "NAC", "WHNP"})
VERBS = frozenset({"VB", "VBD", "VBG", "VBN", "VBP", "VBZ"})
NAMES = frozenset({"NNP", "NNPS"})
NOUNS = NAMES | {"NN", "NNS"}
CONJUNCTIONS = frozenset({"CC", "CONJP"})
PAUSES = frozenset({",", ":"})
PUNCTUATION = PAUSES | {".", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP"}


@dataclass(slots=True, eq=False, repr=False)
class Branch:
    """A phrase, or the tag over one word. The root, TOP, has no parent."""

    category: str
    start: int
    end: int
    parent: "Branch | None"
    children: list["Branch"]

    def holds(self, other: "Branch") -> bool:
        return self.start <= other.start and other.end <= self.end

    def child(self, *categories: str) -> "Branch | None":
        """The first child of one of these categories."""
        for child in self.children:
            if child.category in categories:
                return child
        return None

    def ancestors(self) -> Iterator["Branch"]:
        node = self.parent
        while node:
            yield node
            node = node.parent


class Syntax:
    def __init__(self, sentence: Sentence) -> None:
        if sentence.tree is None:
            raise AnnotationError(f"The sentence {sentence.text[:40]!r} has no tree.")
        self.sentence = sentence
        self.tags = sentence.tree.tags
        self.words = list(zip(sentence.words, count()))
        self.forms = list(map(_form, sentence.words))
        """The words in lower case, with ASCII punctuation."""
        self.root = Branch("TOP", 0, len(self.tags), None, [])
        self.leaves: list[Branch] = []
        self.phrases: list[Branch] = []
        """In pre-order, without the root."""
        node = self.root
        for category, start, end, _ in sentence.tree.phrases:
            parent = self._add_leaves(node, start)
            node = Branch(category, start, end, parent, [])
            parent.children.append(node)
            self.phrases.append(node)
        self._add_leaves(node, len(self.tags))
        for node in self.phrases:
            if node.category == "S" and self._is_list_item(node):
                node.category = "VP"

    def _is_list_item(self, node: Branch) -> bool:
        """A bare verb phrase that is parsed as a command, among others: "(b) sell it"."""
        parent, marker = node.parent, node.child("LST")
        if not (parent and parent.category == "VP" and parent.child("VP") and parent.child("CC")):
            return False
        start = marker.end if marker else node.start
        return self.tags[start : start + 1] == ("VB",)

    def _add_leaves(self, node: Branch, stop: int) -> Branch:
        """Hang the words before `stop` on the open phrases. Returns the lowest that stays open."""
        for word in range(len(self.leaves), stop):
            leaf = Branch(self.tags[word], word, word + 1, node, [])
            node.children.append(leaf)
            self.leaves.append(leaf)
            while node.end == leaf.end and node.parent:
                node = node.parent
        return node

    def form(self, node: Branch) -> str:
        return " ".join(self.forms[node.start : node.end])

    def over(self, start: int, end: int) -> Branch:
        """The highest node over just these words. If the tree has none, one is made for them."""
        pieces = []
        while start < end:
            node = self.leaves[start]
            while (up := node.parent) and up.parent and up.start == start and up.end <= end:
                node = up
            pieces.append(node)
            start = node.end
        if len(pieces) == 1:
            return pieces[0]
        parent = next(each for each in pieces[0].ancestors() if each.end >= end)
        return Branch(parent.category, pieces[0].start, end, parent, pieces)


def word_set(words: str) -> frozenset[str]:
    """Words between spaces. An underscore stands for a space within one."""
    return frozenset(word.replace("_", " ") for word in words.split())


@lru_cache(maxsize=4096)
def _form(word: str) -> str:
    return plain_form(word).lower()
