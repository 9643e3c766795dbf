"""Who is to do it: "Ada promised Hugo to wait", and for contrast "Ada urged Hugo to wait".

(S (NP Ada) (VP promised (NP Hugo) (S (VP to (VP wait)))) .)
"""

from .editing import Node, phrase, word
from .parts import deeds, person
from .stock import Stock

# The verb, the preposition before the hearer, and the roles of the hearer and of the clause.
_SUBJECT_CONTROL = [
    *[("promised/VBD/promise.01", "", "A1", "A2")] * 5,
    ("promises/VBZ/promise.01", "", "A1", "A2"),
    ("pledged/VBD/pledge.01", "to", "A1", "A2"),
    ("vowed/VBD/vow.01", "to", "A2", "A1"),
]
_OBJECT_CONTROL = [
    ("advised/VBD/advise.01", "", "A1", "A2"),
    ("asked/VBD/ask.02", "", "A2", "A1"),
    ("convinced/VBD/convince.01", "", "A1", "A2"),
    ("ordered/VBD/order.01", "", "A1", "A2"),
    ("persuaded/VBD/persuade.01", "", "A1", "A2"),
    ("told/VBD/tell.01", "", "A2", "A1"),
    ("urges/VBZ/urge.01", "", "A1", "A2"),
]


def subject_control(stock: Stock) -> Node:
    return _control(stock, by_subject=True)


def object_control(stock: Stock) -> Node:
    return _control(stock, by_subject=False)


def _control(stock: Stock, *, by_subject: bool) -> Node:
    verbs = _SUBJECT_CONTROL if by_subject else _OBJECT_CONTROL
    spelling, preposition, hearer_label, clause_label = stock.choice(verbs)
    verb, deed = word(spelling), stock.take(deeds)
    subject, hearer = person(stock).give("A0", verb), person(stock, "me us him her them")
    action = deed.done_by(subject if by_subject else hearer, is_target=True)
    negation = [word("not/RB").give("AM-NEG", *deed.verbs)] * stock.chance(0.2)
    clause = phrase("S", *negation, phrase("VP", "to/TO", action)).give(clause_label, verb)
    if preposition:
        hearer = phrase("PP", f"{preposition}/IN", hearer)
    predicate = phrase("VP", verb, hearer.give(hearer_label, verb), clause)
    if verb.category == "VBD" and stock.chance(0.25):
        verb.category = "VBN"
        predicate = phrase("VP", stock.choice(["had/VBD", "has/VBZ"]), predicate)
    return phrase("S", subject, predicate, "./.")
