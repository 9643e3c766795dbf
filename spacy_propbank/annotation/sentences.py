"""A sentence with what is known of its tree and its propositions."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import accumulate
from typing import NamedTuple

from ..errors import PropBankError
from .roles import NUMBERED, PARTICLE
from .trees import Tree


class RoleSpan(NamedTuple):
    """A role over the words `start` to `end`, the end excluded."""

    label: str
    start: int
    end: int
    score: float = 1.0

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end

    def rules_out(self, other: "RoleSpan") -> bool:
        """Whether `other` claims some of the same words, or a part in the same numbered role."""
        is_same = self.label in NUMBERED and self.label == other.label.removeprefix("C-")
        return is_same or self.overlaps(other.start, other.end)


class Proposition(NamedTuple):
    """One predicate word with its arguments, in text order. V is not among them; C-V is."""

    predicate: int
    roleset: str
    """"buy.01", or "buy.XX" where the sense is unknown."""
    arguments: tuple[RoleSpan, ...] | None
    """None where the arguments are unknown."""
    score: float = 1.0
    roleset_score: float | None = None
    """None where no model has weighed the roleset."""
    is_partial: bool = False
    """Whether there may be more arguments than those given."""

    def shifted(self, n_words: int) -> "Proposition":
        arguments = self.arguments and tuple(
            each._replace(start=each.start + n_words, end=each.end + n_words)
            for each in self.arguments
        )
        return self._replace(predicate=self.predicate + n_words, arguments=arguments)

    def spans(self) -> list[RoleSpan]:
        """The arguments and V, in text order. V takes in a particle that follows it at once."""
        spans = list(self.arguments or ())
        verb = RoleSpan("V", self.predicate, self.predicate + 1)
        for span in spans:
            if (span.label, span.start) == (PARTICLE, verb.end):
                spans.remove(span)
                verb = verb._replace(end=span.end)
                break
        return sorted([*spans, verb], key=lambda span: (span.start, -span.end))

    @property
    def is_complete(self) -> bool:
        """Whether every argument is known."""
        return self.arguments is not None and not self.is_partial

    @property
    def has_sense(self) -> bool:
        return "." in self.roleset and not self.roleset.endswith(".XX")


class Coverage(IntEnum):
    """Which words are known not to be predicates, apart from those that have a proposition."""

    NONE = 0
    VERBS = 1
    ALL = 2


@dataclass(frozen=True, slots=True)
class Sentence:
    """Words as they stand in the text, "(" and not "-LRB-", with their annotation."""

    words: tuple[str, ...]
    spaces: tuple[bool, ...]
    """Whether white space follows each word."""
    tree: Tree | None = None
    """In a parser's output, its roles are the derivation's own. See `augment.role_tree`."""
    propositions: tuple[Proposition, ...] = ()
    coverage: Coverage = Coverage.NONE
    guessed_tree: Tree | None = None
    """A parser's, where there is no `tree`. Arguments are learnt as its nodes, but it is not."""

    @property
    def text(self) -> str:
        pairs = zip(self.words, self.spaces, strict=True)
        return "".join(word + " " * space for word, space in pairs).rstrip(" ")

    def covers(self, word: int) -> bool:
        """Whether the word would have a proposition if it were a predicate."""
        if self.coverage is Coverage.VERBS:
            return self.tree is not None and is_verb(self.tree.tags[word])
        return self.coverage is Coverage.ALL

    def parts(self, length: int) -> list["Sentence"]:
        """The words in runs of at most `length`, to be parsed. Each keeps its predicates."""
        if len(self.words) <= length:
            return [self]
        return [
            Sentence(
                self.words[start : start + length],
                self.spaces[start : start + length],
                propositions=tuple(
                    Proposition(predicate - start, roleset, None)
                    for predicate, roleset, *_ in self.propositions
                    if start <= predicate < start + length
                ),
            )
            for start in range(0, len(self.words), length)
        ]

    @classmethod
    def join(cls, parts: Sequence["Sentence"]) -> "Sentence":
        """One sentence from parsed parts, with their trees under one root."""
        if len(parts) == 1:
            return parts[0]
        starts = accumulate((len(part.words) for part in parts), initial=0)
        placed = zip(parts, starts, strict=False)
        return cls(
            tuple(word for part in parts for word in part.words),
            tuple(space for part in parts for space in part.spaces),
            Tree.join(part.tree for part in parts if part.tree),
            tuple(each.shifted(start) for part, start in placed for each in part.propositions),
            parts[0].coverage,
        )

    def check(self) -> None:
        """Raise a `PropBankError` unless the parts fit the words and each other."""
        n_words = len(self.words)
        if not all(word.strip() for word in self.words):
            raise PropBankError("A word is empty or white space.")
        if len(self.spaces) != n_words:
            raise PropBankError(f"There are {n_words} words but {len(self.spaces)} spaces.")
        for tree in filter(None, (self.tree, self.guessed_tree)):
            if len(tree.tags) != n_words:
                raise PropBankError(f"There are {n_words} words but {len(tree.tags)} tags.")
            tree.nodes()
        if self.tree is None and self.coverage is Coverage.VERBS:
            raise PropBankError("Coverage.VERBS needs a tree, whose tags tell the verbs.")
        for proposition in self.propositions:
            if not 0 <= proposition.predicate < n_words:
                raise PropBankError(f"The predicate of {proposition.roleset} is not a word here.")
            for label, start, end, _ in proposition.arguments or ():
                if not 0 <= start < end <= n_words:
                    raise PropBankError(
                        f"{label} of {proposition.roleset}, over words {start} to {end}, "
                        f"does not lie in a sentence of {n_words} words."
                    )


def is_verb(tag: str) -> bool:
    return tag.startswith("VB")
