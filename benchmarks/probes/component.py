"""What only this package's component is asked."""

import gc
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

from spacy.tokens import Doc

from jobs import Figures, Job
from probes import sample_texts, seconds_of
from spacy_propbank import to_allennlp, to_json, to_rows
from spacy_propbank.parsing.int8.products import Product
from spacy_propbank.parsing.int8.program import Program
from systems.propbank import load_nlp, read_out
from texts import shuffled_paragraphs, split_sentences, take_words


def batch_agreement(job: Job) -> Figures:
    """How many sentences get another tree or other frames alone than in a batch of 256."""
    sentences = split_sentences(shuffled_paragraphs(Path(job.texts)))
    texts, _ = take_words((sentence.text for sentence in sentences), job.n_words)
    nlp = load_nlp(job)
    pairs = zip(nlp.pipe(texts, batch_size=1), nlp.pipe(texts, batch_size=256), strict=True)
    n_different = sum(read_out(alone) != read_out(batched) for alone, batched in pairs)
    return {"sentences": len(texts), "different": n_different}


def shares(job: Job) -> Figures:
    """The seconds of `nlp.pipe`, by part. The encoder's include the layers that read its words."""
    warm_up, texts, n_words = sample_texts(job)
    nlp = load_nlp(job)
    list(nlp.pipe(warm_up))
    seconds, program = Counter[str](), [""]
    run, multiply = Program.__call__, Product.__call__

    def timed_program(self: Program, **inputs: Any) -> Any:
        program[0] = "Encoder" if "pieces" in inputs else "Linker"
        return timed(program[0], partial(run, self, **inputs))

    def timed_product(self: Product, integers: Any) -> Any:
        return timed(f"{program[0]}'s products", partial(multiply, self, integers))

    def timed(part: str, function: Callable[[], Any]) -> Any:
        start, result = perf_counter(), function()
        seconds[part] += perf_counter() - start
        return result

    Program.__call__, Product.__call__ = timed_program, timed_product
    total = seconds_of(lambda: list(nlp.pipe(texts)))
    seconds["Rest of the encoder"] = seconds["Encoder"] - seconds["Encoder's products"]
    seconds["All else"] = total - seconds["Encoder"] - seconds["Linker's products"]
    return {"words": n_words, **seconds}


def exports(job: Job) -> Figures:
    """Each export's seconds, on Docs of its own, so that none reads what another has cached."""
    _, texts, n_words = sample_texts(job)
    docs = list(load_nlp(job).pipe(texts))

    def seconds(export: Callable[[Doc], object]) -> float:
        copies = [doc.copy() for doc in docs]
        gc.collect()  # or the copies set off a full collection, in whichever export comes next
        return seconds_of(lambda: [export(doc) for doc in copies])

    times = {export.__name__: seconds(export) for export in (to_allennlp, to_json, to_rows)}
    return {"words": n_words, **times}
