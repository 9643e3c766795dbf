"""Parsing a Ray Data dataset. Needs the extra `ray`."""

from typing import Any

import pyarrow as pa
from ray.data import ActorPoolStrategy, Dataset

from ..errors import PropBankError
from ..pipeline.exports import to_json

_BATCH_ROWS = 256

_OFFSETS = [("start", pa.int64()), ("end", pa.int64())]
_PLACE = [("text", pa.string()), *_OFFSETS]
_ARGUMENT = pa.struct([("label", pa.string()), *_PLACE, ("score", pa.float64())])
_FRAME = pa.struct(
    [
        ("predicate", pa.struct(_PLACE)),
        ("particle", pa.struct(_PLACE)),
        ("roleset", pa.string()),
        ("score", pa.float64()),
        ("arguments", pa.list_(_ARGUMENT)),
    ]
)
# Stated, since Arrow would infer another type for a batch that happens to have no particle.
_SENTENCES = pa.list_(pa.struct([*_OFFSETS, ("tree", pa.string()), ("frames", pa.list_(_FRAME))]))


def parse_dataset(
    dataset: Dataset,
    *,
    model: str | None = None,
    text_field: str = "text",
    n_workers: int | None = None,
    gpus_per_worker: float = 0,
    **settings: Any,
) -> Dataset:
    """The dataset with a column "sentences", as `to_json` gives it. Nothing runs until it is read.

    model: A pipeline that every node can load. By default, the packaged model.
    n_workers: How many processes load the model. By default, as many as Ray finds room for.
    settings: The component's, such as `beam_width`.
    """
    if gpus_per_worker:
        settings = {"device": "cuda"} | settings
    return dataset.map_batches(
        ParseBatch,
        fn_constructor_args=(model, text_field, settings),
        batch_format="pyarrow",
        batch_size=_BATCH_ROWS,
        compute=ActorPoolStrategy(size=n_workers),
        num_cpus=1,
        num_gpus=gpus_per_worker,
    )


class ParseBatch:
    """Ray makes one in each worker, and makes it again if the worker dies."""

    def __init__(self, model: str | None, text_field: str, settings: dict[str, Any]) -> None:
        from .worker import Worker  # only a process that parses needs the model

        self._worker, self._text_field = Worker(model, **settings), text_field

    def __call__(self, batch: pa.Table) -> pa.Table:
        field, names = self._text_field, batch.column_names
        if field not in names:
            raise PropBankError(f'There is no column "{field}". Set text_field to one of {names}.')
        texts = batch[field].to_pylist()
        if not all(isinstance(text, str | None) for text in texts):
            raise PropBankError(f'The column "{field}" holds {batch[field].type}, not strings.')
        with self._worker.parse(text or "" for text in texts) as docs:
            sentences = pa.array([to_json(doc)["sentences"] for doc in docs], _SENTENCES)
        kept = batch.select([name for name in names if name != "sentences"])
        return kept.append_column("sentences", sentences)
