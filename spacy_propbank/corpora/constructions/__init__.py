"""Examples of constructions that the treebanks have few of, made from EWT's sentences."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from ...annotation import Sentence
from ...formats.report import Report
from .. import ewt
from . import (
    control,
    enumerations,
    extents,
    imperatives,
    interruptions,
    names,
    questions,
    quotations,
)
from .editing import Example, Node, to_example
from .repair import restore_quotations
from .stock import NothingFits, Stock

__all__ = [
    "KINDS",
    "Example",
    "make_examples",
    "read_examples",
    "read_splits",
    "restore_quotations",
]

KINDS: dict[str, tuple[Callable[[Stock], Node], int]] = {
    "speech tag inside its quotation": (interruptions.interrupted, 700),
    "quoted fragment": (quotations.fragment, 400),
    "quoted clauses": (quotations.several_clauses, 300),
    "quoted clause": (quotations.one_clause, 200),
    "enumerated verb phrases": (enumerations.enumerated, 400),
    "recipe step": (imperatives.recipe_step, 500),
    "instruction without articles": (imperatives.instruction, 400),
    "question from a statement": (questions.question, 900),
    "question of extent": (extents.how_far, 150),
    "question after a name": (names.what_called, 200),
    "subject control": (control.subject_control, 200),
    "object control": (control.object_control, 150),
}
"""What makes each kind, and how many are wanted for training."""

_DEV_COUNT = 100
_TRIES_EACH = 5


def read_splits(assets: Path) -> Iterator[tuple[str, list[Sentence], Report]]:
    for split, kinds in read_examples(assets).items():
        yield split, [each.sentence for kind in kinds.values() for each in kind], Report()


def read_examples(assets: Path) -> dict[str, dict[str, list[Example]]]:
    """By split, and then by kind. No sentence is made twice."""
    seen: set[tuple[str, ...]] = set()
    splits = {}
    for split, sentences, _ in islice(ewt.read_splits(assets), 2):
        is_dev = split == "dev"
        stock = Stock(map(restore_quotations, sentences), is_dev=is_dev)
        splits[split] = {
            kind: make_examples(kind, stock, _DEV_COUNT if is_dev else count, seen, seed=split)
            for kind, (_, count) in KINDS.items()
        }
    return splits


def make_examples(
    kind: str, stock: Stock, count: int, seen: set[tuple[str, ...]], *, seed: str
) -> list[Example]:
    """Up to `count` examples whose words are not in `seen`, to which they are added."""
    make, _ = KINDS[kind]
    stock.seed(f"{kind} {seed}")
    examples: list[Example] = []
    for _ in range(count * _TRIES_EACH):
        with suppress(NothingFits):
            example = to_example(make(stock).capitalized())
            if example.sentence.words not in seen:
                seen.add(example.sentence.words)
                examples.append(example)
        if len(examples) == count:
            break
    return examples
