"""The readers that a config can name. spaCy imports this often, so the rest loads late."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry


@registry.readers("spacy_propbank.Corpus.v1")
def make_reader(path: str, repeats: int = 1) -> Callable[[Language], Iterable[Example]]:
    from .reader import read_examples

    return partial(read_examples, path=Path(path), repeats=repeats)


@registry.readers("spacy_propbank.Mixture.v1")
def mix_readers(*readers: Callable) -> Callable[[Language], Iterable[Example]]:
    return lambda nlp: (example for reader in readers for example in reader(nlp))


@registry.misc("spacy_propbank.FrameFiles.v1")
def read_frame_files(path: str) -> Callable[[], Any]:
    from .reader import read_lexicon

    return partial(read_lexicon, path)
