"""A sentence's tree, as users read it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from spacy.tokens import Doc, Span, Token

from ..annotation import Located, Tree
from ..annotation.augment import role_tree
from ..annotation.heads import head_words
from ..annotation.trees import Node
from ..errors import AnnotationError, NonConstituentError
from ..formats.brackets import format_tree
from .spans import to_span, to_token
from .storage import read_sentences

if TYPE_CHECKING:
    import nltk

_Bounds = tuple[int, int]


class _Layout:
    """One sentence's nodes by their words, worked out when first needed."""

    def __init__(self, located: Located) -> None:
        if located.sentence.tree is None:
            raise AnnotationError(f"The sentence {located.sentence.text[:40]!r} has no tree.")
        self.located, self.tree = located, located.sentence.tree
        self.whole = 0, len(located.offsets)

    @cached_property
    def role_tree(self) -> Tree:
        return role_tree(self.located.sentence)

    @cached_property
    def nodes(self) -> list[Node]:
        return self.role_tree.nodes()

    @cached_property
    def heads(self) -> list[int]:
        return head_words(self.nodes)

    @cached_property
    def chains(self) -> dict[_Bounds, list[int]]:
        """In pre-order, the nodes over each run of words, from the top. A bare root has none."""
        chains: dict[_Bounds, list[int]] = {self.whole: []}
        for index, node in enumerate(self.nodes):
            chains.setdefault((node.start, node.end), []).append(index)
        return chains


@dataclass(frozen=True, slots=True, repr=False)
class Constituent:
    """A run of words that the tree has a node over. A unary chain is one constituent."""

    _doc: Doc
    _layout: _Layout = field(compare=False)
    _bounds: _Bounds
    _anchor: int = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_anchor", self._layout.located.offsets[0])

    @property
    def span(self) -> Span:
        return to_span(self._doc, self._layout.located, *self._bounds)

    @property
    def text(self) -> str:
        """The words, with one space wherever the text has white space."""
        return self._layout.located.text(*self._bounds)

    @property
    def labels(self) -> tuple[str, ...]:
        """The categories from the top down: ("S", "VP"). Empty for a word that is no phrase."""
        return tuple(node.category for node in self._nodes if node.children)

    @property
    def label(self) -> str:
        """The highest category, or the tag of a word that is no phrase."""
        return next((node.category for node in self._nodes), "TOP")

    @property
    def roles(self) -> tuple[str, ...]:
        return next((node.roles for node in self._nodes), ())

    @property
    def tags(self) -> tuple[str, ...]:
        """The tree's own tag for each word."""
        return self._layout.tree.tags[slice(*self._bounds)]

    @property
    def head(self) -> Token:
        """The head word. That of a PP is its preposition, and that of a clause its first verb."""
        layout = self._layout
        node = next(iter(layout.chains[self._bounds]), 0)
        return to_token(self._doc, layout.located, layout.heads[node])

    @property
    def children(self) -> list["Constituent"]:
        nodes = self._layout.nodes
        if chain := self._nodes:
            return [self._at(nodes[child]) for child in chain[-1].children]
        return [self._at(node) for node in nodes if node.parent < 0]

    @property
    def parent(self) -> "Constituent | None":
        if self._bounds == self._layout.whole:
            return None
        parent = self._nodes[0].parent
        if parent < 0:
            return Constituent(self._doc, self._layout, self._layout.whole)
        return self._at(self._layout.nodes[parent])

    @property
    def depth(self) -> int:
        """The most phrases that stand over any one word, from here down."""
        deepest, waiting = 0, [(self, 0)]
        while waiting:
            constituent, depth = waiting.pop()
            depth += len(constituent.labels)
            deepest = max(deepest, depth)
            waiting += [(child, depth) for child in constituent.children]
        return deepest

    def walk(self) -> Iterator["Constituent"]:
        """This constituent and all under it, words included, in pre-order."""
        waiting = [self]
        while waiting:
            yield (constituent := waiting.pop())
            waiting += reversed(constituent.children)

    def phrases(self, *labels: str) -> list["Constituent"]:
        """The phrases from here down, in pre-order: all, or those with one of `labels`."""
        found = (each for each in self.walk() if each.labels)
        return [each for each in found if not labels or not set(labels).isdisjoint(each.labels)]

    def to_string(self, *, roles: bool = False) -> str:
        """The bracketed tree on one line, with labels such as NP-A0 if `roles`."""
        tree = self._layout.role_tree if roles else self._layout.tree
        if self._bounds != self._layout.whole:
            tree = tree.subtree(*self._bounds)
        words = self._layout.located.sentence.words[slice(*self._bounds)]
        return format_tree(tree, words, roles=roles)

    def to_nltk(self, *, roles: bool = False) -> "nltk.Tree":
        import nltk

        return nltk.Tree.fromstring(self.to_string(roles=roles))

    def to_dict(self) -> dict[str, Any]:
        """Nested plain data, with character offsets in the Doc. A word has a tag and a text."""
        made: dict[_Bounds, dict[str, Any]] = {}
        for each in reversed(list(self.walk())):
            start, end = self._layout.located.characters(*each._bounds)
            own = {
                "labels": list(each.labels),
                "roles": list(each.roles),
                "start": start,
                "end": end,
            }
            if children := each.children:
                made[each._bounds] = own | {"children": [made[c._bounds] for c in children]}
            else:
                made[each._bounds] = own | {"tag": each.tags[0], "text": each.text}
        return made[self._bounds]

    def __repr__(self) -> str:
        return f"Constituent({self.label}, {self.text!r})"

    @property
    def _nodes(self) -> list[Node]:
        return [self._layout.nodes[index] for index in self._layout.chains[self._bounds]]

    def _at(self, node: Node) -> "Constituent":
        return Constituent(self._doc, self._layout, (node.start, node.end))


def get_trees(text: Doc | Span) -> list[Constituent]:
    """The tree of each sentence that `text` overlaps."""
    layouts = map(_Layout, read_sentences(text))
    return [Constituent(text[:].doc, layout, layout.whole) for layout in layouts]


def to_constituent(doc: Doc, located: Located, start: int, end: int) -> Constituent:
    """That of the words `start` to `end`, which the sentence's tree has a node over."""
    return Constituent(doc, _layout_of(located), (start, end))


def get_tree(text: Span | Token) -> Constituent | None:
    """The constituent over exactly these words, or None if there is nothing but white space.

    Where a token holds several words, it is the largest one whose span widens to these tokens.
    """
    cover = get_cover(text)
    if cover is not None:
        span = _as_span(text)
        start, end = cover._layout.located.characters(*cover._bounds)
        if start < span.start_char or end > span.end_char:
            if widened := _widening_to(span, cover):
                return widened
            raise NonConstituentError(
                f"{span.text!r} is not a constituent. The smallest that covers it, "
                f"span._.covering_tree, is {cover.text!r}."
            )
    return cover


def _widening_to(span: Span, cover: Constituent) -> Constituent | None:
    layout, offsets = cover._layout, cover._layout.located.offsets
    if len(span) == 1 and not cover.children:
        return cover  # a word of several tokens
    tokens = [token for token in span if not token.is_space]
    starts, lasts = (
        range(bisect_left(offsets, token.idx), bisect_left(offsets, token.idx + len(token)))
        for token in (tokens[0], tokens[-1])
    )
    sizes = [
        (end - start, start) for start, end in layout.chains if start in starts and end - 1 in lasts
    ]
    if not sizes:
        return None
    size, start = max(sizes)
    return Constituent(span.doc, layout, (start, start + size))


def is_constituent(span: Span) -> bool:
    try:
        return get_tree(span) is not None
    except NonConstituentError:
        return False


def get_cover(text: Span | Token) -> Constituent | None:
    """The smallest constituent that covers these words."""
    span = _as_span(text)
    sentences = read_sentences(span)
    if len(sentences) > 1:
        raise NonConstituentError(f"{span.text[:60]!r} reaches over more than one sentence.")
    if not sentences or all(token.is_space for token in span):
        return None
    layout = _layout_of(sentences[0])
    located = layout.located
    start = max(bisect_right(located.offsets, span.start_char) - 1, 0)
    start += located.characters(start, start + 1)[1] <= span.start_char
    end = bisect_left(located.offsets, span.end_char)
    if (start, end) == layout.whole or (start, end) in layout.chains:
        return Constituent(span.doc, layout, (start, end))
    cover = Constituent(span.doc, layout, (start, start + 1))
    while cover._bounds[1] < end and (parent := cover.parent):
        cover = parent
    return cover


_last_layouts: list[_Layout] = []


def _layout_of(located: Located) -> _Layout:
    """Walking a tree by its Spans asks for one sentence again and again, so the last is kept."""
    for layout in _last_layouts[:]:
        if layout.located is located:
            return layout
    layout = _Layout(located)
    _last_layouts[:] = [layout]
    return layout


def _as_span(text: Span | Token) -> Span:
    return text.doc[text.i : text.i + 1] if isinstance(text, Token) else text
