"""Parsing: from words to trees and propositions."""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import accumulate, pairwise
from multiprocessing import parent_process
from typing import TypeVar

from ..annotation import Sentence
from ..annotation.sentences import is_verb
from ..arrays import Floats, Ints
from ..derivation.moves import replay
from ..derivation.oracle import finished_nodes
from ..errors import PropBankError
from ..grouping import group_by_size
from .constraints import Constraints
from .linking import Unlinked, link
from .runtime import Reading, Runtime
from .search import beam_search, greedy_search

Result = TypeVar("Result")

MAX_DEFAULT_THREADS = 8
"""More would mostly wait for Python's lock."""


@dataclass(frozen=True, kw_only=True)
class Options:
    beam_width: int = 1
    branching: int = 10
    verbs_only: bool = False
    predicates_given: bool = False
    """Whether the predicates are those of each sentence's own propositions."""
    n_threads: int | None = None
    """None follows OMP_NUM_THREADS, or else the cores. In a child process it is 1."""

    def __post_init__(self) -> None:
        for name in ("beam_width", "branching", "n_threads"):
            if (value := getattr(self, name)) is not None and value < 1:
                raise PropBankError(f"{name} must be at least 1, not {value}.")


class Parser:
    """Any thread may call it."""

    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self._constraints = Constraints(runtime.labels)

    def __call__(self, sentences: Sequence[Sentence], options: Options) -> list[Sentence]:
        """Parse sentences that have words."""

        def parse(batch: Sequence[Sentence]) -> list[Sentence]:
            return self._parse(batch, self.runtime.read(batch), options)

        return self._in_batches(parse, sentences, options)

    def with_vectors(
        self, sentences: Sequence[Sentence], options: Options
    ) -> list[tuple[Sentence, Floats]]:
        """Each parse, with the encoder's vectors [n_words + 2, width]."""

        def parse(batch: Sequence[Sentence]) -> Iterable[tuple[Sentence, Floats]]:
            reading = self.runtime.read(batch)
            vectors = (reading.words[rows] for rows in _rows(batch))
            return zip(self._parse(batch, reading, options), vectors, strict=True)

        return self._in_batches(parse, sentences, options)

    def count_threads(self, options: Options) -> int:
        return (options.n_threads or _default_threads()) if self.runtime.is_single_threaded else 1

    def _in_batches(
        self,
        parse: Callable[[Sequence[Sentence]], Iterable[Result]],
        sentences: Sequence[Sentence],
        options: Options,
    ) -> list[Result]:
        batches = list(group_by_size(sentences, self.runtime.batch_words, lambda s: len(s.words)))
        if len(batches) < 2 or (n_threads := self.count_threads(options)) == 1:
            return [result for batch in batches for result in parse(batch)]
        with ThreadPoolExecutor(n_threads) as pool:
            return [result for results in pool.map(parse, batches) for result in results]

    def _parse(
        self, sentences: Sequence[Sentence], reading: Reading, options: Options
    ) -> list[Sentence]:
        runtime, all_rows = self.runtime, _rows(sentences)
        nodes = [
            self._search(sentence, reading.views[rows], options)
            for sentence, rows in zip(sentences, all_rows, strict=True)
        ]
        trees = list(map(runtime.grammar.tree, nodes))
        if reading.predicate_logits is None:
            return [Sentence(s.words, s.spaces, t) for s, t in zip(sentences, trees, strict=True)]

        margins = (reading.predicate_logits[:, 1] - reading.predicate_logits[:, 0]).tolist()
        unlinked = [
            Unlinked(
                s.words, t.tags, own, rows, _predicates(s, t.tags, margins[rows][1:-1], options)
            )
            for s, t, own, rows in zip(sentences, trees, nodes, all_rows, strict=True)
        ]
        found = link(unlinked, reading.words, runtime, self._constraints)
        return [
            Sentence(each.words, each.spaces, tree, tuple(propositions), runtime.grammar.coverage)
            for each, tree, propositions in zip(sentences, trees, found, strict=True)
        ]

    def _search(self, sentence: Sentence, views: Floats, options: Options) -> Ints:
        weights, numbers = self.runtime.search_weights, self.runtime.word_numbers(sentence)
        words = views.reshape(len(views), -1, weights.features.shape[1])
        if options.beam_width == 1 and not len(numbers):
            return finished_nodes(greedy_search(weights, words))
        moves, _ = beam_search(weights, words, numbers, options.beam_width, options.branching)
        return finished_nodes(replay(moves, weights.role_classes))


def _rows(sentences: Sequence[Sentence]) -> list[slice]:
    """Each sentence's rows of a `Reading`."""
    bounds = accumulate((len(sentence.words) + 2 for sentence in sentences), initial=0)
    return [slice(*pair) for pair in pairwise(bounds)]


def _predicates(
    sentence: Sentence, tags: Sequence[str], margins: list[float], options: Options
) -> dict[int, float]:
    """The predicates' words, each with the log odds that it is one."""
    if options.predicates_given:
        words = sorted({proposition.predicate for proposition in sentence.propositions})
        return {word: margins[word] for word in words}
    return {
        word: margin
        for word, margin in enumerate(margins)
        if margin > 0 and (not options.verbs_only or is_verb(tags[word]))
    }


def _default_threads() -> int:
    if parent_process():
        return 1
    if (limit := os.environ.get("OMP_NUM_THREADS", "")).isdecimal() and int(limit):
        return int(limit)
    n_cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(n_cores or 1, MAX_DEFAULT_THREADS)
