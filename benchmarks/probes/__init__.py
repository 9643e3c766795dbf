"""What runs inside a job's process: each probe takes the job and returns its figures."""

from collections.abc import Callable
from pathlib import Path
from time import perf_counter

from jobs import Job
from texts import shuffled_paragraphs, take_words

WARM_UP_WORDS = 200


def seconds_of(function: Callable[..., object], *arguments: object) -> float:
    start = perf_counter()
    function(*arguments)
    return perf_counter() - start


def sample_texts(job: Job) -> tuple[list[str], list[str], int]:
    """Paragraphs to warm up on, others to time, and the number of words in those."""
    paragraphs = iter(shuffled_paragraphs(Path(job.texts)))
    warm_up, _ = take_words(paragraphs, WARM_UP_WORDS)
    return warm_up, *take_words(paragraphs, job.n_words)
