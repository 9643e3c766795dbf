"""`spacy propbank`. Every spacy command imports this, so commands import what they need late."""

from . import convert, evaluate, fetch, merge, paper, parse, prepare, score, search, train  # noqa: F401
from .app import app

__all__ = ["app"]
