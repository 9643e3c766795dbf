"""SuPar's BiLSTM CRF parser with random weights, after spaCy's tokenizer and sentencizer.

It decodes without minimum Bayes risk, which is the faster of its two ways.
"""

import sys
from collections.abc import Iterator, Sequence

import torch
from spacy.tokens import Span
from spacy.training.batchers import minibatch_by_words
from supar.models import CRFConstituencyModel
from supar.utils.fn import pad
from supar.utils.transform import Tree

from jobs import Job
from systems import System
from texts import make_sentencizer

N_WORDS = 20_000
N_CHARACTERS = 128
N_LABELS = 140
MAX_CHARACTERS = 20
BATCH_WORDS = 1000
BOUNDARY = 1
"""The number of the sentence's start and end. Padding is 0."""


def load(job: Job) -> System:
    nlp = make_sentencizer()
    model = CRFConstituencyModel(n_words=N_WORDS, n_labels=N_LABELS, n_chars=N_CHARACTERS).eval()

    @torch.no_grad()
    def parse(texts: Sequence[str]) -> list[object]:
        sentences = sorted((each for doc in nlp.pipe(texts) for each in doc.sents), key=len)
        batches = minibatch_by_words(sentences, BATCH_WORDS)
        return [tree for batch in batches for tree in _parse_batch(model, batch)]

    return parse


def _parse_batch(model: CRFConstituencyModel, sentences: list[Span]) -> Iterator[str]:
    words = pad([_number_words(sentence) for sentence in sentences])
    characters = pad([_number_characters(sentence) for sentence in sentences])
    is_fence = words[:, 1:] != 0
    is_span = (is_fence.unsqueeze(1) & is_fence.unsqueeze(2)).triu(1)
    charts = model.decode(*model(words, [characters]), is_span)
    for sentence, chart in zip(sentences, charts, strict=True):
        leaves = Tree.totree([word.text for word in sentence], "TOP")
        spans = [(start, end, f"L{label}") for start, end, label in chart]
        yield Tree.build(leaves, spans).pformat(sys.maxsize)


def _number_words(sentence: Span) -> torch.Tensor:
    return torch.tensor(
        [BOUNDARY, *(1 + word.lower % (N_WORDS - 1) for word in sentence), BOUNDARY]
    )


def _number_characters(sentence: Span) -> torch.Tensor:
    spellings = (
        [1 + ord(character) % (N_CHARACTERS - 1) for character in word.text[:MAX_CHARACTERS]]
        for word in sentence
    )
    return pad([torch.tensor(each) for each in ([BOUNDARY], *spellings, [BOUNDARY])])
