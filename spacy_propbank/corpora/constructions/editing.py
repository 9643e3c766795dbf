"""Trees that can be cut and joined. Each word bears its roles, which so move with it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from ...annotation import Coverage, Phrase, Proposition, RoleSpan, Sentence, Tree
from ...annotation.roles import PARTICLE
from ...annotation.words import guess_spaces


@dataclass(eq=False)
class Role:
    """One argument. Where its words come apart, the later runs are its continuations."""

    predicate: "Node"
    label: str
    is_target: bool = False
    """Whether a parser has to find it, to get the construction right."""


@dataclass(eq=False, repr=False)
class Node:
    """A phrase with its children, or a tag with its word."""

    category: str
    children: list["Node"] = field(default_factory=list)
    word: str = ""
    roleset: str = ""
    roles: list[Role] = field(default_factory=list)
    glued_to: "Node | None" = None
    """The word that followed this one without a space."""

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def leaves(self) -> list["Node"]:
        return [node for node in self.walk() if node.word]

    @property
    def shape(self) -> str:
        """The children's categories, as "NP VP ."."""
        return " ".join(child.category for child in self.children)

    def role(self, predicate: "Node") -> Role | None:
        return next((r for r in shared_roles(self.leaves) if r.predicate is predicate), None)

    def label(self, predicate: "Node") -> str:
        role = self.role(predicate)
        return role.label if role else ""

    def bear(self, *roles: Role) -> "Node":
        for leaf in self.leaves:
            leaf.roles += [role for role in roles if role not in leaf.roles]
        return self

    def give(self, label: str, *predicates: "Node", is_target: bool = False) -> "Node":
        """Make this an argument of each predicate."""
        return self.bear(*(Role(predicate, label, is_target) for predicate in predicates))

    def target(self, predicate: "Node") -> None:
        """Make the role that this has already a part of the construction."""
        if role := self.role(predicate):
            role.is_target = True

    def standing_for(self, other: "Node") -> "Node":
        return self.bear(*shared_roles(other.leaves))

    def capitalized(self) -> "Node":
        first = next(leaf for leaf in self.leaves if leaf.word[0].isalnum())
        first.word = first.word[0].upper() + first.word[1:]
        return self


class Example(NamedTuple):
    sentence: Sentence
    targets: frozenset[tuple[int, RoleSpan]]
    """The arguments that make up the construction, each after its predicate."""


def shared_roles(leaves: Sequence[Node]) -> list[Role]:
    return [role for role in leaves[0].roles if all(role in leaf.roles for leaf in leaves)]


def word(spelling: str) -> Node:
    """From "soon/RB", or "said/VBD/say.01" for a predicate."""
    text, tag, *roleset = spelling.split("/")
    return Node(tag, word=text, roleset="".join(roleset))


def phrase(category: str, *parts: Node | str) -> Node:
    """A string stands for its words: phrase("PP", "in/IN", phrase("NP", "a/DT pan/NN"))."""
    groups = (map(word, part.split()) if isinstance(part, str) else [part] for part in parts)
    return Node(category, [node for group in groups for node in group])


def to_nodes(sentence: Sentence) -> Node:
    """The sentence's first tree under the root."""
    assert sentence.tree is not None
    flat = sentence.tree.nodes()
    nodes = [
        Node(each.category, word="" if each.children else sentence.words[each.start])
        for each in flat
    ]
    for node, each in zip(nodes, flat, strict=True):
        node.children = [nodes[child] for child in each.children]
    leaves = [node for node in nodes if node.word]
    for (leaf, following), has_space in zip(pairwise(leaves), sentence.spaces, strict=False):
        leaf.glued_to = None if has_space else following
    for predicate, roleset, arguments, *_ in sentence.propositions:
        leaves[predicate].roleset = roleset
        latest: dict[str, Role] = {}
        for label, start, end, _ in arguments or ():
            role = latest.get(label[2:]) if label.startswith("C-") else None
            role = latest[label] = role or Role(leaves[predicate], label)
            for leaf in leaves[start:end]:
                leaf.roles.append(role)
    return nodes[0]


def to_example(root: Node) -> Example:
    """The roles of predicates that are no longer in the tree are left out."""
    leaves = root.leaves
    words, tags = tuple(leaf.word for leaf in leaves), tuple(leaf.category for leaf in leaves)
    spaces = tuple(
        space and (leaf.glued_to is None or leaf.glued_to is not following)
        for leaf, following, space in zip(
            leaves, [*leaves[1:], None], guess_spaces(words, tags), strict=True
        )
    )
    place = {leaf: index for index, leaf in enumerate(leaves)}
    phrases = tuple(
        Phrase(node.category, place[own[0]], place[own[-1]] + 1)
        for node in root.walk()
        if node.children and (own := node.leaves)
    )
    frames = {leaf: list(_arguments(leaves, leaf)) for leaf in leaves if leaf.roleset}
    propositions = tuple(
        Proposition(place[leaf], leaf.roleset, tuple(span for span, _ in arguments))
        for leaf, arguments in frames.items()
    )
    targets = frozenset(
        (place[leaf], span)
        for leaf, arguments in frames.items()
        for span, role in arguments
        if role.is_target
    )
    sentence = Sentence(words, spaces, Tree(tags, phrases), propositions, Coverage.ALL)
    return Example(sentence, targets)


def _arguments(leaves: list[Node], predicate: Node) -> Iterator[tuple[RoleSpan, Role]]:
    seen, start = set(), 0
    for role, run in groupby(leaves, key=lambda leaf: leaf.role(predicate)):
        end = start + len(list(run))
        if role:
            goes_on = role in seen and role.label != PARTICLE
            yield RoleSpan("C-" * goes_on + role.label, start, end), role
            seen.add(role)
        start = end
