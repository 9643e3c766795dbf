"""A Doc's frames and trees in the forms that other tools take."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup
from spacy.vocab import Vocab

from ..annotation import Sentence, Tree
from ..annotation.words import guess_spaces, unescape
from ..errors import PropBankError
from ..formats.allennlp import format_allennlp
from ..formats.brackets import format_tree
from .constituents import get_trees
from .frames import Frame, get_spans
from .statements import get_statements
from .storage import make_doc, read_sentences

if TYPE_CHECKING:
    import nltk


def to_allennlp(text: Doc | Span) -> list[dict[str, Any]]:
    """For each sentence, the output of AllenNLP's semantic role labeller."""
    return [format_allennlp(sentence) for sentence, _ in read_sentences(text)]


def to_json(doc: Doc) -> dict[str, Any]:
    """The text, and each sentence's character offsets, tree and frames."""
    sentences = []
    for located, tree in zip(read_sentences(doc), get_trees(doc), strict=True):
        start, end = located.characters(0, len(located.offsets))
        frames = [Frame(doc, located, each).to_dict() for each in located.sentence.propositions]
        sentences.append({"start": start, "end": end, "tree": tree.to_string(), "frames": frames})
    return {"text": doc.text, "sentences": sentences}


def to_rows(docs: Doc | Iterable[Doc]) -> list[dict[str, Any]]:
    """One flat row an argument, for `pandas.DataFrame`. A frame without any has one row too."""
    nothing = dict.fromkeys(("label", "text", "start", "end", "score"))
    rows = []
    for doc_number, doc in enumerate([docs] if isinstance(docs, Doc) else docs):
        for sentence_number, located in enumerate(read_sentences(doc)):
            sentence_text = located.sentence.text
            for proposition in located.sentence.propositions:
                frame = Frame(doc, located, proposition).to_dict()
                shared = {
                    "doc": doc_number,
                    "sentence": sentence_number,
                    "sentence_text": sentence_text,
                    "predicate": frame["predicate"]["text"],
                    "predicate_start": frame["predicate"]["start"],
                    "particle": frame["particle"] and frame["particle"]["text"],
                    "roleset": frame["roleset"],
                }
                rows += [shared | argument for argument in frame["arguments"] or [nothing]]
    return rows


def to_statement_rows(docs: Doc | Iterable[Doc]) -> list[dict[str, Any]]:
    """One flat row a statement, for `pandas.DataFrame`."""
    rows = []
    for doc_number, doc in enumerate([docs] if isinstance(docs, Doc) else docs):
        sentences = enumerate(read_sentences(doc))
        places = {each.offsets[0]: (number, each.sentence.text) for number, each in sentences}
        for statement in get_statements(doc):
            number, text = places[statement._located.offsets[0]]
            place = {"doc": doc_number, "sentence": number, "sentence_text": text}
            rows.append(place | statement.to_dict())
    return rows


def to_span_group(doc: Doc, key: str = "srl") -> SpanGroup:
    """Write the arguments to `doc.spans[key]`. spaCy does not update them on retokenizing."""
    doc.spans[key] = get_spans(doc)
    return doc.spans[key]


def tokenized_doc(vocab: Vocab, sentences: Iterable[Sequence[str]]) -> Doc:
    """A Doc to parse, with exactly these sentences and words. Treebank escapes are undone."""
    plain = []
    for words in sentences:
        if isinstance(words, str):
            raise PropBankError(f"A sentence must be a list of words, not the string {words!r}.")
        plain.append(Sentence(tuple(map(unescape, words)), guess_spaces(words)))
        plain[-1].check()
    return make_doc(vocab, plain, annotate=False)


def parse_tokenized(nlp: Language, sentences: Iterable[Sequence[str]]) -> Iterator["nltk.Tree"]:
    """A tree under TOP for each list of words. Its leaves are those words, brackets escaped."""
    import nltk

    docs = ((tokenized_doc(nlp.vocab, [words]), words) for words in sentences)
    for doc, words in nlp.pipe(docs, as_tuples=True):
        tree = next((s.tree for s, _ in read_sentences(doc) if s.tree), Tree((), ()))
        yield nltk.Tree.fromstring(format_tree(tree, words, root=True))
