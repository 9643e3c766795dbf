"""A run's checkpoints: the pipeline, the optimizers and the step."""

import shutil
from contextlib import suppress
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import srsly
from safetensors.torch import load_file, save_file
from spacy.language import Language
from spacy.ty import TrainableComponent
from thinc.api import Optimizer

from ..errors import PropBankError
from ..formats.files import atomic_write
from ..pipeline.component import find_parser

_NAME = "step-" + "[0-9]" * 9
_FILES = ("model", "optimizer.safetensors", "optimizer.msgpack", "progress.json")


@dataclass
class Progress:
    identity: str
    step: int = 0
    """How many steps are done."""
    best_step: int = 0
    best_score: float = float("-inf")


class Checkpoints:
    """A checkpoint is a folder that appears whole or not at all. The last and the best stay.

    Anything else beside them is the user's, and is never touched.
    """

    def __init__(self, output: Path) -> None:
        self._output, self._folder = output, output / "checkpoints"

    def resume(self, nlp: Language, optimizer: Optimizer, identity: str) -> Progress:
        """Put `nlp` and `optimizer` in the state of the last checkpoint, if there is one."""
        own = self._own()
        if others := sorted(set(self._folder.glob(_NAME)) - set(own)):
            raise PropBankError(
                f"{others[0]} is not a checkpoint. Move it, or choose another output."
            )
        self._folder.mkdir(parents=True, exist_ok=True)
        if not own:
            return Progress(identity)
        last = own[-1]
        progress = Progress(**srsly.read_json(last / "progress.json"))
        if progress.identity != identity:
            raise PropBankError(
                f"{self._folder} holds an unfinished run of another config or corpus. Finish that "
                "run, delete its step-* folders, or choose another output."
            )
        nlp.from_disk(last / "model")
        find_parser(nlp).shim.learner.trainer.restore(load_file(last / "optimizer.safetensors"))
        keys = _thinc_keys(nlp)
        for index, n_updates, *arrays in srsly.read_msgpack(last / "optimizer.msgpack"):
            optimizer.nr_update[keys[index]] = n_updates
            for table, array in zip(_thinc_tables(optimizer), arrays, strict=True):
                table[keys[index]] = array.copy()
        for _ in range(progress.step):
            optimizer.step_schedules()
        return progress

    def save(self, nlp: Language, optimizer: Optimizer, progress: Progress) -> None:
        with atomic_write(self._path(progress.step)) as draft:
            draft.mkdir()
            nlp.to_disk(draft / "model")
            if optimizer.averages:
                with nlp.use_params(optimizer.averages):
                    nlp.to_disk(draft / "averaged")
            trainer = find_parser(nlp).shim.learner.trainer
            save_file(trainer.state(), draft / "optimizer.safetensors")
            moments = [
                (index, optimizer.nr_update[key], *(each[key] for each in _thinc_tables(optimizer)))
                for index, key in enumerate(_thinc_keys(nlp))
                if key in optimizer.mom1
            ]
            srsly.write_msgpack(draft / "optimizer.msgpack", moments)
            srsly.write_json(draft / "progress.json", asdict(progress))
        self._remove_all_but(self._path(progress.step), self._path(progress.best_step))

    def load_best(self, nlp: Language, progress: Progress) -> None:
        best = self._path(progress.best_step)
        nlp.from_disk(best / "averaged" if (best / "averaged").exists() else best / "model")

    def finish(self, nlp: Language) -> Path:
        """Save `nlp` as `model-best`, and end the run. An earlier run's model gets a number."""
        model = self._output / "model-best"
        with atomic_write(model) as draft:
            nlp.to_disk(draft)
            if model.exists():
                numbered = (model.with_name(f"model-best-{number}") for number in count(1))
                model.rename(next(path for path in numbered if not path.exists()))
        self._remove_all_but()
        with suppress(OSError):  # it holds something of the user's
            self._folder.rmdir()
        return model

    def _own(self) -> list[Path]:
        found = sorted(self._folder.glob(_NAME))
        return [path for path in found if all((path / name).exists() for name in _FILES)]

    def _remove_all_but(self, *kept: Path) -> None:
        """The latest go first, and each at once, so that a kill leaves a run that can go on."""
        for path in reversed(self._own()):
            if path not in kept:
                with TemporaryDirectory(".partial", f".{path.name}.", self._folder) as spent:
                    path.rename(Path(spent, path.name))
        for path in self._folder.glob(f".{_NAME}.*.partial"):  # of a killed run
            shutil.rmtree(path)

    def _path(self, step: int) -> Path:
        return self._folder / f"step-{step:09}"


def _thinc_tables(optimizer: Optimizer) -> list[Any]:
    """What the optimizer keeps for each of thinc's own weights."""
    moments = [optimizer.mom1, optimizer.mom2]
    return moments if optimizer.averages is None else [*moments, optimizer.averages]


def _thinc_keys(nlp: Language) -> list[tuple[int, str]]:
    """The optimizer's keys for thinc's own weights, in an order that every process agrees on."""
    pipes: list[Any] = [pipe for _, pipe in nlp.pipeline]
    models = [pipe.model for pipe in pipes if isinstance(pipe, TrainableComponent)]
    return [
        (node.id, name) for model in models for node in model.walk() for name in node.param_names
    ]
