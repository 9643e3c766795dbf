"""Content heads, as in Universal Dependencies: past prepositions, auxiliaries and the copula."""

from collections.abc import Container, Sequence

from .coordination import own_conjuncts
from .syntax import CLAUSES, NOMINALS, NOUNS, PUNCTUATION, VERBS, Branch, Syntax
from .verbs import BE

_PREDICATES = ("NP", "ADJP", "PP", "UCP", "ADVP")
_CLAUSE_HEADS = [{"VP"}, CLAUSES, {"ADJP", "UCP"}, {"NP"}, {"PP", "SBAR", "FRAG"}]
_OBJECTS = [NOMINALS | CLAUSES | {"SBAR", "UCP"}, {"PP"}, {"ADJP", "ADVP", "QP", "VP"}]
_FROM_LEFT: dict[str, Sequence[Container[str]]] = {
    **dict.fromkeys((*CLAUSES, "FRAG", "RRC"), _CLAUSE_HEADS),
    "VP": [{"VP"}, VERBS, {"MD"}],
    "SBAR": [CLAUSES | {"SBAR", "FRAG"}],
    "PP": _OBJECTS,
    "WHPP": _OBJECTS,
    "QP": [{"$", "#"}, {"CD"}, NOUNS],
}
_FROM_RIGHT: dict[str, Sequence[Container[str]]] = {
    "ADJP": [{"JJ", "JJR", "JJS", "VBN", "VBG"}, {"ADJP"}, NOUNS],
    "ADVP": [{"RB", "RBR", "RBS"}, {"ADVP"}, {"JJ", "JJR", "JJS", "IN", "RP"}],
}
_NOUN_HEADS = NOUNS | {"NML", "NX", "PRP", "EX", "ADD", "FW"}
_NO_HEADS = PUNCTUATION | {"POS", "CC", "CONJP", "LST", "PRN", "PP", "SBAR"}
_PREPOSITIONS = frozenset({"IN", "TO", "VBG", "VBN", "RP", "JJ"})


def content_head(syntax: Syntax, node: Branch) -> int:
    """That is "senate" in "by the senate", "go" in "to go" and "cold" in "that it is cold"."""
    while node.children:
        node = head_child(syntax, node)
    return node.start


def head_child(syntax: Syntax, node: Branch) -> Branch:
    """The child that holds the content head, which in a coordination is the first conjunct's."""
    children = node.children
    if len(children) == 1:
        return children[0]
    if conjuncts := own_conjuncts(syntax, node):
        return conjuncts[0]
    if node.category in NOMINALS:
        return _noun(children)
    if node.category in ("VP", "SQ", "SINV", "S") and (found := _predicate(syntax, node)):
        return found
    if children[0].category == "WHNP" and syntax.forms[node.start].endswith("ever"):
        return children[0]  # "whoever breaks it"
    if node.category == "PP" and (word := node.child("IN", "TO")):
        children = [child for child in children if child.start > word.start] or children
    rule = _FROM_LEFT.get(node.category)
    ordered = children if rule else children[::-1]
    for categories in rule or _FROM_RIGHT.get(node.category, ()):
        for child in ordered:
            if child.category in categories:
                return child
    return next((child for child in children if child.category not in _NO_HEADS), children[0])


def preposition(syntax: Syntax, node: Branch) -> range:
    """The words that open a prepositional phrase: "by", "out of". Empty for other phrases."""
    words: list[int] = []
    while node.category in ("PP", "WHPP"):
        inner = head_child(syntax, node)
        before = (
            child for child in node.children if child.start < inner.start or not inner.children
        )
        words += [child.start for child in before if child.category in _PREPOSITIONS]
        node = inner
    return range(words[0], words[-1] + 1) if words else range(0)


def _noun(children: list[Branch]) -> Branch:
    """The last noun before any modifier that follows it."""
    noun = None
    for child in children:
        if child.category in ("$", "#"):
            return child
        if child.category in _NOUN_HEADS:
            noun = child
        elif child.category in ("NP", "WHNP") and not noun:
            if child.children[-1].category != "POS":
                return child
        elif noun and (child.category in ("NP", "PP", "SBAR", "S", "VP") or child.category == ":"):
            break
    if noun:
        return noun
    candidates = [child for child in children if child.category not in _NO_HEADS]
    if len(candidates) > 1 and candidates[-1].category in ("RB", "ADVP"):
        candidates.pop()
    return (candidates or children)[-1]


def _predicate(syntax: Syntax, node: Branch) -> Branch | None:
    """What follows the copula, if the node has one and no further verb."""
    verb = node.child(*VERBS)
    if not verb or syntax.forms[verb.start] not in BE or node.child("VP"):
        return None
    after = [child for child in node.children if child.start > verb.start]
    if node.category != "VP":
        after = after[1:]  # the subject
    elif "EX" in syntax.tags[max(verb.start - 3, 0) : verb.start]:
        return verb
    phrases = sorted(after, key=lambda child: child.category == "ADVP")
    return next((child for child in phrases if child.category in _PREDICATES), verb)


def conjuncts(syntax: Syntax, node: Branch) -> list[Branch]:
    """The conjuncts of the node's head, or none: "men" and "women" in "to men and women here"."""
    while node.children:
        if found := own_conjuncts(syntax, node):
            return found
        inner = head_child(syntax, node)
        if node.category in (*CLAUSES, "VP") and node.child("NP", *VERBS):
            break  # a clause of its own, whatever its verbs or their objects join
        node = inner
    return []
