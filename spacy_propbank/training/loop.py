"""A run with `spacy train`'s settings, around checkpoints that a killed run goes on from."""

import gc
import sys
from collections.abc import Iterable, Iterator
from itertools import islice, repeat
from pathlib import Path
from time import perf_counter
from typing import Any
from zlib import crc32

import numpy as np
import srsly
import torch
from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.training import Example, loop
from spacy.training.initialize import init_nlp
from spacy.ty import TrainableComponent
from spacy.util import load_model_from_config, registry, resolve_dot_names
from thinc.api import Config, fix_random_seed

from ..annotation import Sentence
from ..pipeline.component import find_parser
from ..pipeline.devices import forget_hardware
from ..pipeline.storage import read_sentences
from .calibration import calibrate
from .checkpoints import Checkpoints


def train(config: Config, output: Path, device: str | None = None) -> Path:
    """Train the pipeline of `config`, or go on with it. Returns the best model's folder."""
    held_out = _read_dev(config)
    gc.disable()  # the corpus and its derivations stay, and the collector would walk them often
    try:
        nlp = init_nlp(config)
        if device:
            find_parser(nlp).shim.move_to(device)
        return _train(nlp, held_out, output)
    finally:
        gc.unfreeze()
        gc.enable()


def _read_dev(config: Config) -> list[Sentence]:
    """Read first, so that a fault in it costs no training."""
    nlp = load_model_from_config(config, auto_fill=True, exclude=config["nlp"]["pipeline"])
    filled = nlp.config.interpolate()
    (dev,) = resolve_dot_names(filled, [filled["training"]["dev_corpus"]])
    return [sentence for each in dev(nlp) for sentence, _ in read_sentences(each.reference)]


def _train(nlp: Language, held_out: list[Sentence], output: Path) -> Path:
    forget_hardware(nlp)
    config = nlp.config.interpolate()
    settings = registry.resolve(config["training"], schema=ConfigSchemaTraining)
    corpus, dev = resolve_dot_names(config, [settings["train_corpus"], settings["dev_corpus"]])
    optimizer, shim = settings["optimizer"], find_parser(nlp).shim
    fix_random_seed(settings["seed"] or 0)
    checkpoints = Checkpoints(output)
    progress = checkpoints.resume(nlp, optimizer, _identity(config, corpus(nlp)))
    if progress.step:
        print(f"Going on from step {progress.step}.")

    evaluate = loop.create_evaluation_callback(nlp, dev, settings["score_weights"])
    before_to_disk = loop.create_before_to_disk_callback(settings["before_to_disk"])
    with nlp.select_pipes(disable=settings["frozen_components"]):
        log_step, finish_log = settings["logger"](nlp, sys.stdout, sys.stderr)
    losses: dict[str, float] = {}
    start, n_words = perf_counter(), 0

    def checkpoint(epoch: int) -> None:
        with nlp.use_params(optimizer.averages):
            score, scores = evaluate()
        if score > progress.best_score or shim.recipe.pruning.goes_on_after(progress.best_step):
            progress.best_score, progress.best_step = score, progress.step
        info = {"epoch": epoch, "step": progress.step, "score": score, "other_scores": scores}
        info |= {"losses": losses, "seconds": int(perf_counter() - start), "words": n_words}
        loop.update_meta(settings, nlp, info)
        checkpoints.save(before_to_disk(nlp), optimizer, progress)
        log_step(info | {"checkpoints": [(progress.best_score, progress.best_step)]})
        losses.clear()
        _reseed(settings["seed"], progress.step)

    # The same seed shuffles the same batches again, and those already learnt are skipped.
    batches = loop.create_train_batches(nlp, corpus, settings["batcher"], settings["max_epochs"])
    dropout = settings["dropout"]
    steps = zip(
        batches, dropout if isinstance(dropout, Iterator) else repeat(dropout), strict=False
    )
    _reseed(settings["seed"], progress.step)
    for (epoch, batch), rate in islice(steps, progress.step, settings["max_steps"] or None):
        if settings["before_update"]:
            settings["before_update"](nlp, {"step": progress.step, "epoch": epoch})
        _update(nlp, batch, rate, settings, losses)
        gc.collect()
        gc.freeze()
        progress.step += 1
        n_words += sum(map(len, batch))
        if progress.step % settings["eval_frequency"]:
            log_step(None)
            continue
        checkpoint(epoch)
        if 0 < settings["patience"] <= progress.step - progress.best_step:
            break
    if losses:
        checkpoint(epoch)
    finish_log()
    checkpoints.load_best(nlp, progress)
    calibrate(shim.network, held_out)
    shim.use(shim.network)
    return checkpoints.finish(before_to_disk(nlp))


def _update(
    nlp: Language,
    batch: list[Example],
    dropout: float,
    settings: dict[str, Any],
    losses: dict[str, float],
) -> None:
    frozen, optimizer = settings["frozen_components"], settings["optimizer"]
    for part in loop.subdivide_batch(batch, settings["accumulate_gradient"]):
        nlp.update(
            part,
            drop=dropout,
            losses=losses,
            sgd=False,  # type: ignore[arg-type]
            exclude=frozen,
            annotates=settings["annotating_components"],
        )
    for name, pipe in nlp.pipeline:
        if name not in frozen and isinstance(pipe, TrainableComponent) and pipe.is_trainable:
            pipe.finish_update(optimizer)
    optimizer.step_schedules()


def _reseed(seed: int | None, step: int) -> None:
    """Dropout after a checkpoint is the same whether or not the run was stopped there."""
    number = crc32(f"{seed} {step}".encode())
    torch.manual_seed(number)
    np.random.seed(number)


def _identity(config: Config, examples: Iterable[Example]) -> str:
    """What a resumed run shares with its checkpoint: the data, and all settings but hardware."""
    checksum = 0
    for example in islice(examples, 0 if config["training"]["max_epochs"] < 0 else None):
        checksum = crc32(srsly.msgpack_dumps(list(example.reference.user_data.values())), checksum)
    return f"{srsly.json_dumps(config, sort_keys=True)} {checksum}"
