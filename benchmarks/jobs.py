"""One measurement, taken in a fresh process that is pinned to its cores."""

import json
import os
import subprocess
import sys
from dataclasses import asdict, dataclass
from functools import cache
from importlib import import_module

from machine import peak_megabytes, usable_cores

Figures = dict[str, float]


@dataclass(frozen=True)
class Job:
    probe: str
    """A function of the `probes` package, as "module.function". It takes the job."""
    texts: str
    corpus: str
    frames: str
    model: str | None
    n_words: int
    system: str = "propbank"
    """A module of the `systems` package."""
    n_cores: int = 1
    first_core: int = 0
    beam_width: int = 1
    int8: bool = True


@cache
def run_job(job: Job, python: str) -> Figures:
    """The probe's figures, and the process's peak memory as "megabytes"."""
    cores = usable_cores()[job.first_core :][: job.n_cores]
    if len(cores) < job.n_cores:
        sys.exit(f"This case needs {job.n_cores} cores.")
    threads = dict.fromkeys(("OMP_NUM_THREADS", "RAYON_NUM_THREADS"), str(job.n_cores))
    process = subprocess.run(
        [python, __file__, json.dumps(asdict(job))],
        env=os.environ | threads | {"CUDA_VISIBLE_DEVICES": ""},
        preexec_fn=lambda: os.sched_setaffinity(0, cores),
        capture_output=True,
        text=True,
    )
    if process.returncode:
        sys.exit(f"{job} failed:\n{process.stderr}")
    return json.loads(process.stdout.splitlines()[-1])


def _work(job: Job) -> None:
    module, function = job.probe.split(".")
    figures = getattr(import_module(f"probes.{module}"), function)(job)
    print(json.dumps(figures | {"megabytes": peak_megabytes()}))


if __name__ == "__main__":
    _work(Job(**json.loads(sys.argv[1])))
