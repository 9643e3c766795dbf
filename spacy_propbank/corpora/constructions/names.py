"""Questions after a name, whose subject is long: "What is selling below cost called?"

(SBARQ (WHNP What) (SQ is (S (VP selling below cost)) (VP called)) ?)
"""

import re
from collections.abc import Iterator

from .editing import Node, phrase, word
from .parts import doings
from .stock import Stock

_NAMING = ["called/VBN/call.01"] * 6 + ["named/VBN/name.01", "nicknamed/VBN/nickname.01"]
_ADVERBS = {"also": "AM-ADV", "often": "AM-TMP", "sometimes": "AM-TMP", "usually": "AM-TMP"}
_MAX_WORDS = 14


def what_called(stock: Stock) -> Node:
    is_clause = stock.chance(0.45)
    thing = phrase("S", stock.take(doings).phrase) if is_clause else stock.take(_things)
    if stock.chance(0.15):
        verb = word("call/VB/call.01")
        caller = phrase("NP", stock.choice(["you/PRP", "we/PRP", "people/NNS", "doctors/NNS"]))
        rest = phrase("SQ", "do/VBP", caller.give("A0", verb), phrase("VP", verb, thing))
    else:
        verb = word(_NAMING[0] if is_clause else stock.choice(_NAMING))
        is_plural = not is_clause and thing.children[0].shape.endswith("NNS")
        forms = ["are/VBP", "were/VBD"] if is_plural else ["is/VBZ", "is/VBZ", "was/VBD"]
        adverb, label = stock.choice(list(_ADVERBS.items()))
        adverbs = [phrase("ADVP", f"{adverb}/RB").give(label, verb)] * stock.chance(0.2)
        rest = phrase("SQ", stock.choice(forms), thing, *adverbs, phrase("VP", verb))
    thing.give("A1", verb, is_target=True)
    front = phrase("WHNP", "what/WP").give("A2", verb, is_target=True)
    return phrase("SBARQ", front, rest, "?/.")


def _things(root: Node) -> Iterator[Node]:
    for node in root.walk():
        if node.category == "NP" and re.fullmatch("NP (PP|SBAR|VP)", node.shape):
            leaves = node.leaves
            is_common = re.fullmatch(r"DT( JJ| NN)* NNS?", node.children[0].shape)
            if is_common and leaves[0].word in ("a", "an", "the") and len(leaves) <= _MAX_WORDS:
                yield node
