"""spaCy's smallest English pipeline, whole. Nothing is read out of its Docs."""

import spacy

from jobs import Job
from systems import System


def load(job: Job) -> System:
    nlp = spacy.load("en_core_web_sm")
    return lambda texts: [len(doc) for doc in nlp.pipe(texts)]
