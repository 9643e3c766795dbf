"""A run's checkpoints: the pipeline, the optimizers and the step."""

import shutil
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path
from typing import Any

import srsly
from safetensors.torch import load_file, save_file
from spacy.language import Language
from spacy.ty import TrainableComponent
from thinc.api import Optimizer

from ..errors import PropBankError
from ..formats.files import atomic_write
from ..pipeline.component import find_parser


@dataclass
class Progress:
    identity: str
    step: int = 0
    """How many steps are done."""
    best_step: int = 0
    best_score: float = float("-inf")


class Checkpoints:
    """A checkpoint is a folder that appears whole or not at all. The last and the best stay."""

    def __init__(self, output: Path) -> None:
        self._output, self._folder = output, output / "checkpoints"

    def resume(self, nlp: Language, optimizer: Optimizer, identity: str) -> Progress:
        """Put `nlp` and `optimizer` in the state of the last checkpoint, if there is one."""
        last = max(self._folder.glob("step-*"), default=None)
        if last is None:
            return Progress(identity)
        progress = Progress(**srsly.read_json(last / "progress.json"))
        if progress.identity != identity:
            raise PropBankError(
                f"{self._folder} holds an unfinished run of another config or corpus. Finish that "
                "run, delete the folder, or choose another output."
            )
        nlp.from_disk(last / "model")
        find_parser(nlp).shim.trainer.restore(load_file(last / "optimizer.safetensors"))
        keys = _thinc_keys(nlp)
        for index, n_updates, first, second in srsly.read_msgpack(last / "optimizer.msgpack"):
            key = keys[index]
            optimizer.nr_update[key] = n_updates
            optimizer.mom1[key], optimizer.mom2[key] = first.copy(), second.copy()
        for _ in range(progress.step):
            optimizer.step_schedules()
        return progress

    def save(self, nlp: Language, optimizer: Optimizer, progress: Progress) -> None:
        with atomic_write(self._path(progress.step)) as draft:
            draft.mkdir()
            with nlp.use_params(optimizer.averages):
                nlp.to_disk(draft / "model")
            save_file(find_parser(nlp).shim.trainer.state(), draft / "optimizer.safetensors")
            moments = [
                (index, optimizer.nr_update[key], optimizer.mom1[key], optimizer.mom2[key])
                for index, key in enumerate(_thinc_keys(nlp))
                if key in optimizer.mom1
            ]
            srsly.write_msgpack(draft / "optimizer.msgpack", moments)
            srsly.write_json(draft / "progress.json", asdict(progress))
        kept = {self._path(progress.step), self._path(progress.best_step)}
        for folder in set(self._folder.iterdir()) - kept:
            shutil.rmtree(folder)

    def load_best(self, nlp: Language, progress: Progress) -> None:
        nlp.from_disk(self._path(progress.best_step) / "model")

    def finish(self, nlp: Language) -> Path:
        """Save `nlp` as `model-best`, and end the run. An earlier run's model gets a number."""
        model = self._output / "model-best"
        with atomic_write(model) as draft:
            nlp.to_disk(draft)
            if model.exists():
                numbered = (model.with_name(f"model-best-{number}") for number in count(1))
                model.rename(next(path for path in numbered if not path.exists()))
        spent = self._output / ".spent"
        shutil.rmtree(spent, ignore_errors=True)
        shutil.rmtree(self._folder.rename(spent))
        return model

    def _path(self, step: int) -> Path:
        return self._folder / f"step-{step:09}"


def _thinc_keys(nlp: Language) -> list[tuple[int, str]]:
    """The optimizer's keys for thinc's own weights, in an order that every process agrees on."""
    pipes: list[Any] = [pipe for _, pipe in nlp.pipeline]
    models = [pipe.model for pipe in pipes if isinstance(pipe, TrainableComponent)]
    return [
        (node.id, name) for model in models for node in model.walk() for name in node.param_names
    ]
