"""Enumerated verb phrases: "The Tenant must not: (a) keep pets; or (b) sublet the flat."

(S (NP The Tenant) (VP must not : (VP (VP (LST ( a )) keep pets) ; or (VP (LST ( b )) ...))) .)
"""

from .editing import Node, phrase, word
from .parts import Deed, deeds, listed, person, transitive
from .stock import Stock

_PARTIES = """Agent Bank Borrower Buyer Client Company Consultant Contractor Customer Distributor
    Employee Employer Executive Guarantor Landlord Lender Licensor Owner Provider Recipient Seller
    Subscriber Supplier Tenant Vendor"""
_VERBS = """alter.01 assign.01 deliver.01 destroy.01 disclose.01 distribute.01 duplicate.01
    export.01 inspect.01 install.01 audit.01 lease.01 license.01 maintain.01 market.01 modify.01
    mortgage.01 publish.01 remove.01 repair.01 replace.01 reproduce.01 retain.01 review.01 store.01
    sublet.01 transfer.01 translate.01 transmit.01 use.01"""
_THINGS = """Assets/NNPS Collateral/NNP Content/NNP Data/NNP Documentation/NNP Equipment/NNP
    Goods/NNPS Materials/NNPS Premises/NNPS Products/NNPS Property/NNP Software/NNP books/NNS
    files/NNS keys/NNS logos/NNS manuals/NNS records/NNS trademarks/NNS vehicles/NNS"""
_NUMBERINGS = ["a b c d e", "a b c d e", "i ii iii iv v", "i ii iii iv v", "1 2 3 4 5", "A B C D E"]


def enumerated(stock: Stock) -> Node:
    subject = _party(stock)
    items = [_item(stock) for _ in range(stock.choice([2, 2, 3, 3, 4, 5]))]
    verbs = [verb for item in items for verb in item.verbs]
    opening = stock.choice(["(/-LRB-"] * 5 + [""])
    for item, number in zip(items, stock.choice(_NUMBERINGS).split(), strict=False):
        marker = phrase("LST", f"{opening} {number}/LS )/-RRB-")
        item.done_by(subject, is_target=True).children.insert(0, marker)
    is_negated = stock.chance(0.5)
    conjunction = "or" if is_negated or stock.chance(0.2) else "and"
    mark, marks_last = stock.choice(";;,"), stock.chance(0.8)
    joined = listed([item.phrase for item in items], conjunction, mark, marks_last=marks_last)
    rest = [*[word(":/:")] * stock.chance(0.6), phrase("VP", *joined)]
    negation = [word("not/RB").give("AM-NEG", *verbs, is_target=True)] * is_negated
    if subject.shape != "PRP" and stock.chance(0.2):
        agrees = word("agrees/VBZ/agree.01")
        clause = phrase("S", *negation, phrase("VP", "to/TO", *rest)).give("A1", agrees)
        return phrase("S", subject.give("A0", agrees), phrase("VP", agrees, clause), "./.")
    modal = word(f"{stock.any_of('shall shall shall will may must')}/MD")
    modal.give("AM-MOD", *verbs, is_target=True)
    if stock.chance(0.15):
        aside = phrase("ADVP", "directly/RB or/CC indirectly/RB").give("AM-MNR", *verbs)
        rest[:0] = [word(",/,"), aside, *[word(",/,")] * (len(rest) == 1)]
    return phrase("S", subject, phrase("VP", modal, *negation, *rest), "./.")


def _party(stock: Stock) -> Node:
    if stock.chance(0.25):
        return person(stock, "you we they")
    article = stock.choice(["the/DT", "the/DT", "each/DT", ""])
    return phrase("NP", f"{article} {stock.one(_PARTIES)}/NNP")


def _item(stock: Stock) -> Deed:
    if stock.chance(0.6):
        return stock.take(deeds)
    thing = phrase("NP", stock.any_of("the/DT the/DT its/PRP$ such/JJ"), stock.one(_THINGS))
    return transitive(stock.pick(_VERBS, stock.choice([1, 1, 2, 3])), thing, "or")
