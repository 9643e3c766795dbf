"""The `spacy propbank` commands, start-up apart: a long input's time less a short one's."""

import gc
import json
from collections.abc import Callable, Sequence
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from jobs import Figures, Job
from probes import WARM_UP_WORDS, sample_texts, seconds_of
from spacy_propbank.annotation import Sentence
from spacy_propbank.cli import app
from spacy_propbank.corpora.docbin import read_corpus, write_corpus
from spacy_propbank.formats.conll import format_conll2005
from texts import take_words

_Item = TypeVar("_Item")
_Writer = Callable[[Path, Sequence[_Item]], object]


def parse(job: Job) -> Figures:
    warm_up, texts, n_words = sample_texts(job)
    command = ["parse", "in.jsonl", "--format", "jsonl", "--output", "out.jsonl"]
    command += ["--n-process", str(job.n_cores), *_model_option(job)]
    return {"words": n_words, "seconds": _added_seconds(command, _write_texts, warm_up, texts)}


def convert(job: Job) -> Figures:
    return _on_gold(job, ["convert", "in.conll", "--output", "out.spacy"], _write_columns)


def score(job: Job) -> Figures:
    return _on_gold(job, ["score", "in.conll", "in.conll"], _write_columns)


def evaluate(job: Job) -> Figures:
    return _on_gold(job, ["evaluate", "in.spacy", *_model_option(job)], write_corpus)


def _on_gold(job: Job, command: list[str], write: _Writer[Sentence]) -> Figures:
    corpus = read_corpus(job.corpus)
    warm_up, _ = take_words(corpus, WARM_UP_WORDS, _count_words)
    sentences, n_words = take_words(corpus, job.n_words, _count_words)
    return {"words": n_words, "seconds": _added_seconds(command, write, warm_up, sentences)}


def _added_seconds(
    command: list[str], write: _Writer[_Item], base: list[_Item], added: list[_Item]
) -> float:
    """`write` makes the command's input file, which is its first argument."""

    def seconds(items: list[_Item]) -> float:
        with TemporaryDirectory() as folder, chdir(folder):
            write(Path(command[1]), items)
            gc.collect()  # the pipeline of the run before
            return seconds_of(_run, command)

    seconds(base)  # the first run also imports
    return seconds(base + added) - seconds(base)


def _run(command: list[str]) -> None:
    if status := app(command, standalone_mode=False):
        raise SystemExit(status)


def _count_words(sentence: Sentence) -> int:
    return len(sentence.words)


def _model_option(job: Job) -> list[str]:
    return [] if job.model is None else ["--model", job.model]


def _write_texts(path: Path, texts: Sequence[str]) -> None:
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts), "utf-8")


def _write_columns(path: Path, sentences: Sequence[Sentence]) -> None:
    path.write_text("".join(map(format_conll2005, sentences)), "utf-8")
