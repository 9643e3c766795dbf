"""Fine-tuning on partial annotation, without forgetting what that leaves open."""

from collections.abc import Sequence
from dataclasses import replace

from ..annotation import Sentence
from .network import Network
from .parser import Options, Parser


class Rehearsal:
    """Fills a sentence's gaps with the frames that the network gave before it was fine-tuned.

    Trained on the frames of verbs alone, a network would soon unlearn the roles of nouns.
    """

    def __init__(self, original: Network) -> None:
        self._parser, self._coverage = Parser(original, int8=True), original.grammar.coverage

    def __call__(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        parsed = self._parser(sentences, Options())
        return [self._fill(*pair) for pair in zip(sentences, parsed, strict=True)]

    def _fill(self, gold: Sentence, parsed: Sentence) -> Sentence:
        if gold.tree is None or gold.coverage >= self._coverage:
            return gold
        known = {proposition.predicate for proposition in gold.propositions}
        added = (
            each
            for each in parsed.propositions
            if each.predicate not in known and not gold.covers(each.predicate)
        )
        propositions = sorted([*gold.propositions, *added], key=lambda each: each.predicate)
        return replace(gold, propositions=tuple(propositions), coverage=self._coverage)
