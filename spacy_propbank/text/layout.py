"""What lines tell of sentences: paragraphs, headings and lists, as against wrapped prose."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from .model import BoundsModel
from .passage import Passage

_BLANK_LINE = re.compile(r"(?:\r\n|\r(?!\n)|\n)\s*[\r\n]|[\f\u2029]")
_BULLETS = "\u2022\u2023\u2043\u2219\u00b7\u25a0-\u25ff\u2605\u2610-\u2612\u2713\u2714\u2794-\u27bf"
_COUNTER = r"\d{1,3}|[A-Za-z]|[ivx]{2,5}|[IVX]{2,5}"
_MARKER = re.compile(
    rf"(?P<heading>#+ |##+)"
    rf"|(?:(?P<bullet>[-*+] |-(?=[A-Za-z]{{2}})|[{_BULLETS}\uf0a7\uf0b7] ?)(?:\[[ xX]\] )?)"
    rf"|(?P<counter>\(?(?:{_COUNTER})(?:\.?\) |\. )|\d\d?[.)](?=[A-Z][a-z])|\[\d{{1,3}}\] "
    r"|\d\d?(?:\.\d\d?)+(?:\. | (?=[A-Z][a-z])))"
)
_INITIAL = re.compile(r"[A-Za-z]\. ")
_DRAWING = "-=*_~#^+"
_RULE = re.compile(rf"(?:[{_DRAWING}] ?){{3,}}")
_EMPHASIS = re.compile(r"(\*\*|__)[^*_]+\1:? ?")
_JOINT = re.compile(r"(?:[;,]|\b(?:and|or|nor)(?: then)?) ?$")
_ENDED = re.compile(r"[.!?:;][\"')\]*]* ?$")
_UNCLOSED = re.compile(r'\([A-Za-z][^)]*$| "[A-Za-z][^"]*$')
_LINK = re.compile("and|or|nor|but|than|which|of", re.IGNORECASE)
_CONNECTOR = re.compile(
    "an?|[Tt]he|my|y?our|his|her|its|their|and|n?or|but|than|that|which|whose|of|to|in|on|at|by|for"
    "|from|with|as|into|is|are|was|were|has|have|had|AND|OF|--|[-,/&(]"
)
_NARROWEST_WRAP, _WIDEST_WRAP = 40, 140
_MAX_HEADING_WORDS = 12
_MAX_ITEM_LINES = 6
_MAX_SUBITEMS = 10


class Layout(NamedTuple):
    starts: set[int]
    """The words that start a sentence."""
    markers: set[int]
    """The words of bullets, counters, heading marks and rules."""


class _Line(NamedTuple):
    start: int
    end: int
    is_after_blank: bool
    width: int
    kind: str
    """The group of `_MARKER` that it starts with, "rule", or "" for text alone."""
    body: int
    """The first word past its markers."""


def read_layout(passage: Passage, model: BoundsModel) -> Layout:
    layout = Layout(set(), set())
    if not passage.words:
        return layout
    lines = list(_read_lines(passage))
    if any(line.kind for line in lines):
        _unmark_wrapped(passage, lines)
    item_ends = _item_ends(lines)
    opening = None  # the line that began the present paragraph, item or heading
    is_running = False  # whether a sentence has run on into an item
    for number, line in enumerate(lines):
        layout.markers.update(range(line.start, line.body))
        if line.kind == "heading":
            layout.markers.update(_closing_marks(passage, line))
        if opening is None:
            opening = line
            continue
        previous = lines[number - 1]
        if line.kind == "rule" and not line.is_after_blank:
            continue
        if {previous.kind, line.kind} & {"heading", "rule"}:
            is_start = True
        elif line.kind:
            is_start = not _runs_on(passage, previous, line, item_ends[number])
        elif line.is_after_blank:
            is_joined = is_running and _JOINT.search(_ending(passage, previous.end))
            is_start = not (is_joined and passage.forms[line.start].islower())
        else:
            nearby = max(each.width for each in lines[max(number - 3, 0) : number + 2])
            is_start = _is_among_amounts(passage, lines, number, nearby) or _stands_alone(
                passage, opening, previous, nearby, model
            )
        if is_start:
            layout.starts.add(line.start)
        if is_start or line.kind or line.is_after_blank:
            opening, is_running = line, not is_start
    return layout


def leading_marker(passage: Passage, start: int, end: int) -> range:
    """The words of a bullet or counter that a sentence starts with, wherever its line starts."""
    kind, body = _read_marker(passage, start, end)
    is_marker = kind in ("bullet", "counter") and not _INITIAL.match(passage.text(start, body))
    return range(start, body if is_marker else start)


def _read_lines(passage: Passage) -> Iterator[_Line]:
    for start, end in pairwise([0, *passage.breaks, len(passage.words)]):
        kind, body = _read_marker(passage, start, end)
        if passage.forms[start][:1] in _DRAWING:
            text = passage.text(start, end)
            if _RULE.fullmatch(text):
                kind, body = "rule", end
            elif _EMPHASIS.fullmatch(text) and not _ENDED.search(text.replace(":", "")):
                kind, body = "heading", passage.word_at(start, 2)
        is_after_blank = not start or _BLANK_LINE.search(passage.breaks[start]) is not None
        yield _Line(start, end, is_after_blank, passage.width(start, end), kind, body)


def _read_marker(passage: Passage, start: int, end: int) -> tuple[str, int]:
    """The kind of the first marker at `start`, and the word past all of them, as in "## 1. "."""
    kind, forms = "", passage.forms
    for _ in range(3):
        if start + 1 >= end or forms[start] == '"':
            break
        if forms[start].isalpha() and forms[start + 1] not in (".", ")"):
            break
        if not (match := _MARKER.match(passage.text(start, min(start + 8, end)))):
            break
        body = passage.word_at(start, match.end())
        if body == end or len(passage.text(start, body)) != match.end():
            break
        if kind and _INITIAL.match(match[0]):
            break
        kind, start = kind or str(match.lastgroup), body
    return kind, start


def _unmark_wrapped(passage: Passage, lines: list[_Line]) -> None:
    """Unmark the lines where wrapping has brought a dash, a number or an initial to the start."""
    items = [(n, line) for n, line in enumerate(lines) if line.kind in ("bullet", "counter")]
    marks = [passage.text(line.start, line.body) for _, line in items]
    listed = set()
    for place, (number, line) in enumerate(items):
        for later in range(place + 1, min(place + _MAX_SUBITEMS, len(items))):
            other_number, other = items[later]
            if line.kind == other.kind == "counter":
                is_pair = _follows(marks[place].strip(" ()."), marks[later].strip(" ()."))
            else:
                is_pair = other_number - number <= _MAX_ITEM_LINES and other.kind == "bullet"
            if is_pair:
                listed |= {place, later}
        is_set_off = (
            line.is_after_blank
            or _ENDED.search(_ending(passage, line.start))
            or (lines[number - 1].width < _NARROWEST_WRAP and not _is_open(passage, line.start))
            or (line.kind == "bullet" and marks[place][0] not in "-+")
        )
        if place not in listed and (not is_set_off or _INITIAL.match(marks[place])):
            lines[number] = line._replace(kind="", body=line.start)


def _follows(first: str, second: str) -> bool:
    """Whether one counter can be next after another: 2.1 and 2.2, "a" and "b", "i" and "ii"."""
    if first.isdecimal() and second.isdecimal():
        return int(second) - int(first) in (0, 1)
    is_next = first[:-1] == second[:-1] and ord(second[-1]) - ord(first[-1]) == 1
    return is_next or second.lower() == first.lower() + "i"


def _item_ends(lines: list[_Line]) -> list[int]:
    """For each line, the word past the last line that is wrapped from it."""
    ends = [line.end for line in lines]
    for number in range(len(lines) - 1, 0, -1):
        if not (lines[number].kind or lines[number].is_after_blank):
            ends[number - 1] = ends[number]
    return ends


def _runs_on(passage: Passage, previous: _Line, item: _Line, item_end: int) -> bool:
    """Whether an item goes on with the sentence before it."""
    ending, own_ending = _ending(passage, previous.end), _ending(passage, item_end)
    if _JOINT.search(ending):
        return True
    is_lower, goes_on = passage.forms[item.body][:1].islower(), bool(_JOINT.search(own_ending))
    if ending.endswith((": ", "- ")) or _is_open(passage, item.start):
        return goes_on or (is_lower and own_ending.endswith(": "))
    return goes_on and is_lower and not (previous.kind or _ENDED.search(ending))


def _is_among_amounts(passage: Passage, lines: list[_Line], number: int, nearby: int) -> bool:
    """Whether a line starts an item of a list that has amounts for markers, as ingredients do."""

    def has_amount(line: _Line) -> bool:
        return not line.kind and passage.words[line.start][0].isnumeric()

    previous, line = lines[number - 1 : number + 1]
    if not (has_amount(previous) or has_amount(line)) or _is_continued(passage, previous):
        return False
    n_amounts = sum(map(has_amount, lines[max(number - 2, 0) : number + 2]))
    if _is_short(passage, previous, nearby):
        return n_amounts >= 2
    return n_amounts >= 3 and has_amount(line)


def _stands_alone(
    passage: Passage, opening: _Line, line: _Line, nearby: int, model: BoundsModel
) -> bool:
    """Whether the writer, and not wrapping, ended a line that plain text follows.

    opening: The first line of its paragraph or item.
    nearby: The greatest width of the lines around it.
    """
    word = passage.forms[line.end]
    if word in ('"', "'") and line.end + 1 < len(passage.forms):
        word = passage.forms[line.end + 1]
    if not word[:1].isupper() or _is_continued(passage, line):
        return False
    if passage.forms[line.end - 1].endswith((".", "!", "?", ";")):
        return False  # left to the stops
    if not (_is_short(passage, line, nearby) or line.width > _WIDEST_WRAP):
        return False
    is_indented = passage.breaks[line.end][-1] in " \t"
    if (model.is_common(word) and not word.isupper()) or passage.forms[line.end - 1] == ":":
        return not (opening.kind and is_indented and line.width >= _NARROWEST_WRAP)
    if line is not opening:
        return False
    if line.kind:
        return not is_indented
    own = passage.forms[line.start : line.end]
    is_title = all(not form[:1].islower() or _CONNECTOR.fullmatch(form) for form in own)
    return is_title and len(own) <= _MAX_HEADING_WORDS and 2 * line.width < nearby


def _is_short(passage: Passage, line: _Line, nearby: int) -> bool:
    """Whether wrapping would have left the next word on this line."""
    return line.width + len(passage.forms[line.end]) < max(0.7 * nearby, _NARROWEST_WRAP)


def _is_continued(passage: Passage, line: _Line) -> bool:
    """Whether a line breaks off at a linking word, or in a bracket or a term that it opened."""
    if _is_open(passage, line.end) or _LINK.fullmatch(passage.forms[line.end]):
        return True
    return _UNCLOSED.search(" " + _ending(passage, line.end)) is not None


def _closing_marks(passage: Passage, line: _Line) -> Iterator[int]:
    """The marks that end a heading as they began it."""
    mark = passage.forms[line.start][:1]
    for word in range(line.end - 1, line.body, -1):
        if passage.forms[word].strip(mark + ":"):
            break
        if passage.forms[word] != ":":
            yield word


def _ending(passage: Passage, end: int) -> str:
    return passage.text(max(end - 4, 0), end)


def _is_open(passage: Passage, end: int) -> bool:
    """Whether the word before `end` calls for more."""
    return _CONNECTOR.fullmatch(passage.forms[end - 1]) is not None
