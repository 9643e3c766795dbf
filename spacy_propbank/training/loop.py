"""`spacy train`'s own steps, around checkpoints that a killed run goes on from."""

import gc
import sys
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
import srsly
import torch
from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.training import Example, loop
from spacy.training.initialize import init_nlp
from spacy.util import registry, resolve_dot_names
from thinc.api import Config, fix_random_seed

from ..network.calibration import calibrate
from ..pipeline.component import find_parser
from ..pipeline.storage import read_sentences
from .checkpoints import Checkpoints


def train(config: Config, output: Path) -> Path:
    """Train the pipeline of `config`, or go on with it. Returns the best model's folder."""
    gc.disable()  # the corpus and its derivations stay, and the collector would walk them often
    try:
        return _train(init_nlp(config), output)
    finally:
        gc.unfreeze()
        gc.enable()


def _train(nlp: Language, output: Path) -> Path:
    config = nlp.config.interpolate()
    settings = registry.resolve(config["training"], schema=ConfigSchemaTraining)
    corpus, dev = resolve_dot_names(config, [settings["train_corpus"], settings["dev_corpus"]])
    optimizer, frozen = settings["optimizer"], settings["frozen_components"]
    fix_random_seed(settings["seed"] or 0)
    checkpoints = Checkpoints(output)
    progress = checkpoints.resume(nlp, optimizer, _identity(config, corpus(nlp)))
    if progress.step:
        print(f"Going on from step {progress.step}.")

    # The same seed shuffles the same batches again, and those already learnt are skipped.
    batches = loop.create_train_batches(nlp, corpus, settings["batcher"], settings["max_epochs"])
    steps = loop.train_while_improving(
        nlp,
        optimizer,
        islice(batches, progress.step, settings["max_steps"] or None),
        lambda: (0.0, {}),  # its count of steps starts anew, so evaluation is ours to time
        dropout=settings["dropout"],
        accumulate_gradient=settings["accumulate_gradient"],
        eval_frequency=sys.maxsize,
        patience=0,
        max_steps=0,
        exclude=frozen,
        annotating_components=settings["annotating_components"],
        before_update=settings["before_update"],
    )
    evaluate = loop.create_evaluation_callback(nlp, dev, settings["score_weights"])
    before_to_disk = loop.create_before_to_disk_callback(settings["before_to_disk"])
    with nlp.select_pipes(disable=frozen):
        log_step, finish_log = settings["logger"](nlp, sys.stdout, sys.stderr)
    losses: dict[str, float] = {}
    pruning = find_parser(nlp).shim.recipe.pruning

    def reseed() -> None:
        """Dropout after a checkpoint is the same whether or not the run was stopped there."""
        seed = crc32(f"{settings['seed']} {progress.step}".encode())
        torch.manual_seed(seed)
        np.random.seed(seed)

    def checkpoint(info: dict[str, Any]) -> None:
        with nlp.use_params(optimizer.averages):
            score, scores = evaluate()
        if score > progress.best_score or pruning.goes_on_after(progress.best_step):
            progress.best_score, progress.best_step = score, progress.step
        info |= {"step": progress.step, "score": score, "other_scores": scores, "losses": losses}
        loop.update_meta(settings, nlp, info)
        checkpoints.save(before_to_disk(nlp), optimizer, progress)
        log_step(info)
        losses.clear()
        reseed()

    reseed()
    for _, info, _ in steps:
        gc.collect()
        gc.freeze()
        progress.step += 1
        for name in list(info["losses"]):
            losses[name] = losses.get(name, 0.0) + info["losses"].pop(name)
        if progress.step % settings["eval_frequency"]:
            log_step(None)
            continue
        checkpoint(info)
        if 0 < settings["patience"] <= progress.step - progress.best_step:
            break
    if losses:
        checkpoint(info)
    finish_log()
    checkpoints.load_best(nlp, progress)
    held_out = [s for example in dev(nlp) for s, _ in read_sentences(example.reference)]
    calibrate(find_parser(nlp).shim.network, held_out)
    return checkpoints.finish(before_to_disk(nlp))


def _identity(config: Config, examples: Iterable[Example]) -> str:
    """What a resumed run shares with its checkpoint: the data, and all settings but hardware."""
    settings = config.copy()
    for component in settings["components"].values():
        component.pop("device", None)
        component.pop("n_threads", None)
    checksum = 0
    for example in islice(examples, 0 if config["training"]["max_epochs"] < 0 else None):
        checksum = crc32(srsly.msgpack_dumps(list(example.reference.user_data.values())), checksum)
    return f"{srsly.json_dumps(settings, sort_keys=True)} {checksum}"
