"""The labels that derivations use, and the switches that say which trees they derive."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from ..annotation import Coverage, Phrase, Sentence, Tree
from ..annotation.augment import SPLIT_ROLES, role_tree, split_tags
from ..annotation.roles import is_modifier, is_numbered
from ..arrays import Ints
from ..numbering import Numbering
from . import moves as m
from .oracle import Move, derive
from .unary import join_chains, split_chains, unary_chains


@dataclass(frozen=True, kw_only=True)
class Scheme:
    """The paper's four additions to Henderson's parser, then his two tree transforms."""

    augmented_labels: bool = True
    split_roles: Sequence[str] = SPLIT_ROLES
    role_features: bool = True
    wide_history: bool = True
    modify: bool = False
    min_chain_count: int = 0
    """Join the unary chains seen this often. 0 joins none."""
    min_label_count: int = 3
    """The roles of a rarer augmented label count as unknown."""


class Grammar:
    """Numbers trees for the network. A symbol is a tag or a category; a label adds its roles."""

    def __init__(self, scheme: Scheme, coverage: Coverage, chains: Sequence[str]) -> None:
        self.scheme = scheme
        self.coverage = coverage
        """The predicates that the model knows. A sentence with fewer has unknown roles."""
        self.chains = frozenset(chains)
        self.symbols: Numbering[tuple[int, str]] = Numbering([(m.BEGIN, "TOP")])
        """Each with the move that makes it."""
        self.role_sets: Numbering[tuple[str, ...]] = Numbering([(), ("?",)])
        self.labels: Numbering[tuple[int, int]] = Numbering()
        self.max_height = 1
        self.role_classes = self._role_classes()

    @classmethod
    def induce(cls, sentences: Sequence[Sentence], scheme: Scheme) -> "Grammar":
        parsed = [sentence for sentence in sentences if sentence.tree is not None]
        chains = []
        if scheme.min_chain_count:
            seen = Counter(chain for s in parsed for chain in unary_chains(role_tree(s)))
            chains = [chain for chain, count in seen.items() if count >= scheme.min_chain_count]
        grammar = cls(scheme, max(sentence.coverage for sentence in parsed), chains)
        counts: Counter[Move] = Counter()
        for sentence in parsed:
            moves = grammar.derive(sentence)
            grammar.add_symbols(moves)
            counts.update(moves)
        for (move, category, roles), count in sorted(counts.items()):
            if roles and count >= scheme.min_label_count:
                grammar.labels.add((grammar.symbols[move, category], grammar.role_sets.add(roles)))
        grammar.role_classes = grammar._role_classes()
        return grammar

    def derive(self, sentence: Sentence) -> list[Move]:
        """The derivation of the sentence's tree, as the scheme transforms it."""
        assert sentence.tree is not None
        tree = role_tree(sentence) if self._knows_roles(sentence) else sentence.tree.without_roles()
        tree = split_tags(tree, self.scheme.split_roles)
        if not self.scheme.augmented_labels:
            tree = replace(tree.without_roles(), tag_roles=tree.tag_roles)
        if self.chains:
            tree = join_chains(tree, self.chains)
        return derive(tree, use_modify=self.scheme.modify)

    def add_symbols(self, moves: Sequence[Move]) -> None:
        """Make room for a derivation."""
        height = 0
        for move, category, _ in moves:
            height = height + 1 if move == m.PROJECT else 0
            self.max_height = max(self.max_height, height)
            if category and (move, category) not in self.symbols:
                self.labels.add((self.symbols.add((move, category)), m.NO_ROLES))

    def knows(self, moves: Sequence[Move]) -> bool:
        return all((move, category) in self.symbols for move, category, _ in moves if category)

    def number(self, sentence: Sentence, moves: Sequence[Move]) -> Ints:
        """The sentence's derivation as an array [n_moves, (move, symbol, roles)]."""
        knows_roles = self._knows_roles(sentence)
        rows = []
        for move, category, names in moves:
            symbol, roles = 0, m.NO_ROLES
            if category:
                symbol, roles = self.symbols[move, category], self.role_sets.get(names, -1)
                if not knows_roles or (symbol, roles) not in self.labels:
                    roles = m.UNKNOWN_ROLES
            rows.append((move, symbol, roles))
        return np.array(rows, np.int32)

    def tree(self, nodes: Ints) -> Tree:
        """The tree of `oracle.finished_nodes`, with unary chains split and plain tags."""
        symbols, role_sets = self.symbols.items, self.role_sets.items
        tags, phrases = [], []
        for symbol, roles, start, end, is_phrase in nodes.tolist():
            if is_phrase:
                phrases.append(Phrase(symbols[symbol][1], start, end, role_sets[roles]))
            else:
                tags.append(symbols[symbol][1])
        tree = Tree(tuple(tags), tuple(phrases))
        return split_chains(tree) if self.chains else tree

    def symbol_moves(self) -> np.ndarray:
        """[n_symbols], the move that makes each."""
        return np.array([move for move, _ in self.symbols.items])

    def label_mask(self) -> np.ndarray:
        """[n_symbols, n_role_sets], which pairs are labels."""
        is_label = np.zeros((len(self.symbols), len(self.role_sets)), bool)
        is_label[tuple(zip(*self.labels.items, strict=True))] = True
        return is_label

    def to_dict(self) -> dict[str, Any]:
        return {
            "scheme": asdict(self.scheme),
            "coverage": self.coverage.name,
            "chains": sorted(self.chains),
            "symbols": self.symbols.items,
            "role_sets": self.role_sets.items,
            "labels": self.labels.items,
            "max_height": self.max_height,
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Grammar":
        grammar = cls(Scheme(**data["scheme"]), Coverage[data["coverage"]], data["chains"])
        grammar.symbols = Numbering(map(tuple, data["symbols"]))
        grammar.role_sets = Numbering(map(tuple, data["role_sets"]))
        grammar.labels = Numbering(map(tuple, data["labels"]))
        grammar.max_height = data["max_height"]
        grammar.role_classes = grammar._role_classes()
        return grammar

    def _knows_roles(self, sentence: Sentence) -> bool:
        has_arguments = all(proposition.is_complete for proposition in sentence.propositions)
        return sentence.coverage >= self.coverage and has_arguments

    def _role_classes(self) -> Ints:
        classes = [
            m.NUMBERED_BIT * any(map(is_numbered, roles))
            + m.MODIFIER_BIT * any(map(is_modifier, roles))
            for roles in self.role_sets.items
        ]
        return np.array(classes, np.int32)
