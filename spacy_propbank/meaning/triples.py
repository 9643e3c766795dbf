"""A statement in three normalized strings, for counting."""

from itertools import dropwhile

from ..annotation.roles import base_role, is_modifier
from .coordination import coordinator
from .heads import content_head
from .negation import is_negative
from .parts import SUPPLIED, Draft, Piece, Verb
from .splitting import piece_conjuncts
from .syntax import CLAUSES, NAMES, NOUNS, Branch, Syntax
from .wording import NOMINATIVES, Lemmatize

# The relation has the "not" of "no one" and "nothing".
_PRONOUNS = NOMINATIVES | {"nothing": "anything", "none": "any"}
_PRONOUNS |= dict.fromkeys(("nobody", "noone", "no-one"), "anyone")
_PLACES = ("AM-LOC", "AM-DIR", "AM-GOL")


def make_triple(draft: Draft, lemmatize: Lemmatize) -> tuple[str, str, str]:
    """The doer, the lemmas of the relation, and the main object. What is not told is ""."""
    syntax = draft.syntax
    subject: Piece | None = draft.subject
    objects = [each for each in draft.objects if _can_be_main(each)]
    verbs = tuple(dropwhile(lambda verb: verb.is_modal, draft.verbs))
    dummy = draft.subject.words[0][0].lower() if draft.subject.role is None else None
    if len(verbs) == 1 and verbs[0].is_passive:
        subject = next((each for each in objects if _is_agent(syntax, each)), None)
        objects = [draft.subject] * (dummy != "it") + [o for o in objects if o is not subject]
        objects, verbs = objects or [draft.subject], (verbs[0]._replace(is_passive=False),)
    elif dummy == "there" and objects:
        subject = objects.pop(0)
    elif dummy == "it" and len(objects) > 1 and _is_clause(objects[-1]):
        subject = objects.pop()
    relation = ["not"] * (draft.is_negated and not any(verb.is_negated for verb in verbs))
    for at, verb in enumerate(verbs):
        relation += _verb_words(syntax, verb, at == 0, lemmatize)
    main = min(objects, key=_rank, default=None)
    relation = (relation or ["be"]) + ([main.preposition] if main and main.preposition else [])
    doer, done = (_name(syntax, each, lemmatize) if each else "" for each in (subject, main))
    return doer.lower(), " ".join(relation).lower(), done.lower()


def _verb_words(syntax: Syntax, verb: Verb, is_first: bool, lemmatize: Lemmatize) -> list[str]:
    words = ["not"] * verb.is_negated + ["to"] * (verb.tag == "TO" and not is_first)
    if verb.is_passive:
        words += "be", syntax.forms[verb.word]
    elif syntax.tags[verb.word] == "VBG" and verb.tag == "VBG" and not is_first:
        words.append(syntax.forms[verb.word])
    else:
        words.append(lemmatize(verb.word))
    return words + [syntax.forms[word] for word in verb.extra]


def _can_be_main(piece: Piece) -> bool:
    if piece.role is None:
        return piece.node.category not in ("ADVP", "WHADVP", "SBAR", "S")
    is_place = bool(piece.preposition) and piece.role in _PLACES
    return is_place or piece.role == "AM-PRR" or not is_modifier(piece.role)


def _is_agent(syntax: Syntax, piece: Piece) -> bool:
    """Not so the amount in "was raised by 5%"."""
    is_amount = "CD" in syntax.tags[piece.node.start : piece.node.end]
    return piece.preposition == "by" and (piece.role == "A0" or not is_amount)


def _is_clause(piece: Piece) -> bool:
    return piece.node.category in CLAUSES or piece.node.category == "SBAR"


def _rank(piece: Piece) -> tuple[bool, bool, bool, str]:
    """A bare phrase, then a clause, then one with a preposition; and within each, by role."""
    role = base_role(piece.role or "A9")
    return role in _PLACES, bool(piece.preposition), _is_clause(piece), role


def _name(syntax: Syntax, piece: Piece, lemmatize: Lemmatize) -> str:
    if piece.words[0] == ("you", SUPPLIED):
        return "you"
    found = piece_conjuncts(syntax, piece)
    word = coordinator(syntax, found[0].parent or found[0]) if found else ""
    nodes = found if word in ("and", "or", "nor") else [piece.node]
    return f" {word} ".join(_head(syntax, node, lemmatize) for node in nodes)


def _head(syntax: Syntax, node: Branch, lemmatize: Lemmatize) -> str:
    """The head's lemma, with the rest of its name, hyphenated word or sum of money."""
    head = start = end = content_head(syntax, node)
    forms, tags = syntax.forms, syntax.tags
    if forms[head] == "one" and head and forms[head - 1] == "no":
        return "anyone"
    if forms[head] in _PRONOUNS and (tags[head] == "PRP" or is_negative(syntax, node)):
        return _PRONOUNS[forms[head]]
    is_name = tags[head] in NAMES or (len(forms[head].rstrip(".")) == 1 and tags[head] == "NN")
    while start > node.start:
        is_part = is_name and tags[start - 1] in NOUNS and not syntax.words[start - 1][0].islower()
        if not (
            is_part or "HYPH" in tags[start - 1 : start + 1] or "&" in forms[start - 1 : start + 1]
        ):
            break
        start -= 1
    while end + 1 < node.end and (
        "HYPH" in tags[end : end + 2] or (tags[head] == "$" and tags[end + 1] == "CD")
    ):
        end += 1
    lemma = forms[head] if is_name else lemmatize(head)
    if start > node.start and forms[start - 1] == "not" and tags[head] == "JJ":
        start -= not is_negative(syntax, node)  # "pleaded not guilty"
    if start == end:
        return lemma
    words = [*forms[start:head], lemma, *forms[head + 1 : end + 1]]
    return "".join(
        w + " " * s for w, s in zip(words, syntax.sentence.spaces[start:], strict=False)
    ).strip()
