"""Corpora as .spacy files: a DocBin with user data, and one Doc a sentence."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..annotation import Sentence
from ..errors import AnnotationError, PropBankError
from ..formats.destination import open_output
from ..pipeline.storage import make_doc, read_sentences


def write_corpus(path: Path | str, sentences: Iterable[Sentence]) -> int:
    """Check the sentences, and save those that have words as training data. Returns their number.

    Nothing is written if any is faulty.
    """
    vocab = Vocab()
    docs = DocBin(attrs=["ORTH", "SENT_START"], store_user_data=True)
    for sentence in _checked(sentences):
        docs.add(make_doc(vocab, [sentence]))
    with open_output(Path(path)) as file:
        file.write(docs.to_bytes())
    return len(docs)


def read_docs(path: Path | str, vocab: Vocab) -> Iterator[Doc]:
    try:
        docs = DocBin(store_user_data=True).from_disk(path)
    except (ValueError, KeyError, TypeError):
        raise PropBankError(f"{path} is damaged, or is not a .spacy file.") from None
    return docs.get_docs(vocab)


def read_corpus(path: Path | str) -> Iterator[Sentence]:
    """The sentences of a .spacy file, whether its Docs hold one each or many."""
    for doc in read_docs(path, Vocab()):
        try:
            yield from (sentence for sentence, _ in read_sentences(doc))
        except AnnotationError as error:
            raise AnnotationError(f"{path}: {error}") from None


def _checked(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    for number, sentence in enumerate(sentences, 1):
        try:
            sentence.check()
        except PropBankError as error:
            text = " ".join(sentence.words)
            raise PropBankError(f"Sentence {number}, {text[:60]!r}: {error}") from None
        if sentence.words:
            yield sentence
