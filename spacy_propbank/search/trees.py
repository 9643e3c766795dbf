"""Trees as Tregex sees them: words are nodes too, and a node is its number in pre-order."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from ..annotation import Located
from ..annotation.augment import role_tree
from ..errors import AnnotationError, FileFormatError
from ..formats.brackets import COMMENTS
from ..formats.treebank import ROOTS, escape
from ..pipeline.spans import to_span

_TOKEN = re.compile(r"(\()\s*([^\s()]*)|(\))|([^\s()]+)")


@dataclass
class SearchTree:
    """A tree as it is written. Any node without children is a word."""

    labels: list[str]
    parents: list[int]
    """-1 for the top node."""
    has_root: bool = False
    """Whether the top node is a sentence's root, which patterns may call ROOT or TOP."""
    roles: dict[int, tuple[str, ...]] = field(default_factory=dict)
    rolesets: dict[int, str] = field(default_factory=dict)
    located: Located | None = None
    doc: Doc | None = None
    heads: dict[int, int] = field(default_factory=dict, compare=False)
    """The head children that have been looked up so far."""

    @classmethod
    def of_sentence(cls, located: Located, doc: Doc | None = None) -> "SearchTree":
        """The tree of `parse_string` under ROOT, with the roles and rolesets beside its labels."""
        sentence = located.sentence
        if sentence.tree is None:
            raise AnnotationError(f"The sentence {sentence.text[:40]!r} has no tree.")
        tree = cls(["ROOT"], [-1], has_root=True, located=located, doc=doc)
        rolesets = {each.predicate: each.roleset for each in sentence.propositions}
        numbers = {-1: 0}
        for index, node in enumerate(role_tree(sentence).nodes()):
            number = numbers[index] = len(tree.labels)
            tree.labels.append(node.category)
            tree.parents.append(numbers[node.parent])
            if node.roles:
                tree.roles[number] = node.roles
            if not node.children:
                tree.labels.append(escape(sentence.words[node.start]))
                tree.parents.append(number)
                if node.start in rolesets:
                    tree.rolesets[number] = rolesets[node.start]
        return tree

    def with_root(self) -> "SearchTree":
        """The tree under its own root, whatever that is called, or else under a new one."""
        if self.labels[0] in ROOTS:
            return SearchTree(self.labels, self.parents, has_root=True)
        parents = [-1, *(parent + 1 for parent in self.parents)]
        return SearchTree(["ROOT", *self.labels], parents, has_root=True)

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.parents]
        for node, parent in enumerate(self.parents[1:], 1):
            children[parent].append(node)
        return children

    @cached_property
    def ends(self) -> list[int]:
        """For each node, the first one after it that it does not dominate."""
        ends = list(range(1, len(self.labels) + 1))
        for node in reversed(range(len(ends))):
            if children := self.children[node]:
                ends[node] = ends[children[-1]]
        return ends

    @cached_property
    def leaves(self) -> list[int]:
        return [node for node, children in enumerate(self.children) if not children]

    def bounds(self, node: int) -> tuple[int, int]:
        """The node's words, the end excluded."""
        return self._n_words_before[node], self._n_words_before[self.ends[node]]

    def label_with_roles(self, node: int) -> str:
        return "-".join((self.labels[node], *self.roles.get(node, ())))

    def text(self, start: int, end: int) -> str:
        if self.located is not None:
            return self.located.text(start, end)
        return " ".join(self.labels[leaf] for leaf in self.leaves[start:end])

    def span(self, start: int, end: int) -> Span:
        if self.doc is not None and self.located is not None:
            return to_span(self.doc, self.located, start, end)
        return self._own_doc[start:end]

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((*self.labels, self.doc, self.located and self.located.offsets[0]))

    @cached_property
    def _n_words_before(self) -> list[int]:
        return list(accumulate((not children for children in self.children), initial=0))

    @cached_property
    def _own_doc(self) -> Doc:
        return Doc(Vocab(), words=[self.labels[leaf] for leaf in self.leaves])


def read_written(lines: Iterable[str], name: Path | str) -> Iterator[SearchTree]:
    """Each bracketed tree. Unlike a corpus's, it may have any shape: (a (b) c) has two words."""
    labels: list[str] = []
    parents: list[int] = []
    parent, first_line = -1, 0
    for number, line in enumerate(lines, 1):
        if parent < 0 and line.startswith(COMMENTS):
            continue
        for opening, label, closing, word in _TOKEN.findall(line):
            if opening:
                if parent < 0:
                    first_line = number
                parents.append(parent)
                parent = len(labels)
                labels.append(label)
            elif parent < 0:
                cause = (
                    f"{word[:40]!r} stands outside any tree." if word else "A ')' closes nothing."
                )
                raise FileFormatError(name, number, cause)
            elif closing:
                parent = parents[parent]
                if not labels[-1]:  # () is no node
                    del labels[-1], parents[-1]
                if parent < 0 and labels:
                    yield SearchTree(labels, parents)
                    labels, parents = [], []
            elif labels[-1]:
                parents.append(parent)
                labels.append(word)
            else:  # the label of a bracket that ended the line before
                labels[-1] = word
    if parent >= 0:
        raise FileFormatError(name, first_line, "The tree that starts here lacks a ')'.")
