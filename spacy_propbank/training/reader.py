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
from ..parsing.lexicon import Lexicon
from .plain_text import read_text

# spaCy builds a config's readers anew to initialize and to train, so they share what they read.
_read: WeakKeyDictionary[Language, dict[tuple[Path, int], list[Example]]] = WeakKeyDictionary()


def read_examples(nlp: Language, path: Path) -> list[Example]:
    """Examples with the gold words and sentence bounds, from a file or a folder.

    A .txt file is text without annotation. A folder stands for its .spacy files or, if it has none,
    its .txt files. Examples are read once and stay the same, so that their derivations do too.
    """
    files = [path]
    if path.is_dir():
        files = sorted(path.glob("*.spacy")) or sorted(path.glob("*.txt"))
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
        docs = read_text(path, nlp) if path.suffix == ".txt" else read_docs(path, nlp.vocab)
        known[key] = [Example(_bare(doc), doc) for doc in docs]
    return known[key]


def _bare(doc: Doc) -> Doc:
    user_data, doc.user_data = doc.user_data, {}  # a copy of the gold would be slow, and a leak
    bare, doc.user_data = doc.copy(), user_data
    return bare
