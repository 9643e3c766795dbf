"""From PropBank's chains of nodes to CoNLL-2005's spans of words.

Traces vanish. A relative pronoun that has an antecedent becomes R-X. Of the other pieces, the
first is X and the rest are C-X.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from ..annotation import Proposition, RoleSpan, Tree
from ..annotation.roles import PARTICLE, ROLE, from_ontonotes
from ..errors import PropBankError
from .pointers import Chain, Instance, Pointer
from .report import Report
from .treebank import TRACE

_Span = tuple[int, int]


class Resolver:
    """Follows pointers into one tree as it is written. Its results count words, not traces."""

    def __init__(self, tree: Tree, report: Report) -> None:
        self._report = report
        self._nodes = tree.nodes()
        self._terminals = [index for index, node in enumerate(self._nodes) if not node.children]
        self._position = list(accumulate((tag != TRACE for tag in tree.tags), initial=0))

    def span(self, pointer: Pointer) -> _Span:
        """The words under a pointer's node."""
        return self._words(self._node(pointer))

    def proposition(self, instance: Instance) -> Proposition:
        verb = self._node(Pointer(instance.terminal, 0))
        predicate, end = self._words(verb)
        if predicate == end:
            raise PropBankError(f"The predicate, terminal {instance.terminal}, is a trace.")
        candidates = [self._arguments(chain, verb) for chain in _join_links(instance.chains)]
        taken = bytearray(self._position[-1])
        taken[predicate] = True
        arguments: list[RoleSpan] = []
        for pieces in sorted(candidates, key=lambda each: sum(p.end - p.start for p in each)):
            if any(True in taken[piece.start : piece.end] for piece in pieces):
                self._report.left_out["arguments that overlap a shorter one"] += 1
                continue
            for _, start, end, _ in pieces:
                taken[start:end] = b"\1" * (end - start)
            arguments += pieces
        arguments.sort(key=lambda argument: argument.start)
        return Proposition(predicate, instance.roleset, tuple(arguments))

    def _arguments(self, chain: Chain, verb: int) -> list[RoleSpan]:
        links = [[self._node(pointer) for pointer in link] for link in chain.links]
        if chain.label == "rel":
            spans = (piece for link in links for node in link for piece in self._cut(node, verb))
            return [RoleSpan(PARTICLE, *span) for span in _merge(spans)]
        role = from_ontonotes(chain.label)
        if not ROLE.fullmatch(role):
            self._report.left_out[f"arguments with the unknown label {chain.label}"] += 1
            return []
        pronouns: list[_Span] = []
        others: list[_Span] = []
        for link in links:
            found = pronouns if self._nodes[link[0]].category.startswith("WH") else others
            found += (piece for node in link for piece in self._around(node, verb))
        pieces, references = _merge(others), _merge(pronouns)
        if references and not (pieces and pieces[0] < references[0]):  # no antecedent
            pieces = _merge([references.pop(0), *pieces])
        if not pieces:
            self._report.left_out["arguments that are only traces"] += 1
        return [
            *(RoleSpan(f"C-{role}" if n else role, *span) for n, span in enumerate(pieces)),
            *(RoleSpan(f"R-{role}", *span) for span in _outside(references, pieces)),
        ]

    def _around(self, node: int, verb: int) -> list[_Span]:
        """A node's words. If it holds the predicate, then without the predicate's clause.

        That is the parenthesis of `Prices, he said, fell`, or else the node's own child.
        """
        if not self._nodes[node].start <= self._nodes[verb].start < self._nodes[node].end:
            return self._cut(node, verb)
        clause = verb
        while self._nodes[clause].parent > node and not self._is_parenthesis(clause):
            clause = self._nodes[clause].parent
        return self._cut(node, clause)

    def _is_parenthesis(self, node: int) -> bool:
        return self._nodes[node].category.startswith("PRN")

    def _cut(self, node: int, hole: int) -> list[_Span]:
        (start, end), (hole_start, hole_end) = self._words(node), self._words(hole)
        sides = (start, min(end, hole_start)), (max(start, hole_end), end)
        return [side for side in sides if side[0] < side[1]]

    def _words(self, node: int) -> _Span:
        return self._position[self._nodes[node].start], self._position[self._nodes[node].end]

    def _node(self, pointer: Pointer) -> int:
        terminal, height = pointer
        if terminal >= len(self._terminals):
            raise PropBankError(
                f"{terminal}:{height} points past a sentence of {len(self._terminals)} terminals."
            )
        node = self._terminals[terminal]
        for _ in range(height):
            if (node := self._nodes[node].parent) < 0:
                raise PropBankError(f"{terminal}:{height} points above the root of the tree.")
        return node


def _join_links(chains: Sequence[Chain]) -> Iterator[Chain]:
    """Newer files name an antecedent in a chain of its own, LINK-X, which shares a link."""
    antecedents = {
        link: chain.links
        for chain in chains
        if chain.label.startswith("LINK-")
        for link in chain.links
    }
    for label, links in chains:
        if not label.startswith("LINK-"):
            shared = next((antecedents[link] for link in links if link in antecedents), ())
            yield Chain(label, (*links, *shared))


def _merge(spans: Iterable[_Span]) -> list[_Span]:
    """In text order, with those that touch or overlap as one."""
    merged: list[_Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _outside(spans: Iterable[_Span], others: Sequence[_Span]) -> list[_Span]:
    return [
        span for span in spans if all(span[1] <= start or end <= span[0] for start, end in others)
    ]
