"""The pipeline that a command's `--model` names."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.util import get_package_path, is_package

_PIPELINE_PARTS = ("config.cfg", "meta.json", "tokenizer", "vocab")


def load_pipeline(model: str | None = None, **settings: Any) -> Language:
    """A saved or installed pipeline, or the packaged model. `settings` are the component's.

    A setting of None is left as it is.
    """
    settings = {name: value for name, value in settings.items() if value is not None}
    if model is None:
        nlp = spacy.blank("en")
        nlp.add_pipe("propbank_parser", config=settings)
        return nlp
    overrides = {f"components.propbank_parser.{name}": value for name, value in settings.items()}
    return spacy.load(model, config=overrides)


def model_files(model: str | None) -> Iterator[Path]:
    """What `--model` reads. Other files in a pipeline's folder, such as scores, are the user's."""
    if model is None:
        yield from (Path(__file__).parents[1] / "model").iterdir()
    elif is_package(model):
        yield from get_package_path(model).rglob("*")
    elif (meta := Path(model, "meta.json")).is_file():
        parts = {*_PIPELINE_PARTS, *json.loads(meta.read_bytes()).get("components", ())}
        for path in Path(model).iterdir():
            if parts & {path.name, path.stem}:
                yield from (path, *path.rglob("*"))
