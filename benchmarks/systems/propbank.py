"""This package's component, with every argument span and tree string read out."""

from spacy.language import Language
from spacy.tokens import Doc

from jobs import Job
from spacy_propbank.pipeline.loading import load_pipeline
from systems import System


def load(job: Job) -> System:
    nlp = load_nlp(job)
    return lambda texts: [read_out(doc) for doc in nlp.pipe(texts)]


def load_nlp(job: Job) -> Language:
    return load_pipeline(job.model, beam_width=job.beam_width, int8=job.int8)


def read_out(doc: Doc) -> object:
    frames = [
        (
            frame.predicate.i,
            frame.roleset,
            [(span.label, span.start, span.end) for span in (a.span for a in frame.arguments)],
        )
        for frame in doc._.srl_frames
    ]
    return frames, [sentence._.parse_string for sentence in doc.sents]
