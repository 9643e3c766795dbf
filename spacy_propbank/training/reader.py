"""What a training config reads: corpora, and the rolesets of the frame files."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from weakref import WeakKeyDictionary

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..annotation.roles import AUXILIARIES
from ..corpora.docbin import read_docs
from ..corpora.frames import read_rolesets
from ..errors import PropBankError
from ..network.linker.lexicon import Lexicon


# spaCy builds a config's readers anew to initialize and to train, so they share what they read.
_read: WeakKeyDictionary[Language, dict[tuple[Path, int], list[Example]]] = WeakKeyDictionary()


class Corpus:
    """Examples with the gold words and sentence bounds, from .spacy files or folders of them.

    Each path's examples come `repeats` times an epoch. They are read once, and stay the same
    objects, so that their derivations are computed once too.
    """

    def __init__(self, paths: Sequence[str], repeats: Sequence[int] | None = None) -> None:
        if repeats is not None and len(repeats) != len(paths):
            raise PropBankError(f"There are {len(paths)} paths but {len(repeats)} repeats.")
        self._sources = list(zip(map(Path, paths), repeats or [1] * len(paths), strict=True))

    def __call__(self, nlp: Language) -> Iterator[Example]:
        for path, n_repeats in self._sources:
            files = sorted(path.glob("*.spacy")) if path.is_dir() else [path]
            examples = [example for file in files for example in _examples(file, nlp)]
            if not examples:
                raise PropBankError(f"{path} holds no sentence.")
            yield from examples * n_repeats


class FrameFiles:
    """A lexicon of every roleset in a folder of PropBank frame files."""

    def __init__(self, path: str) -> None:
        self._path = Path(path)

    def __call__(self) -> Lexicon:
        lexicon = Lexicon()
        for name, roleset in read_rolesets(self._path).items():
            if name not in AUXILIARIES:
                traits = [f"{label} {role.function}" for label, role in roleset.roles.items()]
                lexicon.add_roleset(name, roleset.aliases, traits)
        return lexicon


def _examples(path: Path, nlp: Language) -> list[Example]:
    known, key = _read.setdefault(nlp, {}), (path, path.stat().st_mtime_ns)
    if key not in known:
        known[key] = [Example(_bare(doc), doc) for doc in read_docs(path, nlp.vocab)]
    return known[key]


def _bare(doc: Doc) -> Doc:
    user_data, doc.user_data = doc.user_data, {}  # a copy of the gold would be slow, and a leak
    bare, doc.user_data = doc.copy(), user_data
    return bare
