"""Fine-tuning on partial annotation, without forgetting what that leaves open."""

from collections.abc import Sequence
from dataclasses import replace

from ..annotation import Sentence
from ..network.network import Network
from ..network.runtime import make_parser
from ..parsing.parser import Options


class Rehearsal:
    """Fills a sentence's gaps with the frames that the network gave before it was fine-tuned.

    Trained on the frames of verbs alone, a network would soon unlearn the roles of nouns.
    """

    def __init__(self, original: Network) -> None:
        self._parser = make_parser(original, int8=True)

    def __call__(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        return list(map(add_frames, sentences, self._parser(sentences, Options())))


def add_frames(gold: Sentence, parsed: Sentence) -> Sentence:
    """`gold`, with the predicates and arguments of `parsed` where its own are unknown."""
    if gold.tree is None:
        return gold
    found = {(each.predicate, each.roleset): each.arguments for each in parsed.propositions}
    own = [
        each._replace(arguments=found.get(each[:2])) if each.arguments is None else each
        for each in gold.propositions
    ]
    known = {each.predicate for each in own}
    added = [
        each
        for each in parsed.propositions
        if each.predicate not in known and not gold.covers(each.predicate)
    ]
    propositions = tuple(sorted(own + added, key=lambda each: each.predicate))
    return replace(gold, propositions=propositions, coverage=max(gold.coverage, parsed.coverage))
