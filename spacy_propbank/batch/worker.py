"""A pipeline set up for a long job."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from spacy.tokens import Doc

from ..pipeline.component import find_parser
from ..pipeline.loading import load_pipeline
from ..pipeline.sentences import Segments, write_bounds
from .tokenizing import tokenize

MAX_STRINGS = 500_000
"""A vocabulary of this size forgets each batch's new words. Until then, keeping them is faster."""

_SURROGATE = re.compile("[\ud800-\udfff]")


class Worker:
    """Parses any strings, in memory that does not grow with the job."""

    def __init__(self, model: str | None, **settings: Any) -> None:
        self._nlp = load_pipeline(model, **settings)
        self._nlp.max_length = sys.maxsize
        find_parser(self._nlp)

    @contextmanager
    def parse(self, texts: Iterable[str], *, sentences: bool = False) -> Iterator[Iterator[Doc]]:
        """The Docs, which are valid only within the block. With `sentences`, none is split."""
        nlp = self._nlp
        with nlp.memory_zone() if len(nlp.vocab.strings) > MAX_STRINGS else nullcontext():
            # JSON can spell half of a character, as in a truncated emoji, but spaCy cannot hold it.
            docs = (tokenize(nlp, _SURROGATE.sub("\ufffd", text)) for text in texts)
            yield nlp.pipe(map(_as_one_sentence, docs) if sentences else docs)


def _as_one_sentence(doc: Doc) -> Doc:
    write_bounds(doc, Segments([], [1] + [-1] * (len(doc) - 1) if len(doc) else None))
    return doc
