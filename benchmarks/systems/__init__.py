"""The systems that are timed. Each module's `load` gives a function from raw texts to results."""

from collections.abc import Callable, Sequence
from importlib import import_module

from jobs import Job

System = Callable[[Sequence[str]], list[object]]


def load_system(job: Job) -> System:
    return import_module(f"systems.{job.system}").load(job)
