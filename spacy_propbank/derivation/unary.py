"""Henderson's joined unary chains: (S (VP go home)) is derived as (S+VP go home)."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import pairwise

from ..annotation import Phrase, Tree

JOINER = "\N{DOWNWARDS ARROW}"
"""Stands for the + above, which some treebanks use in their categories."""


def unary_chains(tree: Tree) -> Iterator[str]:
    """The joined name of each phrase with its only child."""
    return (chain for pair in pairwise(tree.phrases) if (chain := _chain(*pair)))


def join_chains(tree: Tree, chains: Collection[str]) -> Tree:
    phrases: list[Phrase] = []
    for phrase in tree.phrases:
        if phrases and (chain := _chain(phrases[-1], phrase)) in chains:
            phrases[-1] = phrases[-1]._replace(category=chain)
        else:
            phrases.append(phrase)
    return replace(tree, phrases=tuple(phrases))


def split_chains(tree: Tree) -> Tree:
    phrases = (
        Phrase(category, start, end, () if depth else roles)
        for joined, start, end, roles in tree.phrases
        for depth, category in enumerate(joined.split(JOINER))
    )
    return replace(tree, phrases=tuple(phrases))


def _chain(upper: Phrase, lower: Phrase) -> str:
    is_chain = (upper.start, upper.end) == (lower.start, lower.end) and not lower.roles
    return upper.category + JOINER + lower.category if is_chain else ""
