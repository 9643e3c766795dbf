"""The Penn Treebank's conventions, which tree files and column files share."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import accumulate, compress

from ..annotation import Phrase, Sentence, Tree
from ..annotation.roles import AUXILIARIES, ROLE
from ..annotation.words import BRACKET_ESCAPES, guess_spaces, unescape
from .report import Report

MAX_WORDS = 100_000
MAX_DEPTH = 10_000

TRACE = "-NONE-"
ROOTS = frozenset({"", "TOP", "ROOT", "S1"})

_CATEGORY = re.compile(r"-[A-Z]+-|.[^-=|]*")
_ROLE_SUFFIX = re.compile(rf"-({ROLE.pattern})(?![^-=])")
_UNWRITABLE = re.compile(r"[\s\0()\[\]{}]")


def escape(word: str) -> str:
    """A word as one field of a file: "(" as -LRB-, and "_" for white space."""
    return _UNWRITABLE.sub(lambda match: BRACKET_ESCAPES.get(match[0], "_"), word)


def split_label(label: str) -> tuple[str, tuple[str, ...]]:
    """A label's category and roles: NP and A0 for NP-SBJ-1-A0."""
    category = _CATEGORY.match(label)
    assert category is not None
    return category[0], tuple(_ROLE_SUFFIX.findall(label, category.end()))


def make_sentence(words: Sequence[str], tree: Tree | None) -> Sentence:
    """A sentence from words and labels as a treebank spells them. Its traces stay."""
    if tree is not None and words:
        labelled = [(split_label(p.category), p) for p in tree.phrases if p.category not in ROOTS]
        phrases = tuple(Phrase(name, p.start, p.end, roles) for (name, roles), p in labelled)
        tags, tag_roles = zip(*map(split_label, tree.tags), strict=True)
        tree = Tree(tags, phrases, tag_roles if any(tag_roles) else ())
    spaces = guess_spaces(words, tree.tags if tree else None)
    return Sentence(tuple(map(unescape, words)), spaces, tree)


def drop_words(sentence: Sentence, tags: Collection[str]) -> Sentence:
    """Remove the words that bear `tags`, and the phrases and arguments that this empties."""
    tree = sentence.tree
    if tree is None or all(kept := [tag not in tags for tag in tree.tags]):
        return sentence
    position = list(accumulate(kept, initial=0))
    phrases = tuple(
        phrase._replace(start=position[phrase.start], end=position[phrase.end])
        for phrase in tree.phrases
        if position[phrase.start] < position[phrase.end]
    )
    propositions = tuple(
        proposition._replace(
            predicate=position[proposition.predicate],
            arguments=proposition.arguments
            and tuple(
                argument._replace(start=position[argument.start], end=position[argument.end])
                for argument in proposition.arguments
                if position[argument.start] < position[argument.end]
            ),
        )
        for proposition in sentence.propositions
        if kept[proposition.predicate]
    )
    tag_roles = tuple(compress(tree.tag_roles, kept))
    tree = Tree(tuple(compress(tree.tags, kept)), phrases, tag_roles if any(tag_roles) else ())
    words = tuple(compress(sentence.words, kept))
    return Sentence(words, guess_spaces(words, tree.tags), tree, propositions, sentence.coverage)


def drop_auxiliaries(sentence: Sentence, report: Report) -> Sentence:
    kept = tuple(each for each in sentence.propositions if each.roleset not in AUXILIARIES)
    if n_dropped := len(sentence.propositions) - len(kept):
        report.left_out["propositions of auxiliaries"] += n_dropped
    return replace(sentence, propositions=kept)
