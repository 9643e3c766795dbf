"""The linker's scores: is a word a predicate, in which sense, and what is each span to it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ...arrays import Ints
from ..operations import MASKED, Dropout, table, take, take_by_slot, to_tensor
from . import candidates as c
from .lexicon import N_WORD_CLASSES, NO_ROLESET, Lexicon

N_SPAN_WORDS = 4


class Links(NamedTuple):
    """The linker's input: index arrays, in numpy or in torch. Words are rows of the encoder."""

    predicate_words: Any
    """[n_predicates]"""
    senses: Any
    """[n_predicates, most], padded with NO_ROLESET."""
    groups: Any
    """[n_predicates, most], each predicate's pairs."""
    span_words: Any
    """[n_spans, 4]: the first word, the last, and the two where the first children meet."""
    symbols: Any
    """[n_spans], like the next."""
    parent_symbols: Any
    pair_predicates: Any
    """[n_pairs], like the next two."""
    pair_spans: Any
    pair_ancestors: Any
    paths: Any
    """[n_pairs, 4]"""

    @classmethod
    def of(
        cls, predicates: Ints, senses: Sequence[list[int]], spans: Ints, pairs: Ints, groups: Ints
    ) -> "Links":
        most = max(1, *map(len, senses))
        padded = np.array([each + [NO_ROLESET] * (most - len(each)) for each in senses], np.int32)
        spans, columns = spans.T.copy(), pairs[:, : c.PATH].T.copy()
        first = spans[c.START] + 1
        return cls(
            predicates + 1,
            padded,
            groups,
            np.stack(
                [first, spans[c.END], np.maximum(spans[c.JOINT], first), spans[c.JOINT] + 1], 1
            ),
            spans[c.SYMBOL],
            spans[c.PARENT_SYMBOL],
            columns[c.PREDICATE],
            columns[c.SPAN],
            columns[c.ANCESTOR],
            pairs[:, c.PATH :].copy(),
        )


class Linker(nn.Module):
    def __init__(
        self,
        lexicon: Lexicon,
        *,
        n_symbols: int,
        n_labels: int,
        word_width: int,
        width: int,
        depth: int,
    ) -> None:
        super().__init__()
        self.traits = lexicon.trait_table()
        sense_width = width // 2
        self.word_classes = table(N_WORD_CLASSES, sense_width)
        self.predicate_hidden = nn.Linear(word_width, sense_width)
        self.predicate_output = nn.Linear(sense_width, 2)

        self.rolesets = table(len(lexicon.rolesets), sense_width)
        self.roleset_traits = table(len(lexicon.traits), sense_width, scale=0.05)
        self.read_sense = nn.Linear(word_width, sense_width)
        self.add_sense = nn.Linear(sense_width, word_width)

        self.span_words = nn.Linear(word_width, N_SPAN_WORDS * width)
        self.symbols = table(n_symbols, width, scale=0.1)
        self.parent_symbols = table(n_symbols, width, scale=0.1)
        self.predicate_term = nn.Linear(word_width, width)
        self.predicate_factor = nn.Linear(word_width, width)
        self.span_factor = nn.Linear(width, width)
        self.ancestor_term = nn.Linear(width, width, bias=False)
        self.paths = table(c.N_PATH_ROWS, width)
        self.own = nn.ModuleList(nn.Linear(width, width) for _ in range(depth))
        self.rivals = nn.ModuleList(nn.Linear(width, width, bias=False) for _ in range(depth))
        self.label = nn.Linear(width, n_labels)
        self.dropout = Dropout()

    def find_predicates(self, words: Tensor, classes: Tensor) -> Tensor:
        """words [n_rows, word_width], their lexicon classes [n_rows] -> logits [n_rows, 2]"""
        hidden = self.predicate_hidden(words) + take(self.word_classes, classes)
        return self.predicate_output(self.dropout(torch.relu(hidden)))

    def forward(self, words: Tensor, links: Links) -> tuple[Tensor, Tensor]:
        """The logits of the senses [n_predicates, most] and of the labels [n_pairs, n_labels]."""
        predicates = take(words, links.predicate_words)
        vectors, bias = self._roleset_tables()
        senses = take(vectors, links.senses)
        fit = senses * self.read_sense(predicates).unsqueeze(1)
        sense_logits = fit.sum(2) + take(bias, links.senses)
        odds = sense_logits.detach().softmax(1)
        predicates = predicates + self.add_sense((senses * odds.unsqueeze(2)).sum(1))

        spans = (
            take_by_slot(self.span_words(words), links.span_words, N_SPAN_WORDS)
            + take(self.symbols, links.symbols)
            + take(self.parent_symbols, links.parent_symbols)
        )
        terms = (
            take(spans, links.pair_spans)
            + take(self.predicate_term(predicates), links.pair_predicates)
            + take(self.ancestor_term(spans), links.pair_ancestors)
            + take(self.paths, links.paths).sum(1)
        )
        factors = take(self.predicate_factor(predicates), links.pair_predicates)
        pairs = torch.relu(terms + factors * take(self.span_factor(spans), links.pair_spans))
        # Each pair sees the strongest of what its predicate's other pairs have to offer.
        for own, rivals in zip(self.own, self.rivals, strict=True):
            others = take(rivals(take(pairs, links.groups).amax(1)), links.pair_predicates)
            pairs = pairs + torch.relu(own(self.dropout(pairs)) + others)
        return sense_logits, self.label(self.dropout(pairs))

    def _roleset_tables(self) -> tuple[Tensor, Tensor]:
        """Each roleset's vector, which is its own plus its traits', and a mask for the padding."""
        traits = to_tensor(self.traits, self.rolesets)
        shared = functional.embedding_bag(traits, self.roleset_traits, mode="sum", padding_idx=0)
        bias = self.rolesets.new_zeros(len(self.rolesets))
        bias[: NO_ROLESET + 1] = MASKED
        return self.rolesets + shared, bias
