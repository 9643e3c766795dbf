"""Matches and their nodes, as users read them."""

from dataclasses import dataclass, field

from spacy.tokens import Span

from ..pipeline.constituents import Constituent, to_constituent
from .trees import SearchTree


@dataclass(frozen=True, slots=True, repr=False)
class TreeNode:
    """A phrase, a tag or a word. Unlike constituents, each link of a unary chain is one."""

    _tree: SearchTree
    _node: int

    @property
    def label(self) -> str:
        """The category, tag or word, as the bracketed tree has it."""
        return self._tree.labels[self._node]

    @property
    def roles(self) -> tuple[str, ...]:
        return self._tree.roles.get(self._node, ())

    @property
    def roleset(self) -> str | None:
        """That of a predicate's tag."""
        return self._tree.rolesets.get(self._node)

    @property
    def bounds(self) -> tuple[int, int]:
        """Its words' places among those of the tree, the end excluded."""
        return self._tree.bounds(self._node)

    @property
    def text(self) -> str:
        return self._tree.text(*self.bounds)

    @property
    def span(self) -> Span:
        """In the Doc that was searched or, for a bracketed string, in a Doc of its tree's words."""
        return self._tree.span(*self.bounds)

    @property
    def constituent(self) -> Constituent | None:
        """The constituent over the same words. A bracketed string has none."""
        doc, located = self._tree.doc, self._tree.located
        if doc is None or located is None:
            return None
        return to_constituent(doc, located, *self.bounds)

    @property
    def parent(self) -> "TreeNode | None":
        return TreeNode(self._tree, self._tree.parents[self._node]) if self._node else None

    @property
    def children(self) -> list["TreeNode"]:
        return [TreeNode(self._tree, child) for child in self._tree.children[self._node]]

    def to_string(self, *, roles: bool = False) -> str:
        """The bracketed tree on one line, with labels such as NP-A0 if `roles`. A word is bare."""
        tree, top = self._tree, self._node
        nodes = range(top, tree.ends[top])
        parts = [tree.label_with_roles(node) if roles else tree.labels[node] for node in nodes]
        for node in nodes:
            if tree.children[node]:
                parts[node - top] = "(" + parts[node - top]
                parts[tree.ends[node] - 1 - top] += ")"
        return " ".join(parts)

    def __str__(self) -> str:
        return self.to_string()

    def __repr__(self) -> str:
        return f"TreeNode({self.label}, {self.text!r})"


@dataclass(frozen=True, slots=True)
class TreeMatch:
    """One way in which a pattern matches."""

    node: TreeNode
    """What the pattern's first node matched."""
    names: dict[str, TreeNode | None] = field(hash=False)
    """Every name of the pattern. One under `?` or `|` that this match did not use has None."""
    variables: dict[str, str] = field(hash=False)

    @property
    def span(self) -> Span:
        return self.node.span

    @property
    def text(self) -> str:
        return self.node.text

    def __getitem__(self, name: str) -> TreeNode | None:
        return self.names[name]

    def __contains__(self, name: str) -> bool:
        return self.names.get(name) is not None

    def __str__(self) -> str:
        return str(self.node)
