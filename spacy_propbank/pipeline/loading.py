"""The pipeline that a command's `--model` names."""

from typing import Any

import spacy
from spacy.language import Language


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
