"""What a training config reads: corpora, and the rolesets of the frame files."""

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


def read_examples(nlp: Language, path: Path) -> list[Example]:
    """Examples with the gold words and sentence bounds, from a .spacy file or a folder of them.

    They are read once, and stay the same objects, so that their derivations are computed once too.
    """
    files = sorted(path.glob("*.spacy")) if path.is_dir() else [path]
    examples = [example for file in files for example in _examples(file, nlp)]
    if not examples:
        raise PropBankError(f"{path} holds no sentence.")
    return examples


def read_lexicon(path: str) -> Lexicon:
    """Every roleset in a folder of PropBank frame files."""
    lexicon = Lexicon()
    for name, roleset in read_rolesets(path).items():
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
