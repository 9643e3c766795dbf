"""How each clause hangs in its sentence: under which verb, by which words, and as what."""

from enum import Enum, auto
from typing import NamedTuple

from .analysis import Analysis
from .phrases import antecedent
from .syntax import CLAUSES, Branch, word_set
from .verbs import BE, Clause

WH_PHRASES = ("WHNP", "WHPP", "WHADVP", "WHADJP")
RELATIVES = frozenset({"who", "whom", "whose", "which", "that", "where", "when", "whereby"})
CONDITIONAL = word_set(
    "if unless provided provided_that providing providing_that assuming assuming_that in_case "
    "as_long_as so_long_as even_if only_if only_when whenever if_and_when if_and_only_if"
)
CONDITIONAL_NOUNS = ("in the event", "in case", "on condition", "to the extent")
"""The clause after one of these is no relative clause, even without "that"."""
UNREAL = frozenset({"as if", "as though", "lest", "whether", "whether or not"})

# "if" and "whether" open a complement too.
_ADVERBIAL = (CONDITIONAL | UNREAL) - {"if", "whether", "whether or not"} | {
    *("because", "although", "though", "even though", "while", "whilst", "whereas", "after")
}
_OFTEN_ADVERBIAL = _ADVERBIAL | word_set(
    "as before once since so so_that till until when by without despite upon in_order so_as "
    "instead_of rather_than"
)
_LOOSE = CLAUSES | {"TOP", "PRN", "FRAG", "X", "UCP"}


class Bond(Enum):
    MAIN = auto()
    COMPLEMENT = auto()
    ADJUNCT = auto()
    RELATIVE = auto()


class Link(NamedTuple):
    bond: Bond
    outer: Branch
    """The clause with its conjuncts and what introduces it: "before signing it"."""
    opening: Branch | None
    """What introduces it: "before", "so that", "on which"."""
    marker: str
    """The same, in lower case."""
    governor: Clause | None
    """The nearest verb above."""
    is_direct: bool
    """Whether `outer` is itself a dependent of that verb, or its subject."""
    noun: Branch | None
    """What a relative clause is said of. None if that is the governor's whole clause."""


def find_links(analysis: Analysis) -> dict[Clause, Link]:
    """Each clause's link. A governor comes before the clauses under it."""
    clauses = sorted(analysis.clauses.values(), key=lambda each: each.top.start - each.top.end)
    return {clause: _link(analysis, clause) for clause in clauses}


def continues(clause: Clause, link: Link) -> bool:
    """Whether the clause goes on with its governor's relation: "wants to leave", "is able to"."""
    governor, outer = link.governor, link.outer
    if link.bond is not Bond.COMPLEMENT or clause.subject or clause.is_finite or governor is None:
        return False
    if outer.category not in ("S", "VP") or governor.child("NP") or is_extraposed(link):
        return False
    if not link.is_direct:
        adjective = governor.child("ADJP")
        if adjective is None or outer is not adjective.children[-1]:
            return False
        outer = adjective
    between = (node for node in governor.dependents if governor.verb < node.start < outer.start)
    return governor.verb < outer.start and all(n.category in ("RB", "ADVP", "PRT") for n in between)


def is_extraposed(link: Link) -> bool:
    """Whether a dummy "it" stands for the clause, as in "It is hard to say"."""
    governor = link.governor
    if not (governor and governor.subject) or governor.role(governor.subject):
        return False
    syntax = governor.syntax
    has_own_meaning = (
        governor.is_passive or syntax.forms[governor.verb] in BE or governor.child("NP")
    )
    return syntax.form(governor.subject) == "it" and bool(has_own_meaning)


def wh_phrase(clause: Clause) -> Branch | None:
    above = clause.top.parent
    return above.child(*WH_PHRASES) if above and above.category in ("SBAR", "SBARQ") else None


def _link(analysis: Analysis, clause: Clause) -> Link:
    syntax = clause.syntax
    outer, opening = _lift(analysis, clause.top)
    marker = syntax.form(opening) if opening else ""
    governor, is_direct = analysis.governor(outer), outer in analysis.owners
    noun = antecedent(syntax, outer)
    is_conjunction = noun and " ".join(syntax.forms[noun.start - 1 : noun.end]) in CONDITIONAL_NOUNS
    if noun and not is_conjunction and _is_relative(clause, outer, opening):
        return Link(Bond.RELATIVE, outer, opening, marker, governor, False, noun)
    if governor and is_direct:
        if marker.endswith("which") and syntax.tags[outer.start - 1] == ",":
            bond = Bond.RELATIVE
        else:
            bond = Bond.ADJUNCT if _is_adjunct(clause, governor, outer, marker) else Bond.COMPLEMENT
    elif marker in _OFTEN_ADVERBIAL or (outer.parent and outer.parent.category in _LOOSE):
        bond = Bond.ADJUNCT if opening or governor else Bond.MAIN
    else:
        bond = Bond.COMPLEMENT
    return Link(bond, outer, opening, marker, governor, is_direct, None)


def _lift(analysis: Analysis, node: Branch) -> tuple[Branch, Branch | None]:
    """Up through coordinated clauses, and through the conjunctions and prepositions over them."""
    opening = None
    while node not in analysis.owners and (parent := node.parent):
        if parent.category in ("SBAR", "PP"):
            first = parent.child(node.category) or node
            is_next = opening is None or (opening.start == first.start and node.category == "PP")
            if parent.start < first.start and is_next:
                opening = analysis.syntax.over(
                    parent.start, opening.end if opening else first.start
                )
        elif parent.category not in CLAUSES or node.category not in CLAUSES:
            break
        node = parent
    return node, opening


def _is_relative(clause: Clause, outer: Branch, opening: Branch | None) -> bool:
    if outer.category in ("VP", "S"):
        return clause.form in ("VBG", "VBN", "VBD") and not clause.subject
    if outer.category != "SBAR" or not clause.is_finite:
        return False
    if opening and opening.category != "IN":
        return not RELATIVES.isdisjoint(clause.syntax.forms[opening.start : opening.end])
    is_adjoined = outer.parent is not None and outer.parent.children[0].category == "NP"
    return is_adjoined and opening is None


def _is_adjunct(clause: Clause, governor: Clause, outer: Branch, marker: str) -> bool:
    if outer is governor.subject:
        return False
    if clause.quoted:
        return True
    if governor.role(outer):
        return governor.modifies(outer) or marker in _ADVERBIAL
    is_set_off = outer.start < governor.verb or clause.syntax.tags[outer.start - 1] == ","
    if marker:
        return marker in _OFTEN_ADVERBIAL or (marker == "if" and is_set_off)
    if clause.is_finite:
        return outer.category == "SBAR" and clause.top.category == "SINV"
    return is_set_off
