"""Heads, lemmas, passives, conjuncts and negation, against UD's annotation of the same EWT text."""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc, Span
from wasabi import table

from spacy_propbank import Frame
from spacy_propbank.corpora.docbin import read_corpus
from spacy_propbank.corpora.sources import UD_EWT
from spacy_propbank.pipeline.component import find_parser
from spacy_propbank.pipeline.loading import load_pipeline
from spacy_propbank.pipeline.storage import make_doc
from spacy_propbank.scoring import Counts

NEGATORS = {"not", "n't", "nt", "never", "neither", "nor"}
QUANTIFIERS = {"no", "none", "nothing", "nobody", "noone", "neither"}
CORE = ("nsubj", "nsubj:pass", "obj", "iobj")


class Word(NamedTuple):
    form: str
    lemma: str
    upos: str
    tag: str
    features: str
    head: int
    relation: str


def read_ud(assets: Path) -> dict[tuple[str, ...], list[Word]]:
    sentences = {}
    for path in sorted(UD_EWT.locate(assets).glob("not-to-release/sources/*/*.conllu")):
        for block in path.read_text("utf-8").split("\n\n"):
            rows = (line.split("\t") for line in block.splitlines())
            words = [Word(*r[1:6], int(r[6]) - 1, r[7]) for r in rows if r[0].isdecimal()]
            sentences[tuple(word.form for word in words)] = words
    return sentences


def dependents(words: list[Word], head: int, *relations: str) -> list[int]:
    return [i for i, word in enumerate(words) if word.head == head and word.relation in relations]


def root(words: list[Word], span: Span) -> int | None:
    """The one word whose head lies outside the span. None if UD has no such subtree."""
    inside = range(span.start, span.end)
    roots = [i for i in inside if words[i].head not in inside and words[i].upos != "PUNCT"]
    return roots[0] if len(roots) == 1 else None


def is_passive(words: list[Word], verb: int) -> bool | None:
    """None for a participle without an auxiliary of its own, whose voice UD 2.7 does not give."""
    if "Voice=Pass" in words[verb].features or dependents(words, verb, "aux:pass", "nsubj:pass"):
        return True
    return None if words[verb].tag == "VBN" and not dependents(words, verb, "aux") else False


def is_negated(words: list[Word], verb: int) -> bool:
    """A negative adverb or conjunction on the verb, or a negative subject or object."""
    head = words[verb].head if words[verb].relation == "cop" else verb
    if any(
        words[i].form.lower() in NEGATORS or words[i].lemma in NEGATORS
        for i in dependents(words, head, "advmod", "cc", "cc:preconj")
    ):
        return True
    phrases = dependents(words, head, *CORE) + [head] * (head != verb)
    phrases += [i for phrase in phrases for i in dependents(words, phrase, "det", "cc:preconj")]
    return any(words[i].form.lower() in QUANTIFIERS for i in phrases)


def judge(words: list[Word], frame: Frame) -> Iterator[tuple[str, list, list]]:
    """For each measure, what UD has and what the frame has."""
    at = frame.predicate.i
    yield "Lemmas of predicates", [words[at].lemma.lower()], [frame.lemma.lower()]
    if words[at].tag.startswith("VB"):
        if (passive := is_passive(words, at)) is not None:
            yield "Passives", [at] * passive, [at] * (frame.voice == "passive")
        yield "Negated verbs", [at] * is_negated(words, at), [at] * frame.negated
    for argument in frame.arguments:
        span = argument.span
        if (head := root(words, span)) is None:
            continue
        yield "Heads of all arguments", [head], [argument.head.i]
        if words[head].upos in ("NOUN", "PRON"):
            yield "Heads that are common nouns or pronouns", [head], [argument.head.i]
        if words[head].upos in ("NOUN", "PRON", "PROPN", "ADJ") and not dependents(
            words, head, "cop"
        ):
            later = [i for i in dependents(words, head, "conj") if i < span.end]
            found = [root(words, each) for each in argument.conjuncts]
            yield (
                "Conjuncts, nominal and adjectival",
                later and [head, *later],
                found * (len(found) > 1),
            )


def measure(docs: Iterable[Doc], ud: dict[tuple[str, ...], list[Word]]) -> dict[str, Counts]:
    counts: defaultdict[str, Counts] = defaultdict(Counts)
    for doc in docs:
        words = ud[tuple(token.text for token in doc)]
        for frame in doc._.srl_frames:
            for name, gold, system in judge(words, frame):
                counts[name].add(gold, system)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="A split of EWT, as a .spacy file.")
    parser.add_argument("--assets", type=Path, default=Path("assets"))
    parser.add_argument("--model")
    parser.add_argument("--gold", action="store_true", help="Use the corpus's trees and roles.")
    arguments = parser.parse_args()
    nlp = load_pipeline(arguments.model)
    sentences = list(read_corpus(arguments.corpus))
    if not arguments.gold:
        sentences = list(find_parser(nlp).parse(sentences))
    counts = measure((make_doc(nlp.vocab, [each]) for each in sentences), read_ud(arguments.assets))
    rows = [
        (name, each.gold, *(f"{100 * value:.1f}" for value in each.to_dict().values()))
        for name, each in sorted(counts.items())
    ]
    print(table(rows, header=("", "In UD", "Precision", "Recall", "F1")))


if __name__ == "__main__":
    main()
