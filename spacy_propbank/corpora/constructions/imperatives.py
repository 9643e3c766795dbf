"""Imperatives that look like nouns, as in recipes and manuals: "Slice carrots."

(S (VP (VB Slice) (NP carrots)) .)
"""

from collections.abc import Iterator

from .editing import Node, phrase, word
from .parts import Deed, deeds, listed, prepositional, transitive
from .stock import Stock

_SOLID_VERBS = """bake.01 boil.01 braise.01 brown.01 chop.01 core.01 crush.01 cube.01 cut.01
    drain.01 fry.01 grate.01 grill.01 halve.01 marinate.01 mash.01 microwave.01 mince.02 oil.01
    peel.01 poach.01 pound.02 quarter.03 salt.01 sear.01 season.01 shred.01 slice.01 steam.01
    trim.01 wash.01"""
_SOLIDS = """apples/NNS bacon/NN beans/NNS beef/NN cabbage/NN carrots/NNS celery/NN cheese/NN
    chicken/NN eggs/NNS fish/NN garlic/NN ginger/NN leeks/NNS lemons/NNS meat/NN mushrooms/NNS
    parsley/NN pears/NNS peppers/NNS pork/NN potatoes/NNS shallots/NNS spinach/NN tomatoes/NNS"""
_LOOSE_VERBS = """beat.01 blend.01 chill.01 combine.01 cool.01 cover.02 heat.01 measure.01 melt.01
    mix.01 pour.01 reserve.01 sift.01 simmer.01 spread.01 sprinkle.01 stir.01 store.01 toss.01
    warm.01"""
_LOOSE = """batter/NN broth/NN butter/NN chocolate/NN cinnamon/NN cocoa/NN cream/NN flour/NN
    honey/NN milk/NN oats/NNS oil/NN pepper/NN rice/NN salt/NN sauce/NN spices/NNS stock/NN sugar/NN
    syrup/NN vinegar/NN water/NN wine/NN yeast/NN yogurt/NN"""
_PLACES = "bowl dish pan pot saucepan skillet"
_CHORES = """brush.01 check.01 clean.01 count.01 dust.02 grease.01 label.01 load.01 lock.01 store.01
    pack.01 paint.01 polish.01 sand.01 seal.01 ship.01 sort.01 stack.01 staple.01 test.01"""
_GOODS = """bolts/NNS boxes/NNS cables/NNS crates/NNS doors/NNS equipment/NN frame/NN hinges/NNS
    jars/NNS lid/NN panels/NNS parts/NNS shelves/NNS surface/NN trays/NNS"""


def recipe_step(stock: Stock) -> Node:
    steps = [_step(stock) for _ in range(stock.choice([1, 1, 1, 2]))]
    front = []
    if stock.chance(0.08):
        front = [_place(stock).give("AM-LOC", *steps[0].verbs), word(",/,")]
    else:
        _add_adjunct(stock, steps[-1])
    return _order(stock, steps, front)


def instruction(stock: Stock) -> Node:
    """A chore, or a gold verb phrase without its articles."""
    if stock.chance(0.25):
        thing = phrase("NP", stock.choice(["", "", "", "all/DT", "old/JJ"]), stock.one(_GOODS))
        return _order(stock, [transitive(stock.pick(_CHORES), thing, "and")], [])
    deed = stock.take(_deeds_with_object)
    for node in deed.phrase.walk():
        if len(node.children) > 1 and node.children[0].word in ("a", "an", "the", "your"):
            del node.children[0]
    deed.phrase.children[1].target(*deed.verbs)
    return _order(stock, [deed], [])


def _order(stock: Stock, steps: list[Deed], front: list[Node]) -> Node:
    nodes = listed([step.phrase for step in steps], "and", marks_last=stock.chance(0.3))
    action = phrase("VP", *nodes) if len(steps) > 1 else nodes[0]
    return phrase("S", *front, action, "./." * stock.chance(0.8))


def _step(stock: Stock) -> Deed:
    is_solid = stock.chance(0.6)
    verbs, foods = (_SOLID_VERBS, _SOLIDS) if is_solid else (_LOOSE_VERBS, _LOOSE)
    nouns = [word(each) for each in stock.pick(foods, stock.choice([1, 1, 1, 2, 3, 4]))]
    thing = phrase("NP", *listed(nouns, "and", marks_last=len(nouns) > 2 and stock.chance(0.4)))
    if len(nouns) == 1 and stock.chance(0.15):
        unit = stock.choice(["pounds", "ounces"] if is_solid else ["cups", "tablespoons"])
        amount = phrase("NP", f"{stock.randint(2, 6)}/CD {unit}/NNS")
        thing = phrase("NP", amount, phrase("PP", "of/IN", thing))
    elif stock.chance(0.25):
        thing.children.insert(0, word(stock.choice(["the/DT", "fresh/JJ", "cold/JJ"])))
    return transitive(stock.pick(verbs, stock.choice([1, 1, 1, 1, 2])), thing, "and")


def _add_adjunct(stock: Stock, step: Deed) -> None:
    adjuncts = [
        ("AM-LOC", _place(stock)),
        ("AM-TMP", prepositional(f"for/IN {stock.randint(2, 30)}/CD minutes/NNS")),
        ("AM-MNR", phrase("ADVP", f"{stock.any_of('well gently evenly lightly')}/RB")),
    ]
    if stock.chance(0.45):
        label, node = stock.choice(adjuncts)
        step.phrase.children.append(node.give(label, *step.verbs))


def _place(stock: Stock) -> Node:
    size = stock.choice(["", "large/JJ", "small/JJ"])
    return prepositional(f"in/IN a/DT {size} {stock.any_of(_PLACES)}/NN")


def _deeds_with_object(root: Node) -> Iterator[Deed]:
    for deed in deeds(root):
        verb, thing, *_ = deed.phrase.children
        has_pronoun = any(leaf.category == "PRP" for leaf in deed.phrase.leaves)
        is_nominal = thing.category == "NP" and thing.leaves[-1].category.startswith("NN")
        if is_nominal and thing.label(verb) == "A1" and not has_pronoun:
            yield deed
