"""Trees as SVG: the phrases above the words, and a row for each frame below them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from ..annotation import Proposition, RoleSpan, Sentence
from ..annotation.roles import explain_role
from ..annotation.trees import Node
from .layout import assign_lanes, column_edges, extent, place_nodes, text_width
from .markup import FONT, NO_MATHS, escape, role_colour

_WORD_SIZE, _PHRASE_SIZE, _SMALL_SIZE = 17, 14, 11
_LEVEL, _LANE, _CHIP = 36, 26, 18
_MARGIN, _GAP, _CORNER = 16, 16, 7

# Only an SVG that is a file of its own is the root. In a page, it takes the page's colours.
_STYLE = (
    "<style>svg:root{color:#1f2328;background:#fff}"
    "@media(prefers-color-scheme:dark){svg:root{color:#e6edf3;background:#0d1117}}</style>"
)

_escape = lru_cache(maxsize=4096)(escape)


class _Drawing(NamedTuple):
    elements: str
    width: float
    height: float


def draw_trees(sentences: Sequence[Sentence]) -> str:
    """One SVG, with each sentence below the one before. The trees bear their roles."""
    groups, width, top = [], 0.0, float(_MARGIN)
    for drawing in map(_draw, sentences):
        groups.append(f'<g transform="translate({_MARGIN} {top:.0f})">{drawing.elements}</g>')
        width, top = max(width, drawing.width), top + drawing.height + 2 * _MARGIN
    width, height = ceil(width + 2 * _MARGIN), ceil(top - _MARGIN)
    description = escape(" ".join(sentence.text for sentence in sentences))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" aria-label="{description}" class="{NO_MATHS}" '
        f'font-family="{FONT}" text-anchor="middle" fill="currentColor" style="max-width:none">'
        f"{_STYLE}{''.join(groups)}</svg>"
    )


def _draw(sentence: Sentence) -> _Drawing:
    assert sentence.tree is not None
    words, propositions, nodes = sentence.words, sentence.propositions, sentence.tree.nodes()
    widths = [_category_width(node) + sum(map(_chip_width, node.roles)) for node in nodes]
    needs = [(at, at + 1, text_width(word, _WORD_SIZE)) for at, word in enumerate(words)]
    needs += [(node.start, node.end, width) for node, width in zip(nodes, widths, strict=True)]
    needs += [(s.start, s.end, _chip_width(_name(s, p))) for p in propositions for s in p.spans()]
    edges = column_edges(len(words), ((start, end, width + _GAP) for start, end, width in needs))

    places = place_nodes(nodes, widths, edges)
    tag_y = _CHIP // 2 + _LEVEL * max(level for _, level in places)
    points = [(round(x), tag_y - _LEVEL * level) for x, level in places]
    branches = "".join(
        _branch(points[node.parent], point)
        for node, point in zip(nodes, points, strict=True)
        if node.parent >= 0
    )
    elements = [_lines(branches)]
    for node, width, (x, y) in zip(nodes, widths, points, strict=True):
        elements += _node(node, x - width / 2, y)

    word_y = tag_y + 24
    predicates = {proposition.predicate for proposition in propositions}
    for at, word in enumerate(words):
        style = ' font-weight="bold"' * (at in predicates)
        elements.append(_text(word, (edges[at] + edges[at + 1]) / 2, word_y, _WORD_SIZE, style))
    lane_ys = [word_y + 4 + _LANE * (lane + 1) for lane in assign_lanes(propositions)]
    for proposition, y in zip(propositions, lane_ys, strict=True):
        elements += _frame(proposition, edges, y)
    return _Drawing("".join(elements), edges[-1], max(lane_ys, default=word_y) + _CHIP / 2)


def _branch(parent: tuple[int, int], child: tuple[int, int]) -> str:
    """Down from the parent, across, and round a corner down to the child."""
    (x, top), (child_x, bottom) = parent, child
    if x == child_x:
        return f"M{x} {top + 11}V{bottom - 11}"
    across = top + _LEVEL // 2
    turn = max(-_CORNER, min(child_x - x, _CORNER))
    return (
        f"M{x} {top + 11}V{across}H{child_x - turn}"
        f"Q{child_x} {across} {child_x} {across + abs(turn)}V{bottom - 11}"
    )


def _node(node: Node, left: float, y: float) -> Iterator[str]:
    """The category, and then a chip for each role."""
    width = _category_width(node)
    if node.children:
        yield _text(node.category, left + width / 2, y, _PHRASE_SIZE, ' font-weight="bold"')
    else:
        yield _text(node.category, left + width / 2, y, _SMALL_SIZE, ' opacity=".7"')
    for role in node.roles:
        left, width = left + width, _chip_width(role)
        yield _chip(role, role, left + 2, left + width, y)


def _frame(proposition: Proposition, edges: Sequence[float], y: float) -> Iterator[str]:
    """A bar under each argument, and a thread that joins them to the predicate."""
    start, end = extent(proposition)
    yield _lines(f"M{edges[start] + _GAP:.0f} {y:.0f}H{edges[end] - _GAP:.0f}")
    for span in proposition.spans():
        left, right = edges[span.start] + _GAP / 3, edges[span.end] - _GAP / 3
        yield _chip(_name(span, proposition), span.label, left, right, y)


def _name(span: RoleSpan, proposition: Proposition) -> str:
    return proposition.roleset if span.label == "V" else span.label


def _chip(name: str, role: str, left: float, right: float, y: float) -> str:
    return (
        f"<g><title>{_escape(explain_role(role) or name)}</title>"
        f'<rect x="{left:.0f}" y="{y - _CHIP / 2:.0f}" width="{right - left:.0f}" '
        f'height="{_CHIP}" rx="5" fill="{role_colour(role)}"/>'
        + _text(name, (left + right) / 2, y, _SMALL_SIZE, ' font-weight="bold" fill="#fff"')
        + "</g>"
    )


def _lines(path: str) -> str:
    return f'<path d="{path}" fill="none" stroke="currentColor" stroke-width="1.3" opacity=".4"/>'


def _text(text: str, x: float, y: float, size: int, style: str) -> str:
    """Text with its middle at (x, y)."""
    baseline = round(y + 0.35 * size)
    return f'<text x="{round(x)}" y="{baseline}" font-size="{size}"{style}>{_escape(text)}</text>'


def _category_width(node: Node) -> float:
    return text_width(node.category, _PHRASE_SIZE if node.children else _SMALL_SIZE) + 4


def _chip_width(name: str) -> float:
    return text_width(name, _SMALL_SIZE) + 12
