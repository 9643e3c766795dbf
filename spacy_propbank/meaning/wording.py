"""The few words that are supplied or changed, so that a statement reads as a clause."""

from collections.abc import Callable

from .coordination import coordinator
from .heads import content_head
from .parts import SUPPLIED, Piece, Word, supplied
from .syntax import VERBS, Syntax
from .verbs import BE, Clause

Lemmatize = Callable[[int], str]

NOMINATIVES = {"me": "I", "him": "he", "her": "she", "us": "we", "'s": "we", "them": "they"}
_PLURALS = frozenset({"we", "us", "'s", "you", "they", "them", "these", "those", "both", "many"})
_DO = {"VBD": "did", "VBZ": "does"}


def copula(syntax: Syntax, subject: Piece, is_past: bool = False) -> str:
    if is_plural(syntax, subject):
        return "were" if is_past else "are"
    return "was" if is_past else "am" if subject.words[0][0] == "I" else "is"


def nominative(syntax: Syntax, subject: Piece) -> Piece:
    """Gives "he" for the "him" of "asked him to leave"."""
    index = subject.words[0][1]
    if len(subject.words) == 1 and (pronoun := NOMINATIVES.get(syntax.forms[index])):
        return (
            subject._replace(words=[(pronoun, index)]) if syntax.tags[index] == "PRP" else subject
        )
    return subject


def make_finite(clause: Clause, subject: Piece, relation: list[Word], is_past: bool) -> list[Word]:
    """Gives "was signing", "was signed", "had left" and "was to leave"."""
    syntax, first = clause.syntax, clause.first
    form = copula(syntax, subject, is_past)
    if syntax.forms[first] == "having":
        form = "had" if is_past else "has" if form == "is" else "have"
    elif syntax.forms[first] != "being":
        return supplied(f"{form} to" if clause.form == "VB" else form) + relation
    return [(form, first), *(word for word in relation if word[1] != first)]


def negate(syntax: Syntax, relation: list[Word], verb: int, lemmatize: Lemmatize) -> list[Word]:
    """Put in the "not" of a "neither", "nor" or "without", with "do" if there is no auxiliary."""
    at = _first_verb(syntax, relation, verb)
    (_, index), before, after = relation[at], relation[:at], relation[at + 1 :]
    if index != SUPPLIED and relation[at] == syntax.words[index]:
        if syntax.tags[index] in ("TO", "VBG", "VBN"):
            return supplied("not") + relation
        if index == verb and syntax.forms[verb] not in BE:
            do_not = supplied(_DO.get(syntax.tags[verb], "do") + " not")
            return [*do_not, *before, (lemmatize(verb), verb), *after]
    return [relation[at], *supplied("not"), *before, *after]


def agree(syntax: Syntax, subject: Piece, relation: list[Word], verb: int) -> list[Word]:
    """For one conjunct of a subject: "Ana sings" from "Ana and Ben sing"."""
    at = _first_verb(syntax, relation, verb)
    word, index = relation[at]
    if word in ("are", "were"):
        word = copula(syntax, subject, is_past=word == "were")
    elif word in ("do", "have") or (index != SUPPLIED and syntax.tags[index] == "VBP"):
        word = _third_person(word) if copula(syntax, subject) == "is" and word.isalpha() else word
    return [*relation[:at], (word, index), *relation[at + 1 :]]


def is_plural(syntax: Syntax, subject: Piece) -> bool:
    if subject.words[0][1] == SUPPLIED or coordinator(syntax, subject.node) == "and":
        return True
    head = content_head(syntax, subject.node)
    return syntax.tags[head] in ("NNS", "NNPS") or syntax.forms[head] in _PLURALS


def _first_verb(syntax: Syntax, relation: list[Word], verb: int) -> int:
    for at, (_, index) in enumerate(relation):
        if index in (SUPPLIED, verb) or syntax.tags[index] in (*VERBS, "MD", "TO"):
            return at
    return 0


def _third_person(verb: str) -> str:
    if verb.lower() in ("have", "am", "are"):
        return "has" if verb.lower() == "have" else "is"
    if verb.endswith("y") and verb[-2:-1] not in "aeiou":
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")
