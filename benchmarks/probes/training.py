"""Training the model of configs/default.cfg."""

import gc
import random
from pathlib import Path

from spacy.training.initialize import init_nlp
from spacy.util import load_config, registry, resolve_dot_names

from jobs import Figures, Job
from probes import seconds_of
from texts import take_words

CONFIG = Path(__file__).parents[2] / "configs" / "default.cfg"


def second_pass(job: Job) -> Figures:
    """A model built for the whole corpus, over a sample whose derivations it has already made."""
    paths = {"paths.train": job.corpus, "paths.dev": job.corpus, "paths.frames": job.frames}
    gc.disable()  # as `spacy propbank train` does
    nlp = init_nlp(load_config(CONFIG, overrides=paths))
    config = nlp.config.interpolate()
    settings = registry.resolve(config["training"])
    (corpus,) = resolve_dot_names(config, [settings["train_corpus"]])
    examples, generator = list(corpus(nlp)), random.Random(0)
    generator.shuffle(examples)
    sample, n_words = take_words(examples, job.n_words, len)

    def one_pass() -> None:
        generator.shuffle(sample)
        for batch in settings["batcher"](sample):
            nlp.update(batch, drop=settings["dropout"], sgd=settings["optimizer"])
            settings["optimizer"].step_schedules()

    one_pass()
    return {"words": n_words, "seconds": seconds_of(one_pass)}
