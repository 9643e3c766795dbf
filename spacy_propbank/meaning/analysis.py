"""One sentence's syntax and clauses, worked out once for all of its frames and statements."""

from functools import cached_property, lru_cache

from ..annotation import Sentence
from .heads import preposition
from .negation import is_negative
from .parts import Piece, trim
from .phrases import find_asides
from .syntax import CLAUSES, VERBS, Branch, Syntax
from .verbs import Clause, find_clause

_QUOTES = {"``": 1, "''": -1}


class Analysis:
    def __init__(self, sentence: Sentence) -> None:
        self.syntax = syntax = Syntax(sentence)
        propositions = {each.predicate: each for each in sentence.propositions}
        self.clauses = {
            word: clause
            for word, tag in enumerate(syntax.tags)
            if (tag in VERBS or word in propositions)
            and (clause := find_clause(syntax, word, propositions.get(word)))
        }
        """By their verbs, in text order."""

    @cached_property
    def asides(self) -> dict[Branch, range]:
        return find_asides(self.syntax)

    @cached_property
    def owners(self) -> dict[Branch, Clause]:
        """For each subject and dependent, its verb: the nearest, if conjuncts share it."""
        owners = {}
        for clause in self.clauses.values():
            for node in (clause.subject, *clause.dependents):
                if node and (node not in owners or node.start > clause.verb):
                    owners[node] = clause
        return owners

    def governor(self, node: Branch | None) -> Clause | None:
        """The nearest verb that the node is under."""
        while node and node not in self.owners:
            node = node.parent
        return self.owners[node] if node else None

    def piece(self, node: Branch, role: str | None = None, is_adjunct: bool = False) -> Piece:
        """A phrase less its asides, which make statements of their own. A clause stays whole."""
        syntax = self.syntax
        words = syntax.words[node.start : node.end]
        if node.category not in CLAUSES and node.category != "SBAR":
            for aside, hole in self.asides.items():
                if node.start < aside.start < node.end:
                    words = [word for word in words if word[1] not in hole] or words
        words, tags = trim(syntax, words), syntax.tags[node.start : node.end]
        if "``" in tags and sum(_QUOTES.get(syntax.tags[index], 0) for _, index in words) > 0:
            after = syntax.words[words[-1][1] + 1 : node.end + 2]
            words += [word for word in after if syntax.tags[word[1]] == "''"][:1]
        opening = preposition(syntax, node)
        form = " ".join(syntax.forms[opening.start : opening.stop])
        return Piece(words, node, role, is_negative(syntax, node, is_adjunct), form)


analyse = lru_cache(maxsize=16)(Analysis)
