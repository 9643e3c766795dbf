"""Constituency trees as flat pre-order lists, so that no depth meets a recursion limit."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import PropBankError


class Phrase(NamedTuple):
    """A node over the words `start` to `end`, the end excluded."""

    category: str
    start: int
    end: int
    roles: tuple[str, ...] = ()

    def shifted(self, n_words: int) -> "Phrase":
        return self._replace(start=self.start + n_words, end=self.end + n_words)


class Node(NamedTuple):
    """A phrase, or the tag over one word, with its place in `Tree.nodes`."""

    category: str
    start: int
    end: int
    roles: tuple[str, ...]
    parent: int
    """-1 for a child of the root."""
    children: list[int]
    """Empty for a tag."""


@dataclass(frozen=True, slots=True)
class Tree:
    """One tag a word, and the phrases over them in pre-order. The root, TOP, is left out.

    (TOP (S (NP (NNS Dogs)) (VP (VBP bark)))) is
    Tree(("NNS", "VBP"), (Phrase("S", 0, 2), Phrase("NP", 0, 1), Phrase("VP", 1, 2))).
    """

    tags: tuple[str, ...]
    phrases: tuple[Phrase, ...]
    tag_roles: tuple[tuple[str, ...], ...] = ()
    """The roles on each tag, or empty where no tag has any."""

    def nodes(self) -> list[Node]:
        """Phrases and tags together, in pre-order. Raises if the phrases do not form a tree."""
        nodes: list[Node] = []
        ancestors: list[int] = []
        for category, start, end, roles, is_phrase in self._in_order():
            while ancestors and nodes[ancestors[-1]].end <= start:
                ancestors.pop()
            parent = ancestors[-1] if ancestors else -1
            if not start < end <= (nodes[parent].end if ancestors else len(self.tags)):
                raise PropBankError(
                    f"The phrase {category} over words {start} to {end} is empty, "
                    "or reaches past its parent or the sentence."
                )
            if ancestors:
                nodes[parent].children.append(len(nodes))
            if is_phrase:
                ancestors.append(len(nodes))
            nodes.append(Node(category, start, end, roles, parent, []))
        return nodes

    def _in_order(self) -> Iterator[tuple[str, int, int, tuple[str, ...], bool]]:
        n_seen = 0
        for word, tag in enumerate(self.tags):
            while n_seen < len(self.phrases) and self.phrases[n_seen].start == word:
                yield *self.phrases[n_seen], True
                n_seen += 1
            yield tag, word, word + 1, self.tag_roles[word] if self.tag_roles else (), False
        if n_seen < len(self.phrases):
            raise PropBankError(
                f"{self.phrases[n_seen]} is out of pre-order, or starts outside the sentence."
            )

    def subtree(self, start: int, end: int) -> "Tree":
        """The nodes that lie within the words `start` to `end`."""
        inside = (p for p in self.phrases if start <= p.start and p.end <= end)
        phrases = tuple(phrase.shifted(-start) for phrase in inside)
        return Tree(self.tags[start:end], phrases, self.tag_roles[start:end])

    @classmethod
    def join(cls, trees: Iterable["Tree"]) -> "Tree":
        """The trees side by side, under one root."""
        tags: list[str] = []
        phrases: list[Phrase] = []
        tag_roles: list[tuple[str, ...]] = []
        for tree in trees:
            phrases += [phrase.shifted(len(tags)) for phrase in tree.phrases]
            tags += tree.tags
            tag_roles += tree.tag_roles or [()] * len(tree.tags)
        return cls(tuple(tags), tuple(phrases), tuple(tag_roles) if any(tag_roles) else ())

    def without_roles(self) -> "Tree":
        return Tree(self.tags, tuple(Phrase(*phrase[:3]) for phrase in self.phrases))
