"""What only this package's component is asked."""

import gc
from collections.abc import Callable
from pathlib import Path

from spacy.tokens import Doc

from jobs import Figures, Job
from probes import sample_texts, seconds_of
from spacy_propbank import to_allennlp, to_json, to_rows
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
