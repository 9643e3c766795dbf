"""Pieces that several constructions are built from."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...annotation.roles import NUMBERED
from ...annotation.sentences import is_verb
from .editing import Node, Role, phrase, shared_roles, word
from .stock import Stock

_NAMES = """Abbott Baptiste Carver Delgado Eastwood Farouk Gilchrist Hale Ibsen Jarvis Kowalski
    Lindqvist Moreau Nakamura Okafor Pryce Quill Rahman Sutherland Thorne Ulrich Vance Whitlock
    Yates"""
_FIRST_NAMES = """Ada Bernard Clara Dmitri Edith Felix Greta Hugo Imogen Jasper Kate Leopold Mabel
    Ned Olive Priya Ralph Sylvia Tom Ursula Victor Winifred"""
_PEOPLE = """admiral aunt bishop boy captain chairman child clerk colonel cousin doctor farmer girl
    governor judge king lady landlord lawyer maid man mayor minister mother nurse officer priest
    sailor senator sergeant sheriff soldier spokeswoman stranger uncle widow woman"""
_NO_DEEDS = re.compile(r"(have|know|want|need|like|love|mean|hope|feel|think|believe|let|do)[._]")
_DEED_SHAPE = re.compile(r"VBG? (PRT )?(NP|PP|S|SBAR)( (PRT|NP|PP|ADVP|S|SBAR))*")
_MAX_DEED_WORDS = 14


class Deed(NamedTuple):
    """A verb phrase that lacks only its agent."""

    phrase: Node
    verbs: list[Node]
    roles: list[Role]
    """What the agent is to the predicates in the phrase."""

    def done_by(self, agent: Node, *, is_target: bool = False) -> Node:
        for role in self.roles:
            role.is_target = is_target and role.predicate in self.verbs
        agent.bear(*self.roles)
        return self.phrase


def deeds(root: Node) -> Iterator[Deed]:
    """As "sign the lease"."""
    return _deeds(root, "VB")


def doings(root: Node) -> Iterator[Deed]:
    """As "signing the lease"."""
    return _deeds(root, "VBG")


def _deeds(root: Node, tag: str) -> Iterator[Deed]:
    for node in root.walk():
        if node.category != "VP" or not _DEED_SHAPE.fullmatch(node.shape):
            continue
        verb, inside = node.children[0], node.leaves
        if verb.category != tag or _NO_DEEDS.match(verb.roleset) or not _is_free(inside):
            continue
        outside = [leaf for leaf in root.leaves if leaf not in inside]
        if agent := [leaf for leaf in outside if leaf.label(verb) == "A0"]:
            roles = [role for role in shared_roles(agent) if role.predicate in inside]
            lost = {r for leaf in outside for r in leaf.roles if r.predicate in inside} - {*roles}
            if not any(r.label in NUMBERED or any(r in w.roles for w in inside) for r in lost):
                yield Deed(node, [verb], roles)


def _is_free(leaves: list[Node]) -> bool:
    """Whether the words are few, and would suit any subject."""
    is_bound = any(re.search(r"sel(f|ves)$|^(any|own$)", leaf.word) for leaf in leaves)
    return len(leaves) <= _MAX_DEED_WORDS and not is_bound


def transitive(rolesets: Sequence[str], thing: Node, conjunction: str) -> Deed:
    """Verbs that share their object, which the treebank leaves flat: "wash and peel pears"."""
    verbs = [word(f"{roleset.split('.')[0]}/VB/{roleset}") for roleset in rolesets]
    node = phrase("VP", *listed(verbs, conjunction), thing.give("A1", *verbs, is_target=True))
    return Deed(node, verbs, [Role(verb, "A0") for verb in verbs])


def listed(
    items: Sequence[Node], conjunction: str, mark: str = ",", *, marks_last: bool = False
) -> list[Node]:
    """The items as "a, b and c", or as "a, b, and c"."""
    nodes = [items[0]]
    for item in items[1:]:
        is_last = item is items[-1] and bool(conjunction)
        if mark and (marks_last or not is_last):
            nodes.append(word(f"{mark}/,"))
        if is_last:
            nodes.append(word(f"{conjunction}/CC"))
        nodes.append(item)
    return nodes


def prepositional(spelling: str) -> Node:
    """A PP from "in/IN a/DT pan/NN"."""
    preposition, rest = spelling.split(maxsplit=1)
    return phrase("PP", preposition, phrase("NP", rest))


def person(stock: Stock, pronouns: str = "he she") -> Node:
    title = stock.choice(["Mr.", "Mrs.", "Miss", "Dr.", "Sir", "Captain", stock.one(_FIRST_NAMES)])
    article = stock.choice(["the/DT"] * 4 + ["her/PRP$", "his/PRP$", "the/DT old/JJ"])
    spellings = [
        f"{stock.any_of(pronouns)}/PRP",
        f"{stock.one(_FIRST_NAMES)}/NNP",
        f"{title}/NNP {stock.one(_NAMES)}/NNP",
        f"{article} {stock.one(_PEOPLE)}/NN",
    ]
    return phrase("NP", stock.choice(spellings))


class Clause(NamedTuple):
    """A statement with one main verb."""

    root: Node
    subject: Node
    chain: list[Node]
    """The VPs of the auxiliaries, and then that of the main verb."""
    verb: Node


def clauses(root: Node) -> Iterator[Clause]:
    """The sentence itself, if it is such a statement."""
    if root.category != "S" or not re.search(r"\bNP (ADVP )?VP \.$", root.shape):
        return
    subject = [child for child in root.children if child.category == "NP"][-1]
    chain = [root.children[-2]]
    if root.leaves[-1].word == "?" or not re.match(r"(VB[DPZ]|MD)\b", chain[0].shape):
        return
    while re.fullmatch(r"(MD|VB.?) (RB |ADVP )*VP", chain[-1].shape):
        chain.append(chain[-1].children[-1])
    verb = chain[-1].children[0]
    if is_verb(verb.category) and "CC" not in chain[-1].shape and subject.label(verb) in NUMBERED:
        yield Clause(root, subject, chain, verb)
