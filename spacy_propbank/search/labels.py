"""Testing a node's label against a description: names, or a regular expression.

A sentence's node goes by its category. Its roles and roleset are further spellings, which only a
description that speaks of them sees: /PRP/ finds pronouns, and not S-AM-PRP.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from ..annotation.roles import MODIFIER_NAMES
from .trees import SearchTree

Test = Callable[[SearchTree, int], Any]
"""False or None for a node that does not fit. Otherwise True, or a regular expression's match."""

_MARKS = r"-=|#^~_\["
_BASIC_CATEGORY = re.compile(rf"(?:([{_MARKS}])[^{_MARKS}]+\1|.?)[^{_MARKS}]*")

_CHARACTER_SET = re.compile(r"(?<!\\)\[[^]]*]")
_MODIFIERS = {name.removeprefix("AM-") for name in MODIFIER_NAMES} - {"ADJ", "ADV", "PRP"}
_SPEAKS_OF_ROLES = re.compile("|".join([r"-|A(?:[0-5AM\[(]|\\d)", *_MODIFIERS]))
_SPEAKS_OF_ROLESETS = re.compile(r"[\w)]\\\.|\.(?:\d|LV|XX)")
_ROOT_NAMES = ("ROOT", "TOP")


@lru_cache(maxsize=4096)
def basic_category(label: str) -> str:
    """What Tregex's @ keeps of a label: NP for NP-SBJ=2 and NP^S, and all of -NONE-."""
    match = _BASIC_CATEGORY.match(label)
    assert match is not None
    return match[0]


def make_test(description: str, fits: Callable[[str], Any], *, is_basic: bool) -> Test:
    """`fits` tests one spelling of a label, and `description` is how the pattern put that."""
    own = (lambda label: fits(basic_category(label))) if is_basic else fits
    description = _CHARACTER_SET.sub("[]", description)
    others = [
        spell
        for spell, is_wanted in (
            (_with_roles, _SPEAKS_OF_ROLES.search(description)),
            (_as_roleset, _SPEAKS_OF_ROLESETS.search(description)),
            (_as_root, any(name in description for name in _ROOT_NAMES)),
        )
        if is_wanted
    ]
    if not others:
        return lambda tree, node: own(tree.labels[node])

    def test(tree: SearchTree, node: int) -> Any:
        for spell in others:
            for spelling in spell(tree, node):
                if found := fits(spelling):
                    return found
        return own(tree.labels[node])

    return test


def _with_roles(tree: SearchTree, node: int) -> Sequence[str]:
    """NP-A0-A1, NP-A0, NP-A1, A0 and A1."""
    if not (roles := tree.roles.get(node)):
        return ()
    return tree.label_with_roles(node), *(f"{tree.labels[node]}-{role}" for role in roles), *roles


def _as_roleset(tree: SearchTree, node: int) -> Sequence[str]:
    return (tree.rolesets[node],) if node in tree.rolesets else ()


def _as_root(tree: SearchTree, node: int) -> Sequence[str]:
    return _ROOT_NAMES if node == 0 and tree.has_root else ()
