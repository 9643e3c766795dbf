"""Gold statements as questions: "They met the mayor in Oslo." -> "Where did they meet the mayor?"

(SBARQ (WHADVP Where) (SQ did (NP they) (VP meet (NP the mayor))) ?)
"""

import re
from collections.abc import Iterator

from ...annotation.roles import NUMBERED
from ..headlines import lemma_of
from .editing import Node, phrase, word
from .parts import Clause, clauses
from .stock import Stock

_DO = {"VBD": "did/VBD", "VBZ": "does/VBZ", "VBP": "do/VBP"}
_ADVERBS = {
    "AM-CAU": "why",
    "AM-LOC": "where",
    "AM-MNR": "how",
    "AM-PRP": "why",
    "AM-TMP": "when",
    "A4": "where",
}
_DEGREES = frozenset({"extremely", "pretty", "quite", "really", "so", "very"})
_PEOPLE = frozenset({"i", "me", "you", "he", "him", "she", "her", "we", "us", "they"})
_MAX_WORDS = 20


def question(stock: Stock) -> Node:
    find = stock.choice([_subjects, _degrees, *[_objects, _adjuncts, _obliques] * 2])
    clause, asked = stock.take(find)
    if asked is clause.subject:
        front, rest = _noun_phrase(stock, asked), phrase("SQ", *_predicate(clause))
    else:
        siblings = clause.chain[-1].children
        if find is _obliques:
            front = _noun_phrase(stock, asked.children.pop())
            if stock.chance(0.4):
                siblings.remove(asked)
                front = phrase("WHPP", *asked.children, front)
        else:
            siblings.remove(asked)
            if find is _objects:
                front = _noun_phrase(stock, asked)
            else:
                front = _how(asked) if find is _degrees else _adverb(asked, clause.verb)
        rest = _inverted(clause)
    front.target(clause.verb)
    clause.subject.target(clause.verb)
    return phrase("SBARQ", front, rest, "?/.")


def _inverted(clause: Clause) -> Node:
    *adverbs, top = _predicate(clause)
    verb = clause.verb
    if len(clause.chain) > 1 or lemma_of(verb.roleset) == "be":
        auxiliary, *rest = top.children
        return phrase("SQ", auxiliary, clause.subject, *adverbs, *rest)
    do = _DO[verb.category]
    verb.word, verb.category = lemma_of(verb.roleset), "VB"
    return phrase("SQ", do, clause.subject, *adverbs, top)


def _predicate(clause: Clause) -> list[Node]:
    """What stands between the subject and the stop."""
    return clause.root.children[clause.root.children.index(clause.subject) + 1 : -1]


def _noun_phrase(stock: Stock, node: Node) -> Node:
    first, *rest = node.children
    if re.fullmatch(r"CD( JJ| NN)* NNS", node.shape):
        many = phrase("WHADJP", "how/WRB many/JJ").standing_for(first)
        return phrase("WHNP", many, *rest)
    if re.fullmatch(r"(DT|PRP\$)( JJ| NN)* NNS?", node.shape) and stock.chance(0.7):
        which = stock.choice(["which/WDT", "what/WDT"]) if first.category == "DT" else "whose/WP$"
        return phrase("WHNP", word(which).standing_for(first), *rest)
    is_person = first.word.lower() in _PEOPLE or node.shape == "NNP NNP"
    return phrase("WHNP", "who/WP" if is_person else "what/WP").standing_for(node)


def _adverb(node: Node, verb: Node) -> Node:
    label = node.label(verb)
    spelling = f"{_ADVERBS[label]}/WRB"
    if label == "AM-TMP" and node.leaves[0].word in ("for", "every"):
        spelling = "how/WRB long/RB" if node.leaves[0].word == "for" else "how/WRB often/RB"
    return phrase("WHADVP", spelling).standing_for(node)


def _how(node: Node) -> Node:
    degree, head = node.children
    return phrase(f"WH{node.category}", word("how/WRB").standing_for(degree), head)


def _askable(root: Node) -> Iterator[Clause]:
    for clause in clauses(root):
        leaves, verb = root.leaves, clause.verb
        is_regular = verb.word[0] == verb.roleset[0] or re.match(r"(be|go)[._]", verb.roleset)
        if (
            len(leaves) <= _MAX_WORDS
            and is_regular
            and clause.chain[0].children[0].word.isalpha()
            and not verb.roleset.endswith("LV")
            and not any(leaf.category == "," or leaf.label(verb) == "AM-NEG" for leaf in leaves)
        ):
            yield clause


def _dependents(root: Node, shape: str) -> Iterator[tuple[Clause, Node, str]]:
    """The main verb's sisters that match `shape`, as "PP IN NP", each with its role."""
    for clause in _askable(root):
        for node in clause.chain[-1].children:
            if re.fullmatch(shape, f"{node.category} {node.shape}"):
                yield clause, node, node.label(clause.verb)


def _subjects(root: Node) -> Iterator[tuple[Clause, Node]]:
    for clause in _askable(root):
        finite = clause.chain[0].children[0]
        # In "What is the plan?" the treebank takes "the plan" for the subject.
        equates = clause.verb.roleset == "be.01" and "NP" in clause.chain[-1].shape.split()
        if finite.category != "VBP" and finite.word != "were" and not equates:
            yield clause, clause.subject


def _objects(root: Node) -> Iterator[tuple[Clause, Node]]:
    for clause, node, label in _dependents(root, "NP .*"):
        if label in NUMBERED and not clause.chain[-1].shape.endswith("NP NP"):
            yield clause, node


def _obliques(root: Node) -> Iterator[tuple[Clause, Node]]:
    for clause, node, label in _dependents(root, "PP IN NP"):
        if label in NUMBERED and clause.verb.roleset != "be.01" and node.leaves[0].word != "as":
            yield clause, node


def _adjuncts(root: Node) -> Iterator[tuple[Clause, Node]]:
    for clause, node, label in _dependents(root, "(PP|SBAR|S|NP) .*"):
        if label in _ADVERBS:
            yield clause, node


def _degrees(root: Node) -> Iterator[tuple[Clause, Node]]:
    for clause, node, label in _dependents(root, "ADJP RB JJ|ADVP RB RB"):
        if label and node.children[0].word in _DEGREES:
            yield clause, node
