"""benepar_en3's architecture, untrained, after spaCy's tokenizer and sentencizer."""

import sys
from collections.abc import Sequence

from benepar_model import Example, make_parser
from jobs import Job
from systems import System
from texts import make_sentencizer

N_TAGS = 51
N_LABELS = 92
"""As when it is trained on the English Web Treebank."""
SUBBATCH_PIECES = 500
"""The default of its spaCy component."""


def load(job: Job) -> System:
    nlp = make_sentencizer()
    tags = {f"T{index}": index for index in range(N_TAGS)}
    labels = {"": 0} | {f"L{index}": index for index in range(1, N_LABELS)}
    parser = make_parser(tags, labels).eval()

    def parse(texts: Sequence[str]) -> list[object]:
        examples = [
            Example([word.text for word in sentence], [bool(word.whitespace_) for word in sentence])
            for doc in nlp.pipe(texts)
            for sentence in doc.sents
        ]
        trees = parser.parse(examples, subbatch_max_tokens=SUBBATCH_PIECES)
        return [tree.pformat(sys.maxsize) for tree in trees]

    return parse
