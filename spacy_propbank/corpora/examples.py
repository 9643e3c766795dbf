"""The frame files' example sentences, as training data for rolesets and their roles."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import spacy

from ..annotation import Proposition, Sentence
from ..annotation.roles import AUXILIARIES
from ..formats.report import Report
from ..pipeline.component import find_parser
from ..pipeline.loading import load_pipeline
from . import ewt, masc, wsj
from .example_arguments import place_arguments, with_prepositions
from .example_text import clean_example
from .frames import Roleset, read_rolesets
from .overlap import HeldOut, fingerprint
from .sources import FRAMES

_DEBRIS = re.compile(
    r"[<>{}_=~^|\\]|(?<![\w.,$-])(?:0|PRO|T|-\d)(?![\w.,%'-])|\D-\d\b|/[.?]|\ufffd"
)
_LDC_SOURCE = re.compile(
    r"bolt|wsj|sms|callhome|nombank|brown|ontonotes|^on[ \d]|^nouns", re.IGNORECASE
)


def read_splits(assets: Path) -> Iterator[tuple[str, list[Sentence], Report]]:
    """The examples have no trees, so the packaged model guesses them."""
    report = Report()
    sentences = list(_read_examples(assets, report))
    parses = find_parser(load_pipeline()).parse(sentences, predicates_given=True)
    yield "train", list(map(_with_guess, sentences, parses)), report


def _with_guess(example: Sentence, parse: Sentence) -> Sentence:
    assert parse.tree is not None
    propositions = tuple(with_prepositions(each, parse.tree) for each in example.propositions)
    return replace(example, propositions=propositions, guessed_tree=parse.tree.without_roles())


def _read_examples(assets: Path, report: Report) -> Iterator[Sentence]:
    """One sentence for each example, with one predicate's roleset and some of its arguments."""
    rolesets = read_rolesets(FRAMES.locate(assets))
    held_out = HeldOut(
        [*ewt.held_out_words(assets), *masc.held_out_words(assets), *wsj.held_out_words(assets)]
    )
    tokenizer = spacy.blank("en").tokenizer
    seen: set[tuple[str, int]] = set()
    for roleset in rolesets.values():
        for example in roleset.examples:
            doc = tokenizer(clean_example(example.text))
            words = tuple(token.text for token in doc)
            predicate = find_predicate(words, example.relation, roleset)
            if roleset.id in AUXILIARIES:
                report.left_out["examples of auxiliaries"] += 1
            elif _LDC_SOURCE.search(example.source):
                report.left_out["examples marked as from an LDC corpus"] += 1
            elif _DEBRIS.search(doc.text):
                report.left_out["examples with markup that is not understood"] += 1
            elif predicate is None:
                report.left_out["examples whose predicate cannot be placed"] += 1
            elif held_out.is_quoted_by(words):
                report.left_out["examples that quote a held-out sentence"] += 1
            elif (key := (fingerprint(words), predicate)) in seen:
                report.left_out["examples given before"] += 1
            else:
                seen.add(key)
                spaces = (*(bool(token.whitespace_) for token in doc[:-1]), True)
                arguments = place_arguments(example, words, predicate, report)
                proposition = Proposition(predicate, roleset.id, arguments, is_partial=True)
                yield Sentence(words, spaces, propositions=(proposition,))


def find_predicate(words: Sequence[str], relation: str, roleset: Roleset) -> int | None:
    """The position of the relation's word, or of its verb if particles follow. None if unsure."""
    head, *particles = re.findall(r"[^][\s]+", relation.lower()) or [""]
    known_particles = {word for lemma, _ in roleset.aliases for word in lemma.split("_")[1:]}
    positions = [position for position, word in enumerate(words) if word.lower() == head]
    return positions[0] if len(positions) == 1 and known_particles.issuperset(particles) else None
