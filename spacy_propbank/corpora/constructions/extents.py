"""Questions of extent: "How much did rents rise in May?"

(SBARQ (WHADVP How much) (SQ did (NP rents) (VP rise (PP in May))) ?)
"""

from collections.abc import Iterator

from .editing import Node, phrase, word
from .parts import person
from .stock import Stock

# The roleset and the past participle.
_CHANGES = """climb.02:climbed decline.01:declined decrease.01:decreased drop.01:dropped
    dip.01:dipped fall.01:fallen grow.01:grown increase.01:increased rise.01:risen plunge.01:plunged
    shrink.01:shrunk sink.01:sunk slip.01:slipped soar.01:soared tumble.01:tumbled"""
_JOURNEYS = """drive.01:driven stroll.01:strolled run.02:run swim.01:swum march.01:marched
    travel.01:traveled walk.01:walked wander.01:wandered crawl.01:crawled jog.01:jogged"""
_AMOUNTS = """bonds/NNS debt/NN fares/NNS fees/NNS incomes/NNS margins/NNS output/NN pensions/NNS
    population/NN prices/NNS rates/NNS rents/NNS revenue/NN salaries/NNS shares/NNS stocks/NNS
    tariffs/NNS temperature/NN traffic/NN turnout/NN"""
_TIMES = frozenset({"after", "before", "during", "in", "over", "since"})
_MAX_TIME_WORDS = 6


def how_far(stock: Stock) -> Node:
    is_change = stock.chance(0.75)
    roleset, participle = stock.one(_CHANGES if is_change else _JOURNEYS).split(":")
    if is_change:
        noun = stock.one(_AMOUNTS)
        subject = phrase("NP", stock.choice(["", "the/DT", "the/DT", "their/PRP$"]), noun)
    else:
        subject = person(stock)
    times = [stock.take(_times)] * stock.chance(0.7)
    verb = word(f"{roleset.split('.')[0]}/VB/{roleset}")
    if stock.chance(0.3) or any(time.leaves[0].word == "since" for time in times):
        verb.word, verb.category = participle, "VBN"
        auxiliary = word("have/VBP" if subject.shape.endswith("NNS") else "has/VBZ")
    else:
        auxiliary = word(stock.choice(["did/VBD"] * 4 + ["will/MD", "could/MD"]))
        if auxiliary.category == "MD":
            auxiliary.give("AM-MOD", verb)
    fronts = [phrase("WHADVP", "how/WRB far/RB")] * 2
    if is_change:
        fronts.append(phrase("WHADVP", "how/WRB much/RB"))
        fronts.append(phrase("WHPP", "by/IN", phrase("WHNP", "how/WRB much/JJ")))
    front = stock.choice(fronts).give("A2" if is_change else "AM-EXT", verb, is_target=True)
    subject.give("A1" if is_change else "A0", verb, is_target=True)
    action = phrase("VP", verb, *(time.give("AM-TMP", verb) for time in times))
    return phrase("SBARQ", front, phrase("SQ", auxiliary, subject, action), "?/.")


def _times(root: Node) -> Iterator[Node]:
    for parent in root.walk():
        for node in parent.children if parent.category == "VP" else ():
            is_time = node.shape == "IN NP" and node.label(parent.children[0]) == "AM-TMP"
            if is_time and node.leaves[0].word in _TIMES and len(node.leaves) <= _MAX_TIME_WORDS:
                yield node
