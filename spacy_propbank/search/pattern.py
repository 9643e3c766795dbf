"""A compiled pattern."""

from collections.abc import Iterable, Iterator
from typing import Any

from spacy.tokens import Doc, Span

from ..errors import PropBankError
from ..pipeline.constituents import Constituent
from ..pipeline.storage import read_sentences
from .conditions import VARIABLE, Bindings
from .matches import TreeMatch, TreeNode
from .trees import SearchTree, read_written

Searchable = Doc | Span | Constituent | str


class TreePattern:
    """A pattern in Tregex's language, such as "NP < (PP=modifier < (IN < of))"."""

    def __init__(self, pattern: str) -> None:
        from .compiler import compile_pattern

        self.pattern = pattern
        self._condition, names = compile_pattern(pattern)
        self.names = tuple(sorted(names))

    def findall(self, text: Searchable, *, unique: bool = False) -> list[TreeMatch]:
        """A match for each way the pattern fits or, if `unique`, the first at each node.

        A string holds bracketed trees. In a Span, a match's node lies within it, and the
        pattern's other nodes anywhere in the sentence.
        """
        return list(self.finditer(text, unique=unique))

    def finditer(self, text: Searchable, *, unique: bool = False) -> Iterator[TreeMatch]:
        """The matches of `findall`, each found when it is asked for."""
        for tree, nodes in _trees(text):
            yield from self.match_tree(tree, nodes, unique=unique)

    def match_tree(
        self, tree: SearchTree, nodes: Iterable[int] | None = None, *, unique: bool = False
    ) -> Iterator[TreeMatch]:
        condition, nothing = self._condition, Bindings()
        for node in range(len(tree.labels)) if nodes is None else nodes:
            for bound in condition(tree, node, nothing):
                names = {n: TreeNode(tree, bound[n]) if n in bound else None for n in self.names}
                variables = {key[1:]: bound[key] for key in bound if key.startswith(VARIABLE)}
                yield TreeMatch(TreeNode(tree, node), names, variables)
                if unique:
                    break

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.pattern,)

    def __repr__(self) -> str:
        return f"TreePattern({self.pattern!r})"


def _trees(text: Searchable) -> Iterator[tuple[SearchTree, Iterable[int] | None]]:
    """Each tree, and the nodes to try if those are not all."""
    if isinstance(text, str):
        if text.strip() and "(" not in text:
            raise PropBankError(
                f"{text[:40]!r} is no bracketed tree. To search text, parse it first."
            )
        lines = text.removeprefix("\ufeff").split("\n")
        yield from ((tree, None) for tree in read_written(lines, "The string"))
    elif isinstance(text, Doc | Span | Constituent):
        span = text.span if isinstance(text, Constituent) else text[:]
        for located in read_sentences(span):
            tree = SearchTree.of_sentence(located, span.doc)
            yield tree, None if isinstance(text, Doc) else _nodes_within(tree, span)
    else:
        raise PropBankError(
            f"Give a Doc, a Span or a bracketed string, not a {type(text).__name__}."
        )


def _nodes_within(tree: SearchTree, span: Span) -> Iterator[int]:
    assert tree.located is not None
    first, last = span.start_char, span.end_char
    for node in range(len(tree.labels)):
        start, end = tree.located.characters(*tree.bounds(node))
        if first <= start and end <= last:
            yield node
