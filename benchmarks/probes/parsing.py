"""Any system, from raw text to its results."""

from itertools import islice
from pathlib import Path
from statistics import median

import spacy

from jobs import Figures, Job
from probes import sample_texts, seconds_of
from systems import load_system
from texts import shuffled_paragraphs, split_sentences

SENTENCE_WORDS = 20


def short_texts(job: Job) -> Figures:
    warm_up, texts, n_words = sample_texts(job)
    return {"words": n_words, "seconds": _warm_seconds(job, warm_up, texts)}


def long_text(job: Job) -> Figures:
    warm_up, texts, n_words = sample_texts(job)
    return {"words": n_words, "seconds": _warm_seconds(job, warm_up, ["\n\n".join(texts)])}


def single_sentences(job: Job) -> Figures:
    """The median of calls on one sentence each, none of them seen before."""
    sentences = split_sentences(shuffled_paragraphs(Path(job.texts)))
    fitting = (sentence.text for sentence in sentences if len(sentence) == SENTENCE_WORDS)
    warm_up, *texts = islice(fitting, 2 + job.n_words // SENTENCE_WORDS)
    system = load_system(job)
    system([warm_up])
    return {"calls": len(texts), "seconds": median(seconds_of(system, [text]) for text in texts)}


def start_up(job: Job) -> Figures:
    """From making the pipeline to the first result, with spaCy and its English imported."""
    spacy.blank("en")
    return {"seconds": seconds_of(lambda: load_system(job)(["Nina resold the piano on Friday."]))}


def _warm_seconds(job: Job, warm_up: list[str], texts: list[str]) -> float:
    system = load_system(job)
    system(warm_up)
    return seconds_of(system, texts)
