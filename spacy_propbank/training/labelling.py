"""Text labelled by a model, for a smaller model to learn from."""

from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language
from spacy.util import minibatch

from ..annotation import Sentence
from ..corpora.docbin import read_corpus
from ..formats.files import read_lines
from ..pipeline.component import find_parser
from ..pipeline.sentences import segment

MAX_WORDS = 100
"""Longer sentences are left out: they cost the most, and are labelled the worst."""


def label(nlp: Language, path: Path) -> Iterator[Sentence]:
    """The model's annotation of a corpus's sentences, or of a text with one paragraph a line."""
    if path.suffix == ".spacy":
        sentences = read_corpus(path)
    else:
        docs = (nlp.make_doc(line) for _, line in read_lines(path))
        sentences = (sentence for doc in docs for sentence, _ in segment(doc).sentences)
    distinct = {s.words: s for s in sentences if len(s.words) <= MAX_WORDS}
    for batch in minibatch(distinct.values(), 2048):
        yield from find_parser(nlp).parse(batch)
