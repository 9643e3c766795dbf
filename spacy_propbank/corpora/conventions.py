"""EWT's conventions, which other treebanks are brought to so that all teach the same thing."""

import re
from dataclasses import replace

from ..annotation import Tree

_EWT_TAG = re.compile(
    r"[$,.:]|''|``|-[LR]RB-|ADD|AFX|CC|CD|DT|EX|FW|GW|HYPH|IN|JJ[RS]?|LS|MD|NFP|NNP?S?|PDT|POS"
    r"|PRP\$?|RB[RS]?|RP|SYM|TO|UH|VB[DGNPZ]?|WDT|WP\$?|WRB|XX"
)
_EWT_CATEGORY = re.compile(
    r"(WH)?(ADJP|ADVP|NP|PP)|CONJP|EDITED|FRAG|INTJ|LST|NAC|NML|PRN|PRT|QP|RRC|S|SBARQ?|SINV|SQ"
    r"|UCP|VP|X"
)
_BRACKET_TAGS = dict.fromkeys("([{", "-LRB-") | dict.fromkeys(")]}", "-RRB-")


def punctuation_tag(word: str, tag: str) -> str:
    if tag == ":" and word in (";", "--", "—", "..."):
        return ","
    return _BRACKET_TAGS.get(word, tag)


def tag_prepositions(tree: Tree) -> Tree:
    """TO is for infinitives alone: the preposition is IN."""
    nodes, tags = tree.nodes(), list(tree.tags)
    for parent in nodes:
        if parent.category in ("PP", "WHPP", "QP"):
            for child in parent.children:
                if nodes[child].category == "TO":
                    tags[nodes[child].start] = "IN"
    return replace(tree, tags=tuple(tags))


def find_fault(tree: Tree) -> str | None:
    """Why EWT could not have this tree, as a cause for a `Report`."""
    if not tree.phrases:
        return "sentences without a phrase"
    categories = (phrase.category for phrase in tree.phrases)
    if not all([*map(_EWT_TAG.fullmatch, tree.tags), *map(_EWT_CATEGORY.fullmatch, categories)]):
        return "sentences with a tag or category that EWT lacks"
    if not _are_brackets_siblings(tree):
        return "sentences with a pair of brackets in different phrases"
    return None


def _are_brackets_siblings(tree: Tree) -> bool:
    parents = []
    for node in tree.nodes():
        if node.category == "-LRB-":
            parents.append(node.parent)
        elif node.category == "-RRB-" and parents and parents.pop() != node.parent:
            return False
    return True
