"""`spacy propbank`. Every spacy command imports this, so commands import what they need late."""

from .app import app

__all__ = ["app"]
