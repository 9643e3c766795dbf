"""The linker's scores: is a word a predicate, in which sense, and what is each span to it."""

import torch
from torch import Tensor, nn

from ..parsing import candidates as c
from ..parsing.lexicon import N_WORD_CLASSES, Lexicon
from ..parsing.links import N_SPAN_WORDS, Links
from .operations import (
    Dropout,
    add_taken,
    mix_choices,
    multiply_taken,
    score_choices,
    table,
    take,
    take_bag,
    take_by_slot,
    take_max,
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
        self.traits: Tensor
        self.register_buffer("traits", torch.from_numpy(lexicon.trait_table()), persistent=False)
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
        hidden = add_taken(self.predicate_hidden(words), self.word_classes, classes)
        return self.predicate_output(self.dropout(torch.relu(hidden)))

    def forward(self, words: Tensor, links: Links) -> tuple[Tensor, Tensor]:
        """The logits of the senses [n_predicates, most] and of the labels [n_pairs, n_labels]."""
        predicates = take(words, links.predicate_words)
        # A roleset's vector is its own plus its traits'.
        shared = take_bag(self.roleset_traits, take(self.traits, links.senses))
        senses = add_taken(shared, self.rolesets, links.senses)
        sense_logits = score_choices(self.read_sense(predicates), senses, links.senses)
        predicates = predicates + self.add_sense(mix_choices(sense_logits, senses))

        spans = take_by_slot(self.span_words(words), links.span_words, N_SPAN_WORDS)
        spans = add_taken(spans, self.symbols, links.symbols)
        spans = add_taken(spans, self.parent_symbols, links.parent_symbols)
        pairs = multiply_taken(
            self.predicate_factor(predicates),
            links.pair_predicates,
            self.span_factor(spans),
            links.pair_spans,
        )
        pairs = add_taken(pairs, spans, links.pair_spans)
        pairs = add_taken(pairs, self.predicate_term(predicates), links.pair_predicates)
        pairs = add_taken(pairs, self.ancestor_term(spans), links.pair_ancestors)
        pairs = torch.relu(add_taken(pairs, self.paths, links.paths))
        # Each pair sees the strongest of what its predicate's other pairs have to offer.
        for own, rivals in zip(self.own, self.rivals, strict=True):
            others = rivals(take_max(pairs, links.groups))
            update = add_taken(own(self.dropout(pairs)), others, links.pair_predicates)
            pairs = pairs + torch.relu(update)
        return sense_logits, self.label(self.dropout(pairs))
