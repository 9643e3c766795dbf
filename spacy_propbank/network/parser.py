"""Parsing: from words to trees and propositions."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from multiprocessing import parent_process
from typing import TypeVar

import numpy as np
import torch

from ..annotation import Proposition, Sentence
from ..arrays import Floats, Ints
from ..derivation.moves import replay
from ..derivation.oracle import finished_nodes
from ..errors import PropBankError
from ..grouping import group_by_size
from .encoders.transformer import Transformer
from .encoders.vocabulary import Vocabulary
from .linker.constraints import Constraints
from .linker.questions import Question, ask, choose_predicates
from .network import Network
from .runtimes import Int8Runtime, Reading, TorchRuntime
from .ssn.search import beam_search, greedy_search

Result = TypeVar("Result")

_BATCH_WORDS = {"cpu": 512, "cuda": 8192}
_NO_WORD_NUMBERS = np.zeros(0, np.int32)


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

        def parse(batch: Sequence[Sentence]) -> list[Sentence]:
            return self._parse(batch, self._runtime.read(batch), options)

        return self._in_batches(parse, sentences, options)

    def with_vectors(
        self, sentences: Sequence[Sentence], options: Options
    ) -> list[tuple[Sentence, Floats]]:
        """Each parse, with the encoder's vectors [n_words + 2, width]."""

        def parse(batch: Sequence[Sentence]) -> Iterable[tuple[Sentence, Floats]]:
            readings = self._runtime.read(batch)
            vectors = (reading[0] for reading in readings)
            return zip(self._parse(batch, readings, options), vectors, strict=True)

        return self._in_batches(parse, sentences, options)

    def count_threads(self, options: Options) -> int:
        if self._uses_torch:  # which has threads of its own
            return 1
        return options.n_threads or (1 if parent_process() else torch.get_num_threads())

    def _in_batches(
        self,
        parse: Callable[[Sequence[Sentence]], Iterable[Result]],
        sentences: Sequence[Sentence],
        options: Options,
    ) -> list[Result]:
        n_threads = self.count_threads(options)
        batches = list(group_by_size(sentences, self.batch_words, lambda each: len(each.words)))
        if n_threads == 1 or len(batches) < 2:
            return [result for batch in batches for result in parse(batch)]
        with ThreadPoolExecutor(n_threads) as pool:
            return [result for results in pool.map(parse, batches) for result in results]

    def _parse(
        self, sentences: Sequence[Sentence], readings: Sequence[Reading], options: Options
    ) -> list[Sentence]:
        grammar = self._network.grammar
        parsed: list[Sentence] = []
        asked: list[tuple[int, Floats, Floats, Question]] = []
        for given, reading in zip(sentences, readings, strict=True):
            nodes = self._search(given, reading, options)
            sentence = Sentence(given.words, given.spaces, grammar.tree(nodes))
            if self._network.linker is not None:
                vectors, _, logits = reading
                margins = logits[1:-1, 1] - logits[1:-1, 0]
                if options.predicates_given:
                    words = np.unique([p.predicate for p in given.propositions]).astype(np.int32)
                else:
                    words = choose_predicates(sentence, margins, verbs_only=options.verbs_only)
                questions = ask(sentence, nodes, words, self._network.lexicon)
                asked += [(len(parsed), vectors, margins, question) for question in questions]
            parsed.append(sentence)
        if self._network.linker is None:
            return parsed

        found: list[list[Proposition]] = [[] for _ in parsed]
        if asked:
            answers = self._runtime.link(
                [each[1] for each in asked], [each[3].links for each in asked]
            )
            for (index, _, margins, question), (senses, labels) in zip(asked, answers, strict=True):
                found[index] += question.answer(margins, senses, labels, self._constraints)
        return [
            Sentence(each.words, each.spaces, each.tree, tuple(propositions), grammar.coverage)
            for each, propositions in zip(parsed, found, strict=True)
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
