"""Which hardware a component uses. That is a choice for one process, and no part of a model."""

import os
import sys
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.util import load_config
from thinc.api import get_current_ops, get_torch_default_device
from thinc.compat import has_torch


def default_device() -> str | None:
    """The GPU, if this thread has called `spacy.require_gpu()` and torch is there to use it."""
    is_chosen = has_torch and get_current_ops().name in ("cupy", "mps")
    return str(get_torch_default_device()) if is_chosen else None


def forget_hardware(nlp: Language) -> None:
    """Keep the hardware of a training run out of the config that is saved with its model."""
    for name in nlp.component_names:
        if nlp.get_pipe_meta(name).factory == "propbank_parser":
            nlp.get_pipe_config(name).update(device=None, n_threads=None)


def is_only_saved(device: str, component: Path) -> bool:
    """Whether `device` came with the pipeline of this component's folder, and is best ignored.

    A saved GPU is kept where there is one.
    """
    config = component.parent / "config.cfg"
    settings: Any = load_config(config, interpolate=True)["components"] if config.exists() else {}
    is_saved = settings.get(component.name, {}).get("device") == device
    return is_saved and not _is_present_gpu(device)


def _is_present_gpu(device: str) -> bool:
    if not has_torch:
        return False
    import torch

    if device.startswith("cuda"):
        return int(device.partition(":")[2] or 0) < torch.cuda.device_count()
    return device.startswith("mps") and torch.mps.is_available()


def _limit_torch_after_fork() -> None:
    """torch's thread pool does not survive a fork: a child that used it would hang."""
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_limit_torch_after_fork)
