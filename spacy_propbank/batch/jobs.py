"""Running a job batch by batch, in this process or in several.

`nlp.pipe(n_process=...)` would send every Doc back to be encoded by one process, and counts its
batches in texts, whatever their length. Here only text and output travel.
"""

import multiprocessing
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import cached_property
from threading import Thread
from typing import TYPE_CHECKING, Any, NamedTuple

from ..errors import PropBankError
from ..grouping import group_by_size
from .inputs import Passage
from .outputs import Writer

if TYPE_CHECKING:
    from .worker import Worker

BATCH_BYTES = 30_000


class Result(NamedTuple):
    output: bytes
    n_input_bytes: int


@dataclass(frozen=True, kw_only=True)
class Job:
    writer: Writer
    model: str | None
    settings: dict[str, Any]
    """The component's."""
    sentences: bool
    """Whether each passage is one sentence."""

    def __call__(self, batch: list[Passage]) -> Result:
        texts = (passage.text for passage in batch)
        with self._worker.parse(texts, sentences=self.sentences) as docs:
            output = self.writer.encode(zip(batch, docs, strict=True))
        return Result(output, sum(passage.n_bytes for passage in batch))

    @cached_property
    def _worker(self) -> "Worker":
        from .worker import Worker  # only a process that parses needs the model

        return Worker(self.model, **self.settings)


def run(
    job: Job, passages: Iterable[Passage], n_process: int, on_progress: Callable[[int], object]
) -> Iterator[bytes]:
    """Each batch's output, in order. `on_progress` hears how many bytes of input that was."""
    batches = group_by_size(passages, BATCH_BYTES, lambda passage: passage.n_bytes)
    results = map(job, batches) if n_process == 1 else _in_processes(job, batches, n_process)
    for output, n_input_bytes in results:
        on_progress(n_input_bytes)
        yield output


def _in_processes(job: Job, batches: Iterable[list[Passage]], n_process: int) -> Iterator[Result]:
    """Input is read only a few batches ahead."""
    pool = ProcessPoolExecutor(n_process, multiprocessing.get_context("spawn"), _start, (job,))
    waiting: deque[Future[Result]] = deque()
    try:
        for batch in batches:
            waiting.append(pool.submit(_work, batch))
            if len(waiting) > 2 * n_process:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)
    except BrokenProcessPool:
        raise PropBankError("A worker process was killed, perhaps for lack of memory.") from None
    finally:
        pool.shutdown(cancel_futures=True)


_job: Job
"""A worker process's own copy, which keeps its model from one batch to the next."""


def _start(job: Job) -> None:
    global _job
    _job = job
    Thread(target=_exit_with_parent, daemon=True).start()


def _work(batch: list[Passage]) -> Result:
    return _job(batch)


def _exit_with_parent() -> None:
    """A pool's workers would wait for ever once its owner was killed."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
