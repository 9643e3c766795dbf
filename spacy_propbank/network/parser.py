"""Parsing: from words to trees and propositions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from math import tanh
from multiprocessing import parent_process
from typing import TypeVar

import numpy as np
import torch

from ..annotation import Proposition, Sentence, Tree
from ..annotation.sentences import is_verb
from ..arrays import Floats, Ints
from ..derivation.moves import replay
from ..derivation.oracle import finished_nodes
from ..errors import PropBankError
from .encoders.transformer import Transformer
from .encoders.vocabulary import Vocabulary
from .linker.candidates import find_candidates
from .linker.constraints import Constraints
from .linker.model import Links
from .network import Network
from .runtimes import Int8Runtime, Reading, TorchRuntime
from .ssn.search import beam_search, greedy_search

_BATCH_WORDS = {"cpu": 512, "cuda": 8192}
_NO_WORD_NUMBERS = np.zeros(0, np.int32)
_Text = TypeVar("_Text")


@dataclass(frozen=True, kw_only=True)
class Options:
    beam_width: int = 1
    branching: int = 10
    verbs_only: bool = False
    predicates_given: bool = False
    """Whether the predicates are those of each sentence's own propositions."""
    n_threads: int | None = None
    """None follows torch, which follows OMP_NUM_THREADS. In a child process it is 1."""

    def __post_init__(self) -> None:
        for name in ("beam_width", "branching", "n_threads"):
            if (value := getattr(self, name)) is not None and value < 1:
                raise PropBankError(f"{name} must be at least 1, not {value}.")


class Parser:
    """A network's weights as they are now, laid out for parsing. Any thread may call it."""

    def __init__(self, network: Network, *, int8: bool) -> None:
        """`int8` applies on the CPU, to an encoder of BERT's family."""
        self._network = network.eval()
        self._weights = network.ssn.search_weights()
        self._constraints = Constraints(network.labels.items)
        device = network.ssn.label_bias.device.type
        self.batch_words = _BATCH_WORDS.get(device, _BATCH_WORDS["cuda"])
        is_fast = int8 and device == "cpu" and isinstance(network.encoder, Transformer)
        self._runtime = Int8Runtime(network) if is_fast else TorchRuntime(network)
        self._uses_torch = not is_fast

    def __call__(self, sentences: Sequence[Sentence], options: Options) -> list[Sentence]:
        """Parse sentences that have words."""
        parse = partial(self._parse, options=options)
        n_threads = self.count_threads(options)
        batches = list(batch_by_words(sentences, self.batch_words, lambda each: len(each.words)))
        if n_threads == 1 or len(batches) < 2:
            return [sentence for batch in batches for sentence in parse(batch)]
        with ThreadPoolExecutor(n_threads) as pool:
            return [sentence for batch in pool.map(parse, batches) for sentence in batch]

    def count_threads(self, options: Options) -> int:
        if self._uses_torch:  # which has threads of its own
            return 1
        return options.n_threads or (1 if parent_process() else torch.get_num_threads())

    def _parse(self, sentences: Sequence[Sentence], options: Options) -> list[Sentence]:
        network = self._network
        readings = self._runtime.read(sentences)
        pairs = list(zip(sentences, readings, strict=True))
        nodes = [self._search(sentence, reading, options) for sentence, reading in pairs]
        trees = [network.grammar.tree(each) for each in nodes]
        parsed = [
            Sentence(s.words, s.spaces, tree) for s, tree in zip(sentences, trees, strict=True)
        ]
        if network.linker is None:
            return parsed
        predicates = [
            _predicates(sentence, tree, reading[2], options)
            for (sentence, reading), tree in zip(pairs, trees, strict=True)
        ]
        found = self._link(parsed, readings, nodes, predicates)
        coverage = network.grammar.coverage
        return [
            Sentence(sentence.words, sentence.spaces, sentence.tree, propositions, coverage)
            for sentence, propositions in zip(parsed, found, strict=True)
        ]

    def _search(self, sentence: Sentence, reading: Reading, options: Options) -> Ints:
        ssn, encoder = self._network.ssn, self._network.encoder
        words = reading[1].reshape(len(sentence.words) + 2, ssn.n_words, -1)
        predicts_words = isinstance(encoder, Vocabulary)
        if options.beam_width == 1 and not predicts_words:
            return finished_nodes(greedy_search(self._weights, words))
        numbers = encoder.prepare(sentence) if predicts_words else _NO_WORD_NUMBERS
        moves, _ = beam_search(self._weights, words, numbers, options.beam_width, options.branching)
        return finished_nodes(replay(moves, self._weights.role_classes))

    def _link(
        self,
        sentences: Sequence[Sentence],
        readings: Sequence[Reading],
        nodes: Sequence[Ints],
        predicates: Sequence[tuple[Ints, list[float]]],
    ) -> list[tuple[Proposition, ...]]:
        lexicon = self._network.lexicon
        found: list[tuple[Proposition, ...]] = [()] * len(sentences)
        jobs = []
        for index, (words, _) in enumerate(predicates):
            if len(words):
                spans, pairs, groups = find_candidates(nodes[index], words)
                senses = [lexicon.senses(sentences[index].words, word) for word in words.tolist()]
                jobs.append(
                    (index, senses, spans, pairs, Links.of(words, senses, spans, pairs, groups))
                )
        if not jobs:
            return found
        outputs = self._runtime.link(
            [readings[job[0]][0] for job in jobs], [job[-1] for job in jobs]
        )
        for (index, senses, spans, pairs, _), (sense_logits, logits) in zip(
            jobs, outputs, strict=True
        ):
            sentence, (words, scores) = sentences[index], predicates[index]
            assert sentence.tree is not None
            rolesets = [
                lexicon.rolesets.items[known[best]]
                if known
                else lexicon.guess_roleset(sentence.words[word], sentence.tree.tags[word])
                for word, known, best in zip(words, senses, sense_logits.argmax(1), strict=True)
            ]
            arguments = self._constraints.arguments(logits, spans, pairs)
            found[index] = tuple(map(Proposition, words.tolist(), rolesets, arguments, scores))
        return found


def _predicates(
    sentence: Sentence, tree: Tree, logits: Floats, options: Options
) -> tuple[Ints, list[float]]:
    """The predicate words, and the probability that each is one."""
    margins = logits[1:-1, 1] - logits[1:-1, 0]
    if options.predicates_given:
        words = np.array(sorted({p.predicate for p in sentence.propositions}), np.int32)
    else:
        words = np.flatnonzero(margins > 0).astype(np.int32)
        if options.verbs_only:
            words = words[[is_verb(tree.tags[word]) for word in words]]
    return words, [round(0.5 + 0.5 * tanh(margin / 2), 4) for margin in margins[words].tolist()]


def batch_by_words(
    texts: Iterable[_Text], n_words: int, length: Callable[[_Text], int]
) -> Iterator[list[_Text]]:
    """Batches in order, each ended by the text that brings it to `n_words`."""
    batch, total = [], 0
    for text in texts:
        batch.append(text)
        total += length(text) or 1
        if total >= n_words:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
