"""Text without annotation, as Docs for a teacher to label."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ..formats.files import read_lines
from ..pipeline.sentences import segment
from ..pipeline.storage import make_doc

MAX_WORDS = 80
"""Longer sentences are left out: they cost the most, and are labelled the worst."""
_DOC_SENTENCES = 4
"""A large corpus loads faster with several sentences to a Doc."""


def read_text(path: Path, nlp: Language) -> Iterator[Doc]:
    """The distinct sentences of a file with one paragraph a line."""
    paragraphs = (nlp.make_doc(line) for _, line in read_lines(path))
    sentences = (sentence for doc in paragraphs for sentence in segment(doc).readings())
    distinct = list({s.words: s for s in sentences if len(s.words) <= MAX_WORDS}.values())
    Random(0).shuffle(distinct)  # a Doc's sentences always share a batch, so they should differ
    return (make_doc(nlp.vocab, group) for group in minibatch(distinct, _DOC_SENTENCES))
