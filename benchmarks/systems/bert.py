"""The cost of AllenNLP's labeller: spaCy's tagger, then BERT-base once a verb. Random weights.

Auxiliaries get no pass and tags are not Viterbi-decoded, which both favour it.
"""

from collections.abc import Iterator, Sequence

import spacy
import torch
from spacy.tokens import Token
from spacy.util import minibatch
from transformers import AutoTokenizer, BertConfig, BertForTokenClassification

from jobs import Job
from systems import System

N_TAGS = 130
BATCH_SIZE = 16


def load(job: Job) -> System:
    nlp = spacy.load("en_core_web_sm", exclude=["parser", "ner", "lemmatizer"])
    nlp.add_pipe("sentencizer")
    tokenizer = AutoTokenizer.from_pretrained("google-bert/bert-base-uncased")
    model = BertForTokenClassification(BertConfig(num_labels=N_TAGS)).eval()

    def tag_pieces(verbs: list[Token]) -> Iterator[list[int]]:
        sentences = [[word.text for word in verb.sent] for verb in verbs]
        batch = tokenizer(sentences, is_split_into_words=True, padding=True, return_tensors="pt")
        for row, verb in enumerate(verbs):
            start, end = batch.word_to_tokens(row, verb.i - verb.sent.start)
            batch["token_type_ids"][row, start:end] = 1
        yield from model(**batch).logits.argmax(-1).tolist()

    @torch.no_grad()
    def label(texts: Sequence[str]) -> list[object]:
        verbs = [word for doc in nlp.pipe(texts) for word in doc if word.pos_ == "VERB"]
        verbs.sort(key=lambda verb: len(verb.sent))
        return [tags for batch in minibatch(verbs, BATCH_SIZE) for tags in tag_pieces(batch)]

    return label
