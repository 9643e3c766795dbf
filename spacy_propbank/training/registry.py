"""The readers that a config can name. spaCy imports this often, so the rest loads late."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from ..errors import PropBankError


@registry.readers("spacy_propbank.Corpus.v1")
def make_reader(path: str) -> Callable[[Language], Iterable[Example]]:
    return mix_readers({"only": path}, {})


@registry.readers("spacy_propbank.Mixture.v1")
def mix_readers(
    paths: dict[str, str], repeats: dict[str, int]
) -> Callable[[Language], Iterable[Example]]:
    """Corpora by name. Each comes once an epoch, or as often as `repeats` says."""
    from .reader import read_examples

    if strays := repeats.keys() - paths.keys():
        raise PropBankError(f"repeats names {', '.join(strays)}, which paths does not.")
    sources = [Path(path) for name, path in paths.items() for _ in range(repeats.get(name, 1))]
    return lambda nlp: (example for path in sources for example in read_examples(nlp, path))


@registry.misc("spacy_propbank.FrameFiles.v1")
def read_frame_files(path: str) -> Callable[[], Any]:
    from .reader import read_lexicon

    return partial(read_lexicon, path)
