"""An example's arguments, which its frame file gives as text, placed on its words."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from ..annotation import Proposition, RoleSpan, Tree
from ..annotation.roles import MODIFIER_NAMES, NUMBERED, PARTICLE
from ..annotation.rolesets import Example
from ..formats.report import Report
from .example_text import clean_example, trace_indices

_LINKS = ("AM-RCL", "AM-SLC")
"""No roles, but ties from a relative word to its antecedent: "who -> traders"."""
_RENAMED = {"AM-PNC": "AM-PRP"}
_ARROW = re.compile(r"\*?-+>")
_GLOSS = re.compile(r"(?:\([^()]*=|-+>)([^()=]*)\)?$")
"""What a trace stands for: "*-1 (= the two)", "*-1 -> the two"."""
_PIECE_BREAK = re.compile(r"(?<=\w\]) ?(?=\[ ?[\w\[])")
_RELATIVE = re.compile(r"that|which|whom?|where|when|why", re.IGNORECASE)
_PRONOUN = r"I|you|he|she|it|we|they|me|him|her|us|them|that|which|whom?|what|where|when|why|how"


def place_arguments(
    example: Example, words: Sequence[str], predicate: int, report: Report
) -> tuple[RoleSpan, ...]:
    """Those that can be found, in text order. The report counts the rest."""
    wanted = []
    for label, text in example.arguments:
        label = _RENAMED.get(label, label)
        if label in NUMBERED or label in MODIFIER_NAMES:
            if not (mentions := _mentions(label, text, example)):
                report.left_out["arguments that are traces with no clear antecedent"] += 1
            wanted += mentions
        elif label not in _LINKS:
            report.left_out["arguments with no role's label"] += 1
    wanted += [(PARTICLE, word) for word in re.findall(r"[^][\s]+", example.relation)[1:]]
    placed = [RoleSpan("V", predicate, predicate + 1)]
    # A short text may also occur inside a long one.
    for label, text in sorted(wanted, key=lambda each: -len(each[1])):
        spans = (RoleSpan(label, *bounds) for bounds in _occurrences(text, words))
        free = [span for span in spans if not any(p.overlaps(span.start, span.end) for p in placed)]
        if free:
            placed.append(min(free, key=lambda s: max(s.start - predicate, predicate + 1 - s.end)))
        else:
            report.left_out["arguments whose words are not found"] += 1
    return _join_pieces(placed[1:])


def with_prepositions(proposition: Proposition, tree: Tree) -> Proposition:
    """Some examples give a PP beside the predicate without its preposition, as no corpus does."""
    nodes = tree.nodes()
    own = next(node for node in nodes if node.start == proposition.predicate and not node.children)
    beside = {node[1:3] for node in nodes if (node.category, node.parent) == ("PP", own.parent)}
    arguments = proposition.arguments or ()
    taken = {each.end for each in arguments}
    widened = (
        each._replace(start=each.start - 1)
        if (each.start - 1, each.end) in beside and each.start not in taken
        else each
        for each in arguments
    )
    return proposition._replace(arguments=tuple(widened))


def _mentions(label: str, text: str, example: Example) -> list[tuple[str, str]]:
    """Labels and clean texts: an argument's pieces, or the words that its trace stands for."""
    if gloss := _GLOSS.search(text):
        text = gloss[1]
    pieces = [clean_example(piece) for piece in _PIECE_BREAK.split(text)]
    if not gloss and any(map(_has_words, pieces)):
        return [(label, piece) for piece in pieces if _has_words(piece)]
    antecedent = " ".join(pieces) if gloss else _indexed(text, example.text)
    if _has_words(antecedent) and not _RELATIVE.fullmatch(antecedent):
        return [(label, antecedent)]
    links = [_ARROW.split(each) for name, each in example.arguments if name in _LINKS]
    n_traces = sum(_is_trace(each) for name, each in example.arguments if name not in _LINKS)
    if len(links) == 1 and len(links[0]) == 2 and (antecedent or n_traces == 1):
        relative, noun = map(clean_example, links[0])
        mentions = [(label, noun)] if _has_words(noun) else []
        return mentions + [(f"R-{label}", relative)] * bool(_RELATIVE.fullmatch(relative))
    return []


def _indexed(trace: str, sentence: str) -> str:
    """The clean text with the trace's index, if it is in brackets or is a whole phrase alone.

    An argument often leaves out the index, which is plain if all the sentence's traces share it.
    """
    indices = trace_indices(trace) - {""} or trace_indices(sentence)
    if len(indices) != 1 or not (index := indices.pop()):
        return ""
    phrase = rf"(\[[^][]*\]|^\w+|\b(?:{_PRONOUN})){index}\b"
    texts = map(clean_example, re.findall(phrase, sentence, re.IGNORECASE))
    return next(filter(_has_words, texts), "")


def _is_trace(text: str) -> bool:
    return not _has_words(clean_example(_GLOSS.sub("", text)))


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


def _occurrences(text: str, words: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The runs of words that spell the text, whatever its spacing, case and final stop."""
    forms = [word.lower() for word in words]
    bounds = {offset: word for word, offset in enumerate(accumulate(map(len, forms), initial=0))}
    whole, wanted = "".join(forms), "".join(text.lower().split()).strip(".,;:?!")
    for offset, start in bounds.items():
        if whole.startswith(wanted, offset):
            end = offset + len(wanted)
            if end in bounds or (whole.startswith(".", end) and (end := end + 1) in bounds):
                yield start, bounds[end]


def _join_pieces(spans: list[RoleSpan]) -> tuple[RoleSpan, ...]:
    """Pieces of a numbered role are one span where they touch. Otherwise the later are C-X."""
    joined: list[RoleSpan] = []
    for span in sorted(spans, key=lambda each: each.start):
        if span.label in NUMBERED and any(each.label == span.label for each in joined):
            if joined[-1].label.removeprefix("C-") == span.label and joined[-1].end == span.start:
                span = joined.pop()._replace(end=span.end)
            else:
                span = span._replace(label=f"C-{span.label}")
        joined.append(span)
    return tuple(joined)
