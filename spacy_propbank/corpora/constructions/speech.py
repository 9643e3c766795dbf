"""Who says a quotation, and how: the tag that stands before, inside or after it."""

from collections.abc import Iterator
from typing import NamedTuple

from ...annotation.sentences import is_verb
from .editing import Node, phrase, word
from .parts import doings, person, prepositional
from .stock import Stock

_SAYING = "said/VBD/say.01 " * 4 + "says/VBZ/say.01"
_ASKING = "asked/VBD/ask.01 " * 3 + "inquired/VBD/inquire.01 demanded/VBD/demand.01"
_REPORTING = """added/VBD/add.01 admitted/VBD/admit.01 announced/VBD/announce.01 argued/VBD/argue.01
    claimed/VBD/claim.01 concluded/VBD/conclude.01 continued/VBD/continue.02 declared/VBD/declare.01
    explained/VBD/explain.01 insisted/VBD/insist.01 noted/VBD/note.01 observed/VBD/observe.02
    reported/VBD/report.01 suggested/VBD/suggest.01 thought/VBD/think.01 warned/VBD/warn.01
    told/VBD/tell.01 told/VBD/tell.01 told/VBD/tell.01 wrote/VBD/write.01 argues/VBZ/argue.01
    believes/VBZ/believe.01 writes/VBZ/write.01"""
_UTTERING = """answered/VBD/answer.01 cried/VBD/cry.01 exclaimed/VBD/exclaim.01 growled/VBD/growl.01
    murmured/VBD/murmur.01 muttered/VBD/mutter.01 protested/VBD/protest.02 remarked/VBD/remark.01
    repeated/VBD/repeat.01 replied/VBD/reply.01 retorted/VBD/retort.01 shouted/VBD/shout.01
    sighed/VBD/sigh.01 stammered/VBD/stammer.01 whispered/VBD/whisper.01 yelled/VBD/yell.01"""
_ANSWERING = frozenset({"answer.01", "reply.01", "retort.01"})
"""Their A1 is what is answered, and the quotation their A2."""

ROLESETS = {word(each).roleset for each in f"{_SAYING} {_REPORTING} {_UTTERING}".split()}
ROLESETS -= _ANSWERING
"""Verbs whose A1 is what is said."""

_MANNERS = """angrily bitterly calmly cheerfully coldly drily eagerly firmly gently gravely hastily
    kindly politely quietly sadly sharply slowly softly sternly warmly"""
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_ADJUNCTS = [
    ("AM-LOC", "in/IN an/DT email/NN"),
    ("AM-LOC", "in/IN a/DT letter/NN"),
    ("AM-LOC", "on/IN the/DT radio/NN"),
    ("AM-MNR", "in/IN a/DT low/JJ voice/NN"),
    ("AM-MNR", "with/IN some/DT warmth/NN"),
    ("AM-TMP", "after/IN a/DT moment/NN"),
]


class Tag(NamedTuple):
    category: str
    """That of the clause which it heads: S, or SINV for "said the nurse"."""
    nodes: list[Node]
    verb: Node

    def quote(self, *nodes: Node) -> None:
        """Make the nodes, together, what is said."""
        label = "A2" if self.verb.roleset in _ANSWERING else "A1"
        Node("", list(nodes)).give(label, self.verb, is_target=True)


def make_tag(
    stock: Stock, *, is_direct: bool = True, asks: bool = False, leads: bool = False
) -> Tag:
    """A tag that `leads` is not inverted, and ends in the VP that is to take the quotation."""
    others = _ASKING if asks else _REPORTING + f" {_UTTERING}" * (2 if is_direct else 0)
    verb = word(stock.any_of(stock.choice([_SAYING, others])))
    is_gold = verb.category == "VBD" and stock.chance(0.2 if is_direct else 0.6)  # may be plural
    speaker = stock.take(_speakers) if is_gold else person(stock)
    speaker.give("A0", verb)
    rest = [] if stock.chance(0.6) else [_adjunct(stock, verb, is_direct)]
    if is_direct and not leads and stock.chance(0.12):
        participle = phrase("S", stock.take(doings).done_by(speaker))
        rest += [word(",/,"), participle.give("AM-ADV", verb)]
    if verb.roleset == "tell.01":
        rest.insert(0, person(stock, "me us them").give("A2", verb))
    elif not leads and stock.chance(0.05 if speaker.shape == "PRP" else 0.2 + 0.35 * is_direct):
        return Tag("SINV", [phrase("VP", verb), speaker, *rest], verb)
    return Tag("S", [speaker, phrase("VP", verb, *rest)], verb)


def _adjunct(stock: Stock, verb: Node, is_direct: bool) -> Node:
    if is_direct and stock.chance(0.5):
        return phrase("ADVP", f"{stock.one(_MANNERS)}/RB").give("AM-MNR", verb)
    if stock.chance(0.4):
        day = f"{stock.any_of(_DAYS)}/NNP"
        return stock.choice([phrase("NP", day), prepositional(f"on/IN {day}")]).give("AM-TMP", verb)
    label, spelling = stock.choice(_ADJUNCTS)
    return prepositional(spelling).give(label, verb)


def _speakers(root: Node) -> Iterator[Node]:
    for verb in root.leaves:
        if verb.roleset in ROLESETS:
            speaker = next((node for node in root.walk() if node.label(verb) == "A0"), None)
            if speaker and speaker.category == "NP":
                tags = [leaf.category for leaf in speaker.leaves]
                if tags[-1].startswith("NN") and not any(map(is_verb, tags)):
                    yield speaker
