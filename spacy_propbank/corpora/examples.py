"""The frame files' example sentences, as training data for rolesets."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import spacy

from ..annotation import Proposition, Sentence
from ..annotation.roles import AUXILIARIES
from ..formats.report import Report
from . import ewt, masc, wsj
from .frames import Roleset, read_rolesets
from .overlap import HeldOut, fingerprint
from .sources import FRAMES
from .spacing import detokenize

_TRACE = re.compile(
    r"""
    \[(?:0|PRO|\*[^][\s]*)\](?:-\d)?        # [0]  [*T*-1]  [*-1]-2
    | \*(?:[A-Za-z?0]+(?:-\d)?\*)?(?:-\d)?  # *  *-1  *trace*-1  *trace-1*
    | \bPRO-\d
    """,
    re.VERBOSE,
)
_INDEX = re.compile(r"(?<=\D)-\d(?![\w-]|[.,]\d)|(?<=\])-\d")
_DEBRIS = re.compile(
    r"[<>{}_=~^|\\]|(?<![\w.,$-])(?:0|PRO|T|-\d)(?![\w.,%'-])|\D-\d\b|/[.?]|\ufffd"
)
_SPLIT_HYPHEN = re.compile(r"(?<=\w) - (?=\w)")
_LDC_SOURCE = re.compile(
    r"bolt|wsj|sms|callhome|nombank|brown|ontonotes|^on[ \d]|^nouns", re.IGNORECASE
)


def read_splits(assets: Path) -> Iterator[tuple[str, list[Sentence], Report]]:
    report = Report()
    yield "train", list(_read_examples(assets, report)), report


def _read_examples(assets: Path, report: Report) -> Iterator[Sentence]:
    """One sentence for each example, with its predicate's roleset and nothing else known."""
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
                proposition = Proposition(predicate, roleset.id, None)
                yield Sentence(words, spaces, propositions=(proposition,))


def clean_example(text: str) -> str:
    """`[The ship]-1 was n't named *-1 .` as `The ship wasn't named.`"""
    text, n_traces = _TRACE.subn(" ", text)
    if n_traces:
        text = _INDEX.sub("", text)
    text = re.sub(r"[][]", "", text).replace("& ", " & ")
    if text.endswith(" ."):  # only in tokenized text is " - " a hyphen and not a dash
        text = _SPLIT_HYPHEN.sub("-", text)
    text = re.sub(r"``\s*", "`` ", text)
    return detokenize(re.sub(r"\s+(?=[.,;:?!]+(?:''|\")|''\W)", "", text))


def find_predicate(words: Sequence[str], relation: str, roleset: Roleset) -> int | None:
    """The position of the relation's word, or of its verb if particles follow. None if unsure."""
    head, *particles = re.findall(r"[^][\s]+", relation.lower()) or [""]
    known_particles = {word for lemma, _ in roleset.aliases for word in lemma.split("_")[1:]}
    positions = [position for position, word in enumerate(words) if word.lower() == head]
    return positions[0] if len(positions) == 1 and known_particles.issuperset(particles) else None
