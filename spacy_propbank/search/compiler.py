"""From a pattern's syntax to its condition, with the checks on its names and numbers."""

from functools import partial
from typing import Any

import regex
from lark import Token

from . import conditions
from .conditions import Condition
from .errors import PatternError
from .grammar import parse
from .labels import Test, make_test
from .relations import NUMBERED, PATHS, PLAIN
from .trees import SearchTree

_Syntax = Any
"""A lark Tree. Only the grammar tells which of its children are tokens."""

_STACKED = "A relation cannot be both negated and optional."


def compile_pattern(pattern: str) -> tuple[Condition, frozenset[str]]:
    """The condition on a match's own node, and the names that it can give."""
    compiler = _Compiler(pattern)
    try:
        return compiler.compile(parse(pattern)), frozenset(compiler.names)
    except RecursionError:
        raise PatternError(pattern, 0, "The pattern is nested too deeply.") from None


class _Compiler:
    """Has a method for each rule of the grammar, and goes through a pattern from left to right."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern
        self.names: set[str] = set()
        self.is_negated = False

    def compile(self, syntax: _Syntax) -> Condition:
        return getattr(self, syntax.data)(*syntax.children)

    def or_(self, *choices: _Syntax) -> Condition:
        """A choice knows nothing of another's names, and what follows knows them all."""
        before, after, parts = self.names, set(), []
        for choice in choices:
            self.names = set(before)
            parts.append(self.compile(choice))
            after |= self.names
        self.names = after
        return conditions.any_of(parts)

    start = or_

    def and_(self, *parts: _Syntax) -> Condition:
        return conditions.all_of([self.compile(part) for part in parts])

    def not_(self, sign: Token, part: _Syntax) -> Condition:
        if part.data == "maybe":
            raise self._error(sign, _STACKED)
        was_negated, self.is_negated = self.is_negated, True
        condition = conditions.negated(self.compile(part))
        self.is_negated = was_negated
        return condition

    def maybe(self, sign: Token, part: _Syntax) -> Condition:
        if part.data == "not_":
            raise self._error(sign, _STACKED)
        return conditions.optional(self.compile(part), once=part.data in ("relation", "path"))

    def relation(self, symbol: Token, number: Token | None, target: _Syntax) -> Condition:
        if number is None:
            return conditions.related(PLAIN[symbol], self.compile(target))
        name = symbol.removesuffix("-")
        if name not in NUMBERED:
            raise self._error(
                number, f"{symbol} takes no number. For the word, write /^{number}$/."
            )
        if not int(number):
            raise self._error(number, "Children and words are counted from 1, or back from -1.")
        place = int(number) if name == symbol else -abs(int(number))
        return conditions.related(NUMBERED[name](place), self.compile(target))

    def path(self, symbol: Token, step: _Syntax, target: _Syntax) -> Condition:
        sign, basic, label = step.children
        relation = partial(PATHS[symbol], self._test(label, basic, sign))
        return conditions.related(relation, self.compile(target))

    def children(self, *targets: _Syntax) -> Condition:
        parts = [
            conditions.related(NUMBERED["<"](place), self.compile(target))
            for place, target in enumerate(targets, 1)
        ]
        return conditions.where(lambda tree, node: len(tree.children[node]) == len(parts), parts)

    def node(self, target: _Syntax, relations: _Syntax | None) -> Condition:
        """In (A < B) < C, both relations are A's."""
        groups = [relations]
        while target.data == "node":
            target, relations = target.children
            groups.append(relations)
        sign, basic, what, name = target.children
        return self.description(sign, basic, what, name, *filter(None, reversed(groups)))

    def description(
        self,
        sign: Token | None,
        basic: Token | None,
        what: _Syntax,
        name: Token | None,
        *relations: _Syntax,
    ) -> Condition:
        word, *groups = what.children
        test: Test = _anything
        parts = []
        if what.data == "labelled" and not groups:
            test = self._test(word, basic, sign)
        else:
            if what.data == "link":
                own = conditions.same_label(self._refer(word), is_basic=bool(basic))
            elif what.data == "reference":
                own = conditions.same_node(self._refer(word))
            else:
                own = self._capturing(word, basic, groups)
            parts.append(conditions.negated(own) if sign else own)
        if name:
            parts.append(conditions.named(self._declare(name)))
        return conditions.where(test, [*parts, *map(self.compile, relations)])

    def _test(self, label: Token, basic: Token | None, sign: Token | None = None) -> Test:
        if sign:
            test = self._test(label, basic)
            return lambda tree, node: not test(tree, node)
        if label.type == "ANY":
            return _anything
        if label.type == "TOP_NODE":
            return lambda tree, node: node == 0
        if label.type == "REGEX":
            return make_test(label, self._regex(label).search, is_basic=bool(basic))
        names = frozenset(filter(None, label.split("|")))
        return make_test(label, names.__contains__, is_basic=bool(basic))

    def _regex(self, label: Token) -> Any:
        """Unlike re, regex reads Java's \\p{Lu}, [a-z&&[^e]], and (?i) after the start."""
        try:
            return regex.compile(label[1:-1], regex.VERSION1)
        except regex.error as error:
            cause = f"The regular expression is faulty: {error.msg}."
            raise self._error(label, cause, 1 + (error.pos or 0)) from None

    def _capturing(self, label: Token, basic: Token | None, groups: list[Token]) -> Condition:
        numbers, variables = groups[::2], groups[1::2]
        for number in numbers:
            if label.type == "REGEX" and not 0 <= int(number) <= self._regex(label).groups:
                raise self._error(number, f"The regular expression has no group {number}.")
        pairs = list(zip(map(int, numbers), map(str, variables), strict=True))
        return conditions.capturing(self._test(label, basic), pairs)

    def _declare(self, name: Token) -> str:
        if name in self.names:
            raise self._error(
                name, f"The name {name} is given twice. To refer back, write ={name} alone."
            )
        if self.is_negated:
            raise self._error(name, "A node under '!' is never found, so it can have no name.")
        self.names.add(str(name))
        return str(name)

    def _refer(self, name: Token) -> str:
        if name not in self.names:
            raise self._error(name, f"No node before this one has the name {name}.")
        return str(name)

    def _error(self, token: Token, cause: str, offset: int = 0) -> PatternError:
        return PatternError(self.pattern, (token.start_pos or 0) + offset, cause)


def _anything(tree: SearchTree, node: int) -> bool:
    return True
