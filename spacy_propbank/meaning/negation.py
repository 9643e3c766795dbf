"""Whether a predicate is negated, by an adverb, a conjunction or a negative phrase."""

from itertools import pairwise

from ..annotation import Proposition
from ..annotation.roles import is_modifier
from .coordination import coordinator
from .heads import content_head, head_child, preposition
from .syntax import CLAUSES, CONJUNCTIONS, NOMINALS, VERBS, Branch, Syntax, word_set
from .verbs import BE, NOT, Clause

_ADVERBS = NOT | {"never", "neither", "nor", "nowhere", "no"}
_QUANTIFIERS = frozenset({"no", "none", "nothing", "nobody", "noone", "no-one", "neither", "not"})
_ADDITIVE = frozenset({"only", "just", "merely", "simply"})
_AFFIRMING = frozenset({"but", "other"})
_OCCASIONS = word_set(
    "event case circumstance circumstances way means point account condition conditions "
    "respect sense instance stage manner"
)
_EXCLUDING = ("without", "instead of", "rather than", "far from")


def is_negator(syntax: Syntax, node: Branch) -> bool:
    """True of "not", "never" or "no longer", but not "not only" or "not long ago"."""
    forms, first = syntax.forms, node.start
    if node.category not in ("RB", "ADVP") or _ADVERBS.isdisjoint(forms[first : node.end]):
        return False
    if forms[first] == "no":
        return syntax.form(node) in ("no longer", "no more")
    if forms[first] in NOT:
        if not _ADDITIVE.isdisjoint(forms[first + 1 : first + 2]):
            return False
        return node.end - first == 1 or forms[first + 1] in ("yet", "even", "once", "ever", "at")
    return NOT.isdisjoint(forms[first : node.end])


def is_negative(syntax: Syntax, node: Branch, is_adjunct: bool = False) -> bool:
    """Whether a phrase negates its clause: "no one" and "in no event" do, "at no cost" does not."""
    forms = syntax.forms
    if _QUANTIFIERS.isdisjoint(forms[node.start : node.start + 4]):
        return False
    if node.category == "PP":
        opening = preposition(syntax, node)
        head = forms[content_head(syntax, node)]
        is_occasion = head in _OCCASIONS or (forms[node.start], head) == ("at", "time")
        is_inverted = node.parent is not None and node.parent.category == "SINV"
        if not opening or (is_adjunct and not is_occasion and not is_inverted):
            return False
        while node.category == "PP":
            node = head_child(syntax, node)
    elif is_adjunct:
        return False
    first, *rest = forms[node.start : node.end]
    if node.category in CLAUSES or node.category in ("SBAR", "VP", "INTJ", "UH", "CONJP"):
        return False
    if first not in _QUANTIFIERS or "than" in rest[:2] or not _AFFIRMING.isdisjoint(rest[:1]):
        return False
    if first == "not":
        verb = node.parent and node.parent.child(*VERBS)
        if node.category == "ADJP" and verb and forms[verb.start] not in BE:
            return False  # Whoever "pleaded not guilty" did plead.
        return node.category in (*NOMINALS, "ADJP") and _ADDITIVE.isdisjoint(rest[:1])
    return syntax.tags[node.start] not in ("NN", "NNP") or first != "no"  # not "No. 5"


def is_denied(syntax: Syntax, conjunct: Branch) -> bool:
    """Whether it is in "neither A nor B", or is the B of "A but not B"."""
    if conjunct.parent and syntax.forms[conjunct.parent.start] == "neither":
        return coordinator(syntax, conjunct.parent) == "nor"
    forms = syntax.forms[max(conjunct.start - 1, 0) : conjunct.start + 2]
    return any(word == "not" and after not in _ADDITIVE for word, after in pairwise(forms))


def is_excluded(clause: Clause) -> bool:
    """Whether what joins the clause to its sentence negates it: "nor", "without", "instead of"."""
    syntax = clause.syntax
    if any(syntax.form(each) in ("neither", "nor", *_EXCLUDING) for each in _links(clause)):
        return True
    start = clause.top.start
    before = " ".join(syntax.forms[max(start - 2, 0) : start])
    return not clause.is_finite and before.endswith(_EXCLUDING)


def is_negated(syntax: Syntax, proposition: Proposition | None, clause: Clause | None) -> bool:
    """For a predicate of any part of speech. A verb has its `clause`."""
    phrases = []
    for label, start, end, _ in (proposition and proposition.arguments) or ():
        if label == "AM-NEG" and not (clause and clause.escapes(start)):
            if _ADDITIVE.isdisjoint(syntax.forms[start + 1 : start + 2]):
                return True
        elif not clause:
            phrases.append((syntax.over(start, end), is_modifier(label)))
    if clause:
        if is_excluded(clause) or any(is_negator(syntax, each) for each in clause.dependents):
            return True
        phrases = [(node, is_adjunct(clause, node)) for node in clause.dependents]
        phrases += [(clause.subject, False)] if clause.subject else []
    elif proposition and any(
        coordinator(syntax, each) == "nor" for each in _headed(syntax, proposition.predicate)
    ):
        return True
    return any(is_negative(syntax, *each) for each in phrases)


def is_adjunct(clause: Clause, node: Branch) -> bool:
    return clause.modifies(node) or (node.category == "PP" and clause.role(node) is None)


def _links(clause: Clause) -> list[Branch]:
    """The conjunctions that the clause's verb is under. "rather than" counts only before it."""
    syntax, top = clause.syntax, clause.top
    found = [*clause.conjunctions, *(n for n in clause.dependents if n.category in CONJUNCTIONS)]
    if top.start and syntax.forms[top.start - 1] in ("nor", "neither") and top.category != "VP":
        found.append(syntax.leaves[top.start - 1])
    return [each for each in found if each.start < clause.verb]


def _headed(syntax: Syntax, word: int) -> list[Branch]:
    """The phrase over a noun or adjective, and the one above if that is of its kind."""
    own = syntax.leaves[word].parent
    if own is None:
        return []
    return [own, own.parent] if own.parent and own.parent.category == own.category else [own]
