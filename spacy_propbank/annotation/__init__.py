"""Trees, propositions and sentences as plain values."""

from .located import Located
from .sentences import Coverage, Proposition, RoleSpan, Sentence
from .sentences import RoleSpan as Argument  # a documented import path
from .trees import Phrase, Tree

__all__ = [
    "Argument",
    "Coverage",
    "Located",
    "Phrase",
    "Proposition",
    "RoleSpan",
    "Sentence",
    "Tree",
]
