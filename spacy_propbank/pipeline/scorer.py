"""The scores that `spacy train` and `spacy evaluate` show."""

from collections.abc import Iterable
from typing import Any

from spacy.training import Example

from ..scoring import Scores
from .storage import read_sentences


def score_examples(examples: Iterable[Example], **_: Any) -> dict[str, Any]:
    scores = Scores()
    for example in examples:
        scores.add(read_sentences(example.reference), read_sentences(example.predicted))
    results = scores.to_dict()
    # `spacy evaluate` prints no key of a plugin's own, but it does print `--spans-key KEY`.
    for key in ("tree", "roles"):
        results |= {f"spans_{key}_{part}": results[f"{key}_{part}"] for part in "prf"}
    return results
