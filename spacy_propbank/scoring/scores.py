"""Every score of a system against gold that may be partial."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..annotation import Coverage, Located, Sentence, Tree
from ..annotation.augment import role_tree
from ..annotation.located import Range
from ..annotation.sentences import is_verb
from .characters import WordIndex
from .counts import Counts
from .parseval import Ruler, tagged_words
from .propositions import Compared, WholeArgument, frames

Document = Iterable[tuple[Sentence, Sequence[int]]]
"""Sentences in text order, each with the character offset of each of its words."""

_NO_FRAME = Compared(None, [])


@dataclass(kw_only=True)
class Scores:
    """Counts, summed over documents. What the gold does not know counts for nothing."""

    trees_bear_roles: bool = False
    """Whether a gold tree without roles or propositions has none, rather than unknown ones."""
    tree: Counts = field(default_factory=Counts)
    """The paper's PTB column: roles are ignored."""
    role_tree: Counts = field(default_factory=Counts)
    """Roles, taken from the propositions, are part of the label."""
    derivation: Counts = field(default_factory=Counts)
    """The paper's PropBank column: the system's tree with its own roles."""
    tags: Counts = field(default_factory=Counts)
    predicates: Counts = field(default_factory=Counts)
    rolesets: Counts = field(default_factory=Counts)
    roles: Counts = field(default_factory=Counts)
    verb_roles: Counts = field(default_factory=Counts)
    nonverb_roles: Counts = field(default_factory=Counts)
    roles_per_type: defaultdict[str, Counts] = field(default_factory=lambda: defaultdict(Counts))

    def add(self, gold: Document, system: Document) -> None:
        """Compare two annotations of one text."""
        expected, found = list(map(Located._make, gold)), list(map(Located._make, system))
        index = WordIndex(expected)
        gold_frames = frames(expected)
        self._add_trees(expected, found)
        self._add_role_trees(expected, [_keep_judged(each, gold_frames, index) for each in found])
        self._add_frames(gold_frames, frames(found), index)

    def to_dict(self) -> dict[str, Any]:
        """Fractions from 0 to 1 under flat keys, or None where the gold has nothing to say."""
        scores: dict[str, Any] = {}
        for name in ("tree", "role_tree", "derivation", "roles", "predicates", "rolesets"):
            counts = getattr(self, name)
            for measure, value in counts.to_dict().items():
                scores[f"{name}_{measure}"] = value if counts.gold else None
        per_type = {role: each.to_dict() for role, each in sorted(self.roles_per_type.items())}
        return scores | {
            "roles_per_type": per_type if self.roles.gold else None,
            "verb_roles_f": self.verb_roles.f if self.verb_roles.gold else None,
            "nonverb_roles_f": self.nonverb_roles.f if self.nonverb_roles.gold else None,
            "tree_tag_acc": self.tags.recall if self.tags.gold else None,
        }

    def _add_trees(self, gold: list[Located], system: list[Located]) -> None:
        ruler = Ruler(gold)
        self.tree.add(ruler.brackets(gold, _plain_tree), ruler.brackets(system, _plain_tree))
        self.tags.add(tagged_words(gold), tagged_words(system))

    def _add_role_trees(self, gold: list[Located], system: list[Located]) -> None:
        gold = [each for each in gold if self._knows_roles(each.sentence)]
        ruler = Ruler(gold)
        expected = list(ruler.brackets(gold, role_tree))
        self.role_tree.add(expected, ruler.brackets(system, role_tree))
        self.derivation.add(expected, ruler.brackets(system, _own_tree))

    def _knows_roles(self, gold: Sentence) -> bool:
        if _has_only_tree(gold):
            return self.trees_bear_roles or gold.tree != _plain_tree(gold)
        are_known = all(proposition.is_complete for proposition in gold.propositions)
        return are_known and gold.coverage is not Coverage.NONE

    def _add_frames(
        self, gold: dict[Range, Compared], system: dict[Range, Compared], index: WordIndex
    ) -> None:
        system = {at: each for at, each in system.items() if at in gold or _is_covered(at, index)}
        self.predicates.add(gold.keys(), system.keys())
        for predicate in gold | system:
            expected, found = gold.get(predicate, _NO_FRAME), system.get(predicate, _NO_FRAME)
            if expected.roleset or predicate not in gold:
                self.rolesets.add(filter(None, [expected.roleset]), filter(None, [found.roleset]))
            if expected.arguments is not None:
                judged = list(filter(expected.judges, found.arguments or []))
                self._add_roles(expected.arguments, judged, _tag(predicate, index))

    def _add_roles(
        self, gold: list[WholeArgument], system: list[WholeArgument], tag: str | None
    ) -> None:
        self.roles.add(gold, system)
        if tag is not None:
            (self.verb_roles if is_verb(tag) else self.nonverb_roles).add(gold, system)
        for role in {argument.label for argument in gold + system}:
            self.roles_per_type[role].add(
                (each for each in gold if each.label == role),
                (each for each in system if each.label == role),
            )


def _own_tree(sentence: Sentence) -> Tree:
    assert sentence.tree is not None
    return sentence.tree


def _plain_tree(sentence: Sentence) -> Tree:
    return _own_tree(sentence).without_roles()


def _has_only_tree(sentence: Sentence) -> bool:
    is_bare = sentence.coverage is Coverage.NONE and not sentence.propositions
    return is_bare and sentence.tree is not None


def _tag(word: Range, index: WordIndex) -> str | None:
    sentence, position = index.find(word[0]) or (None, 0)
    return sentence.tree.tags[position] if sentence and sentence.tree else None


def _is_covered(word: Range, index: WordIndex) -> bool:
    found = index.find(word[0])
    return found is not None and found[0].covers(found[1])


def _keep_judged(system: Located, gold: dict[Range, Compared], index: WordIndex) -> Located:
    """Without the propositions whose roles a gold tree could not show, right or wrong."""

    def is_judged(word: Range) -> bool:
        found = index.find(word[0])
        return word in gold or _is_covered(word, index) or bool(found and _has_only_tree(found[0]))

    sentence, offsets = system
    kept = tuple(p for p in sentence.propositions if is_judged(system.word_range(p.predicate)))
    return Located(replace(sentence, propositions=kept), offsets)
