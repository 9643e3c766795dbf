"""Text labelled by a model, for a smaller model to learn from."""

from itertools import chain
from pathlib import Path
from random import Random

from spacy.language import Language
from spacy.util import minibatch

from ..corpora.docbin import read_corpus, write_corpus
from ..formats.files import read_lines
from ..pipeline.component import find_parser
from ..pipeline.sentences import segment

MAX_WORDS = 80
"""Longer sentences are left out: they cost the most, and are labelled the worst."""


def label(nlp: Language, path: Path, output: Path) -> int:
    """Label a corpus's words, or a text with one paragraph a line. Returns the sentence count."""
    if path.suffix == ".spacy":
        sentences = read_corpus(path)
    else:
        docs = (nlp.make_doc(line) for _, line in read_lines(path))
        sentences = (sentence for doc in docs for sentence, _ in segment(doc).sentences)
    distinct = list({s.words: s for s in sentences if len(s.words) <= MAX_WORDS}.values())
    Random(0).shuffle(distinct)  # a Doc's sentences always share a batch, so they should differ
    labelled = chain.from_iterable(map(find_parser(nlp).parse, minibatch(distinct, 2048)))
    return write_corpus(output, labelled, doc_length=8)
