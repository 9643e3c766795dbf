"""Parseval and proposition scores, over sentences that are matched by their characters."""

from .counts import Counts
from .scores import Scores

__all__ = ["Counts", "Scores"]
