"""The paper's augmented labels and split tags."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from .heads import head_words
from .roles import PARTICLE
from .sentences import Coverage, Proposition, Sentence
from .trees import Tree

SPLIT_ROLES = ("AM-CAU", "AM-DIR", "AM-EXT", "AM-LOC", "AM-MNR", "AM-PNC", "AM-PRP", "AM-TMP")


def augment_labels(tree: Tree, propositions: Iterable[Proposition]) -> Tree:
    """Put each argument's role on the highest node over its words, in place of the tree's roles.

    (S (NP Nina) (VP (MD may) (VP go)))  ->  (S (NP-A0 Nina) (VP (MD-AM-MOD may) (VP go)))

    An argument that is no constituent has no node, and leaves no mark.
    """
    by_span: defaultdict[tuple[int, int], set[str]] = defaultdict(set)
    for proposition in propositions:
        for label, start, end, _ in proposition.arguments or ():
            if label != PARTICLE:
                by_span[start, end].add(label)

    def take(start: int, end: int) -> tuple[str, ...]:
        return tuple(sorted(by_span.pop((start, end), ())))

    phrases = tuple(p._replace(roles=take(p.start, p.end)) for p in tree.phrases)
    tag_roles = tuple(take(word, word + 1) for word in range(len(tree.tags)))
    return Tree(tree.tags, phrases, tag_roles if any(tag_roles) else ())


def role_tree(sentence: Sentence) -> Tree:
    """The paper's tree. Its roles come from the propositions, unless nothing is known of those."""
    assert sentence.tree is not None
    if sentence.coverage is Coverage.NONE and not sentence.propositions:
        return sentence.tree
    return augment_labels(sentence.tree, sentence.propositions)


def split_tags(tree: Tree, roles: Collection[str] = SPLIT_ROLES) -> Tree:
    """Copy each phrase's role, if it is one of `roles`, to the tag of the phrase's head word.

    (PP-AM-TMP (IN on) (NP Friday))  ->  (PP-AM-TMP (IN-AM-TMP on) (NP Friday))

    A tag takes one role, that of the lowest such node, and keeps no other.
    """
    nodes = tree.nodes()
    tag_roles: list[tuple[str, ...]] = [()] * len(tree.tags)
    for node, head in zip(nodes, head_words(nodes), strict=True):
        for role in node.roles:
            if role in roles:
                tag_roles[head] = (role,)
    return Tree(tree.tags, tree.phrases, tuple(tag_roles) if any(tag_roles) else ())
