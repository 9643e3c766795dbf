"""Give a speech tag the quotation that the gold data leaves out.

PropBank points at a trace after the verb. Where that stands for the very clause that holds the
tag, the release's columns drop it, and the verb has no A1. Other tags have ARG1-DSP: the clause on
either side of the tag, with the tag's own commas and the final stop. Those marks are taken off,
as they are no part of any other quotation.
"""

from collections.abc import Iterator
from dataclasses import replace

from ...annotation import Proposition, RoleSpan, Sentence
from ...annotation.trees import Node
from ...scoring.parseval import PUNCTUATION
from .speech import ROLESETS

_QUOTING = ROLESETS | {"guess.01", "suppose.01"}
_CLAUSES = frozenset({"S", "SINV", "SQ", "SBARQ", "FRAG"})


def restore_quotations(sentence: Sentence) -> Sentence:
    """For training data only: test sets stay as they were published."""
    if sentence.tree is None:
        return sentence
    nodes = sentence.tree.nodes()
    propositions = tuple(_restore(nodes, each) for each in sentence.propositions)
    return replace(sentence, propositions=propositions)


def _restore(nodes: list[Node], proposition: Proposition) -> Proposition:
    if proposition.roleset not in _QUOTING or proposition.arguments is None:
        return proposition
    verb = next(node for node in nodes if node.start == proposition.predicate and not node.children)
    clause = _clause_over(nodes, verb)
    if clause is None or nodes[verb.parent].category != "VP":
        return proposition
    own = [each for each in proposition.arguments if clause.start <= each.start < clause.end]
    if any(each.label == "A1" for each in own):
        return proposition
    kept = [each for each in proposition.arguments if each.label not in ("A1", "C-A1")]
    pieces = [
        RoleSpan("C-A1" if nth else "A1", *span) for nth, span in enumerate(_said(nodes, clause))
    ]
    if not pieces or any(a.start < b.end and b.start < a.end for a in kept for b in pieces):
        return proposition
    return proposition._replace(arguments=tuple(sorted(kept + pieces, key=lambda each: each.start)))


def _said(nodes: list[Node], clause: Node) -> Iterator[tuple[int, int]]:
    """The words around the parenthetical that a tag's clause is, or the clause that it follows."""
    first, *rest = (nodes[child] for child in clause.children)
    if first.category == "S" and [node.category for node in rest[:3]] == [",", "NP", "VP"]:
        yield first.start, first.end
    elif clause.parent >= 0 and (aside := nodes[clause.parent]).category == "PRN":
        host = _clause_over(nodes, aside)
        for start, end in [(host.start, aside.start), (aside.end, host.end)] if host else []:
            inside = [
                node
                for node in nodes
                if start <= node.start and node.end <= end and node.category not in PUNCTUATION
            ]
            if inside:
                yield inside[0].start, max(node.end for node in inside)


def _clause_over(nodes: list[Node], node: Node) -> Node | None:
    """The clause that holds the node, with nothing but VPs between them."""
    while node.parent >= 0:
        node = nodes[node.parent]
        if node.category != "VP":
            return node if node.category in _CLAUSES else None
    return None
