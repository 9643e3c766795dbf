"""Where the parts of a tree's picture go. All lengths are in pixels."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from unicodedata import east_asian_width

from ..annotation import Proposition
from ..annotation.trees import Node


@lru_cache(maxsize=4096)
def text_width(text: str, size: float) -> float:
    """An estimate that errs on the wide side, since only the viewer knows the font."""
    return size * sum(map(_character_width, text))


def _character_width(character: str) -> float:
    if character in "fijlrtI.,:;!'()[]-/|":
        return 0.35
    if character in "mwMW@%" or east_asian_width(character) in "WF":
        return 1.0
    return 0.74 if character.isupper() else 0.6


def column_edges(n_words: int, needs: Iterable[tuple[int, int, float]]) -> list[float]:
    """The edges of one column a word, such that each (start, end, width) has its width."""
    widths = [0.0] * n_words
    for start, end, width in sorted(needs, key=lambda need: need[1] - need[0]):
        if (lack := width - sum(widths[start:end])) > 0:
            widths[start:end] = [each + lack / (end - start) for each in widths[start:end]]
    return list(accumulate(widths, initial=0.0))


def place_nodes(
    nodes: Sequence[Node], widths: Sequence[float], edges: Sequence[float]
) -> list[tuple[float, int]]:
    """Each node's centre, and its level above the tags.

    A node stays within its own words' columns, so no two labels meet and no lines cross.
    """
    places = [(0.0, 0)] * len(nodes)
    for index, node in reversed(list(enumerate(nodes))):
        left, right, half = edges[node.start], edges[node.end], widths[index] / 2
        below = [places[child] for child in node.children] or [((left + right) / 2, -1)]
        middle = (below[(len(below) - 1) // 2][0] + below[len(below) // 2][0]) / 2
        level = max(level for _, level in below) + 1
        places[index] = min(max(middle, left + half), right - half), level
    return places


def extent(proposition: Proposition) -> tuple[int, int]:
    """The words from a frame's first to its last."""
    spans = proposition.spans()
    return spans[0].start, max(span.end for span in spans)


def assign_lanes(propositions: Sequence[Proposition]) -> list[int]:
    """A row for each frame. Two frames share one only if a word stands between them."""
    lanes: list[list[tuple[int, int]]] = []
    assigned = []
    for start, end in map(extent, propositions):
        is_free = (all(end < left or right < start for left, right in lane) for lane in lanes)
        lane = next((index for index, free in enumerate(is_free) if free), len(lanes))
        if lane == len(lanes):
            lanes.append([])
        lanes[lane].append((start, end))
        assigned.append(lane)
    return assigned
