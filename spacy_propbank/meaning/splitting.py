"""One statement for each conjunct, where what is said of the whole holds of each."""

from itertools import pairwise

from .coordination import coordinator
from .heads import conjuncts
from .negation import is_denied, is_negative
from .parts import Draft, Piece, trim
from .syntax import CONJUNCTIONS, NOMINALS, Branch, Syntax, word_set
from .wording import Lemmatize, agree, is_plural, negate

MAX_CONJUNCTS = 30
"""A longer list stays whole: each of its statements would repeat the rest of the sentence."""

_DETERMINERS = ("DT", "PRP$")
_SPLIT = NOMINALS | {"PP", "ADJP", "UCP"}
_ADDING = frozenset({"and", "as well as", "but also", "and also", "but", "but not", "and not"})
_ALTERNATIVES = frozenset({"or", "nor", "and/or", "and / or"})
_JOINTLY = word_set(
    "together jointly collectively respectively between among amongst combined apart alike "
    "mutually similar different identical equal"
)
_RECIPROCALS = frozenset({("each", "other"), ("one", "another"), ("the", "same")})
# Verbs that a group does, or undergoes, as a group.
_JOINT_SUBJECTS = word_set(
    "agree alternate argue clash coincide collaborate collide combine compete constitute converge "
    "cooperate correlate differ disagree diverge divorce fight form gather interact intersect kiss "
    "marry meet merge mix negotiate overlap quarrel separate share split total unite"
)
_JOINT_OBJECTS = word_set(
    "alternate balance blend combine compare compose comprise connect consist contrast distinguish "
    "equate join link marry merge mix reconcile separate swap unite whisk"
)


def split(draft: Draft, lemmatize: Lemmatize) -> list[Draft]:
    """At the first coordination that allows it."""
    syntax, pieces = draft.syntax, [draft.subject, *draft.objects]
    joined = {
        at: found for at, each in enumerate(pieces) if (found := piece_conjuncts(syntax, each))
    }
    for at, found in joined.items():
        is_neither = draft.verbs and all(is_denied(syntax, each) for each in found)
        # "Ana and Ben bought a car and a boat" does not say who bought which.
        is_clear = 0 not in joined or len(joined) == 1 or draft.is_negated
        if is_neither or (is_clear and _distributes(draft, at, found, lemmatize)):
            return [_for_conjunct(draft, at, found, each, lemmatize) for each in found]
    return [draft]


def piece_conjuncts(syntax: Syntax, piece: Piece) -> list[Branch]:
    node = piece.node
    words = slice(node.start, node.end)
    may_join = "CC" in syntax.tags[words] or "well" in syntax.forms[words]
    if node.category not in _SPLIT or not may_join:
        return []
    found = conjuncts(syntax, node)
    places = {index for _, index in piece.words}
    if len(found) > MAX_CONJUNCTS or not all(each.start in places for each in found):
        return []
    return [] if found and found[0].category in ("VP", "S") else found


def _distributes(draft: Draft, at: int, found: list[Branch], lemmatize: Lemmatize) -> bool:
    syntax = draft.syntax
    word = coordinator(syntax, found[0].parent or found[0])
    if draft.is_negated:  # "not A or B" denies both, and "not A and B" need not
        return word in _ALTERNATIVES and at > 0 and not draft.objects[at - 1].is_negative
    if word not in _ADDING or (not draft.verbs and any(is_denied(syntax, n) for n in found)):
        return False
    if word == "but" and syntax.forms[found[0].start] in ("all", "everyone", "everything"):
        return False
    forms = [form.lower() for form, _ in draft.words]
    if not (_JOINTLY.isdisjoint(forms) and _RECIPROCALS.isdisjoint(pairwise(forms))):
        return False
    lemma = lemmatize(draft.anchor) if draft.verbs else "be"
    if lemma in ("be", "become"):  # "Ana and Ben are friends", "The winners are Ana and Ben"
        if at < 2 and draft.objects and draft.objects[0].node.category == "NP":
            return at == 1 and not is_plural(syntax, draft.subject)
        return True
    return lemma not in (_JOINT_OBJECTS if at or draft.verbs[-1].is_passive else _JOINT_SUBJECTS)


def _for_conjunct(
    draft: Draft, at: int, found: list[Branch], node: Branch, lemmatize: Lemmatize
) -> Draft:
    syntax, pieces = draft.syntax, [draft.subject, *draft.objects]
    pieces[at] = _conjunct(syntax, pieces[at], found, node)
    relation, verbs = draft.relation, draft.verbs
    verb = verbs[0].word if verbs else draft.anchor
    if not at:
        relation = agree(syntax, pieces[0], relation, verb)
    if verbs and is_denied(syntax, node) and not verbs[0].is_negated:
        relation = negate(syntax, relation, verb, lemmatize)
        verbs = (verbs[0]._replace(is_negated=True), *verbs[1:])
    return draft._replace(subject=pieces[0], relation=relation, objects=pieces[1:], verbs=verbs)


def _conjunct(syntax: Syntax, piece: Piece, found: list[Branch], node: Branch) -> Piece:
    """One conjunct between the words that all of them share."""
    start, end, whole = found[0].start, found[-1].end, found[0].parent or found[0]
    if whole.children[0].category in CONJUNCTIONS:
        start = whole.start  # "both", "neither"
    inside = [at for at, (_, index) in enumerate(piece.words) if start <= index < end]
    words = [word for word in piece.words if node.start <= word[1] < node.end]
    if len(words) > 1 and is_denied(syntax, node) and syntax.forms[node.start] == "not":
        del words[0]
    first = syntax.leaves[found[0].start]
    is_shared = first.parent is whole and first.category in _DETERMINERS  # "the men and women"
    fits = syntax.forms[first.start] not in ("a", "an") or syntax.tags[node.end - 1] == "NN"
    if is_shared and fits and syntax.tags[node.start] not in _DETERMINERS:
        words.insert(0, syntax.words[first.start])
    words = piece.words[: inside[0]] + trim(syntax, words) + piece.words[inside[-1] + 1 :]
    preposition = syntax.forms[words[0][1]] if node.category == "PP" else piece.preposition
    negates = is_negative(syntax, node) and not is_denied(syntax, node)
    return Piece(words, node, piece.role, negates, preposition)
