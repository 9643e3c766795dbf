"""The paper's experiment: its model and that model's variants, trained and scored alike."""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

import srsly
from spacy.util import load_config

from ..corpora.docbin import read_corpus
from ..derivation.moves import SHIFT
from ..errors import PropBankError
from ..formats.files import atomic_write
from ..pipeline.component import find_parser
from ..pipeline.loading import load_pipeline
from .evaluation import evaluate
from .loop import train

_OFF: dict[str, Any] = {
    "augmented_labels": False,
    "split_roles": [],
    "role_features": False,
    "wide_history": False,
}


class Variant(NamedTuple):
    title: str
    switches: dict[str, Any]
    published: tuple[str, str, str, str] = ("", "", "", "")
    """The PTB and PropBank columns, and the counts of tags and labels."""


TABLE_1 = {
    "roles": Variant("SSN + roles", {}, ("89.0", "82.8", "285", "613")),
    "henderson": Variant("SSN without roles", _OFF, ("89.1", "", "45", "33")),
}
ABLATIONS = {f"no-{name}": Variant(f"without {name}", {name: off}) for name, off in _OFF.items()}
HEADER = ("", "PTB", "PropBank", "Tags", "Labels")


def table_rows(
    config: Path, corpus: Path, output: Path, variants: dict[str, Variant], seeds: int, steps: int
) -> Iterator[tuple[str, ...]]:
    """Each variant's row, and the paper's under it. Runs that are finished are not repeated."""
    if not (corpus / "wsj-train.spacy").exists():
        raise PropBankError(f"{corpus} has no wsj-train.spacy. Run `spacy propbank prepare wsj`.")
    for name, variant in variants.items():
        runs = [
            _run(config, corpus, output / f"{name}-{steps}-steps-seed-{seed}", variant, seed, steps)
            for seed in range(seeds)
        ]
        scores = (_summary([100 * run[key] for run in runs]) for key in ("tree_f", "role_tree_f"))
        yield variant.title, *scores, str(runs[0]["n_tags"]), str(runs[0]["n_labels"])
        if any(variant.published):
            yield "  published", *variant.published


def _run(
    config: Path, corpus: Path, folder: Path, variant: Variant, seed: int, steps: int
) -> dict[str, Any]:
    results, model = folder / "test.json", folder / "model-best"
    if not model.exists():
        overrides = {
            "paths.train": str(corpus / "wsj-train.spacy"),
            "paths.dev": str(corpus / "wsj-dev.spacy"),
            "system.seed": seed,
            "training.max_steps": steps,
            "training.optimizer.learn_rate.total_steps": steps,
            **{f"components.propbank_parser.model.{k}": v for k, v in variant.switches.items()},
        }
        train(load_config(config, overrides=overrides), folder)
    if not results.exists():
        nlp = load_pipeline(str(model))
        scores = evaluate(nlp, list(read_corpus(corpus / "wsj-test.spacy")))
        grammar = find_parser(nlp).shim.parser.runtime.grammar
        moves = [grammar.symbols.items[symbol][0] for symbol, _ in grammar.labels.items]
        scores |= {"n_tags": moves.count(SHIFT), "n_labels": len(moves) - moves.count(SHIFT)}
        with atomic_write(results) as draft:
            srsly.write_json(draft, scores)
    return srsly.read_json(results)


def _summary(scores: list[float]) -> str:
    spread = f" ({min(scores):.1f}-{max(scores):.1f})" if len(scores) > 1 else ""
    return f"{mean(scores):.1f}{spread}"
