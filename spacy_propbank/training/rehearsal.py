"""Fine-tuning on partial annotation, without forgetting what that leaves open."""

from collections.abc import Sequence
from dataclasses import replace

from ..annotation import Proposition, RoleSpan, Sentence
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
    own = [_completed(each, found.get(each[:2])) for each in gold.propositions]
    known = {each.predicate for each in own}
    added = [
        each
        for each in parsed.propositions
        if each.predicate not in known and not gold.covers(each.predicate)
    ]
    propositions = tuple(sorted(own + added, key=lambda each: each.predicate))
    return replace(gold, propositions=propositions, coverage=max(gold.coverage, parsed.coverage))


def _completed(gold: Proposition, found: Sequence[RoleSpan] | None) -> Proposition:
    """`found` are the model's arguments, if it agrees on the predicate and its roleset."""
    if gold.is_complete or found is None:
        return gold
    known = gold.arguments or ()
    added = [new for new in found if not any(own.rules_out(new) for own in known)]
    arguments = tuple(sorted([*known, *added], key=lambda each: each.start))
    return gold._replace(arguments=arguments, is_partial=False)
