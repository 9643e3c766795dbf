"""One verb's dependents, sorted into the words of a relation and its objects."""

from typing import NamedTuple

from ..annotation.roles import PARTICLE, is_numbered
from .analysis import Analysis
from .negation import is_adjunct, is_negator
from .parts import Draft, Piece, Verb, Word
from .syntax import CONJUNCTIONS, Branch
from .verbs import BE, PROVISOS, Clause

_LEFT_OUT = CONJUNCTIONS | {"PRN", "INTJ", "UH", "X", "VP"}
_LONGEST_ADVERB = 3


class Predication(NamedTuple):
    relation: list[Word]
    verb: Verb
    objects: list[Piece]


def predicate(analysis: Analysis, clause: Clause, following: Branch | None = None) -> Predication:
    """`following` is a clause that goes on with this relation, and so is no object."""
    syntax = analysis.syntax
    own, is_negated = [*clause.auxiliaries, clause.verb], False
    extra: list[int] = []
    objects = []
    for node in clause.dependents:
        role, words = clause.role(node), range(node.start, node.end)
        is_pending = following and node.start == clause.verb + 1 and syntax.form(node) == "yet"
        if following and node.holds(following):
            adjective = range(node.start, following.start)
            own += adjective
            extra += (word for word in adjective if syntax.tags[word] in ("JJ", "VBN", "RB"))
        elif is_negator(syntax, node):
            own += words
            is_negated = True
        elif node.category in ("PRT", "RP") or role == PARTICLE or is_pending:
            own += words
            extra += words
        elif _is_inner_adverb(clause, node):
            own += words
        elif (node.children or role) and not _is_left_out(clause, node, role):
            objects.append(analysis.piece(node, role, is_adjunct(clause, node)))
    own.sort()
    if is_negated and clause.auxiliaries and clause.is_finite:
        own.sort(key=lambda word: word != clause.first)  # "Never have I seen"
    verb = Verb(clause.verb, clause.form, extra, clause.is_passive, is_negated)
    return Predication([syntax.words[word] for word in own], verb, objects)


def take_preposition(draft: Draft) -> Draft:
    """A preposition that the verb selects goes to the relation: "relies on", "was signed by"."""
    first = draft.objects[0] if draft.objects else None
    if first is None or not (first.preposition and is_numbered(first.role or "")):
        return draft
    size = len(first.preposition.split())
    taken, rest = first.words[:size], first.words[size:]
    if not rest or " ".join(word for word, _ in taken).lower() != first.preposition:
        return draft
    objects = [first._replace(words=rest), *draft.objects[1:]]
    return draft._replace(relation=draft.relation + taken, objects=objects)


def _is_inner_adverb(clause: Clause, node: Branch) -> bool:
    """One between the subject and the verb, or just after "be": "has also left", "is still"."""
    if node.category not in ("RB", "ADVP", "DT") or node.end - node.start > _LONGEST_ADVERB:
        return False
    syntax = clause.syntax
    if node.start < clause.verb:
        start = clause.subject.end if clause.subject else clause.top.start
        is_set_off = syntax.tags[node.start - 1] == syntax.tags[node.end] == ","
        return start <= node.start and not is_set_off
    is_next = node.start == clause.verb + 1 and node is not clause.dependents[-1]
    return is_next and syntax.forms[clause.verb] in BE and not is_numbered(clause.role(node) or "")


def _is_left_out(clause: Clause, node: Branch, role: str | None) -> bool:
    """A discourse marker, or a remark that is a statement itself: ", killing two", ", which"."""
    tags, first = clause.syntax.tags, clause.syntax.forms[node.start]
    is_participle = node.category == "S" and tags[node.start] in ("VBG", "VBN")
    is_remark = (
        (first == "which" or (is_participle and first not in PROVISOS))
        and not is_numbered(role or "")
        and "," in (tags[node.start - 1], *tags[node.end : node.end + 1])
    )
    return is_remark or role == "AM-DIS" or node.category in _LEFT_OUT
