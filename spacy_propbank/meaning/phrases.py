"""Noun phrases: what is set off in them, and what their modifiers are said of."""

from collections.abc import Iterator
from itertools import pairwise

from .coordination import coordinator
from .heads import content_head
from .syntax import CLAUSES, NAMES, NOUNS, PAUSES, Branch, Syntax

_ASIDES = frozenset({"NP", "SBAR", "VP", "ADJP", "RRC", "S"})
_SETTING_OFF = PAUSES | {"-LRB-"}
_ANTECEDENT_ENDS = NOUNS | {"NP", "PP", "NML", "PRP", "DT", "CD"}


def find_asides(syntax: Syntax) -> dict[Branch, range]:
    """Parentheses, and what commas set off from a noun. Each has its words, with those marks."""
    asides = {}
    for node in syntax.phrases:
        children = node.children
        if node.category == "PRN":
            if node.child(*CLAUSES) or node.end - node.start > 3:
                asides[node] = range(node.start, node.end)
        elif node.category == "NP" and len(children) > 2 and children[0].category == "NP":
            if coordinator(syntax, node):
                continue
            for mark, child in pairwise(children[1:]):
                is_set_off = mark.category in _SETTING_OFF and child.category in _ASIDES
                if is_set_off and (child.category != "NP" or _is_apposition(syntax, node, child)):
                    closes = syntax.tags[child.end : child.end + 1] in {
                        ("-RRB-",),
                        (mark.category,),
                    }
                    asides[child] = range(mark.start, child.end + closes)
    return asides


def find_appositions(
    syntax: Syntax, asides: dict[Branch, range]
) -> Iterator[tuple[Branch, Branch]]:
    """Each thing with what it is said to be. The name comes first, if only one of them is one."""
    for node in asides:
        if node.category in ("NP", "ADJP") and (noun := antecedent(syntax, node)):
            is_named = node.category == "NP" and is_name(syntax, node) and not is_name(syntax, noun)
            yield (node, noun) if is_named else (noun, node)
    for node in syntax.phrases:
        if node.category == "NP" and syntax.tags[node.end - 1] in NAMES:
            start = node.end
            for child in reversed(node.children):
                if not NAMES.issuperset(syntax.tags[child.start : child.end]):
                    break
                start = child.start
            is_common = syntax.tags[start - 1] == "NN" and syntax.words[start - 1][0].islower()
            if node.start < start < node.end and is_common:  # "the poet Keats"
                yield syntax.over(start, node.end), syntax.over(node.start, start)


def antecedent(syntax: Syntax, modifier: Branch) -> Branch | None:
    """The words of a noun phrase that come before one of its modifiers."""
    parent = modifier.parent
    if parent is None or parent.category != "NP":
        return None
    for child in reversed(parent.children):
        if child.end <= modifier.start and child.category in _ANTECEDENT_ENDS:
            return syntax.over(parent.start, child.end)
    return None


def is_name(syntax: Syntax, node: Branch) -> bool:
    return syntax.tags[content_head(syntax, node)] in NAMES


def _is_apposition(syntax: Syntax, parent: Branch, node: Branch) -> bool:
    """Not so "Salt Lake City, Utah", "May 4, 1970" or a list."""
    if sum(child.category == "NP" for child in parent.children) > 2:
        return False
    if syntax.tags[content_head(syntax, node)] in ("CD", "$", "RB", "FW") and not node.child("PP"):
        return False
    tags = syntax.tags[node.start : node.end]
    is_bare_name = is_name(syntax, node) and tags[0] in NAMES and "POS" not in tags
    return not (is_bare_name and is_name(syntax, parent.children[0]))
