"""Trees, propositions and sentences as plain values."""

from .sentences import Argument, Coverage, Proposition, Sentence
from .trees import Phrase, Tree

__all__ = ["Argument", "Coverage", "Phrase", "Proposition", "Sentence", "Tree"]
