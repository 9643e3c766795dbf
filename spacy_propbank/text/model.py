"""What is learnt about sentence bounds. scripts/train_bounds.py writes it."""

import gzip
import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

PACKAGED_BOUNDS = Path(__file__).parent.parent / "model/bounds.json.gz"


class BoundsModel(NamedTuple):
    cases: dict[str, str]
    """By a word in small letters, three characters such as "l2f".

    Its usual case inside a sentence: lower, mixed or name. How often it starts one: from 0 to 3.
    Whether it is frequent or rare at the end of one.
    """
    abbreviations: dict[str, str]
    """By a form without its last period, what mostly follows that period."""
    speech_verbs: dict[str, str]
    """By a word, where it stands after a quotation: before the speaker, or after."""
    weights: dict[str, float]
    """By feature, the log odds that it adds to a stop's ending its sentence."""

    def is_common(self, word: str) -> bool:
        """Whether a capital on this word is more likely due to its place than to a name."""
        return self.cases.get(word.lower(), "n").startswith(("l", "m3"))

    def to_bytes(self) -> bytes:
        return gzip.compress(json.dumps(self._asdict(), sort_keys=True).encode(), mtime=0)


@cache
def load_model() -> BoundsModel:
    return BoundsModel(**json.loads(gzip.decompress(PACKAGED_BOUNDS.read_bytes())))
