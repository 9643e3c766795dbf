"""What must hold of any parsed Doc, checked through the attributes that users read."""

import re
from collections.abc import Iterator
from itertools import pairwise

from spacy.tokens import Doc, Span

from spacy_propbank import Frame
from spacy_propbank.annotation.roles import AUXILIARIES, NUMBERED, ROLE
from spacy_propbank.formats.treebank import escape

_LEAF = re.compile(r"\([^\s()]+ ([^\s()]+) ?\)")


def find_faults(doc: Doc) -> Iterator[str]:
    for sentence in doc.sents:
        for fault in _tree_faults(sentence):
            yield f"{fault}: {sentence.text!r}"
        for frame in sentence._.srl_frames:
            for fault in _frame_faults(frame, sentence):
                yield f"{fault}: {frame!r} in {sentence.text!r}"


def _tree_faults(sentence: Span) -> Iterator[str]:
    words = [escape(token.text) for token in sentence if not token.is_space]
    for tree in (sentence._.parse_string, sentence._.propbank_string):
        if _LEAF.findall(tree) != words:
            yield f"The leaves of {tree} are not the words"
        if tree.count("(") != tree.count(")"):
            yield f"The brackets of {tree} do not balance"


def _frame_faults(frame: Frame, sentence: Span) -> Iterator[str]:
    spans = [argument.span for argument in frame.arguments]
    labels = [argument.label for argument in frame.arguments]
    if frame.roleset in AUXILIARIES:
        yield "An auxiliary has a frame"
    if any(first.end > second.start for first, second in pairwise(spans)):
        yield "Arguments overlap or are out of order"
    for index, (label, span) in enumerate(zip(labels, spans, strict=True)):
        if not ROLE.fullmatch(label):
            yield f"{label} is no role"
        if not sentence.start <= span.start < span.end <= sentence.end:
            yield f"{label} is empty or leaves the sentence"
        if span.start <= frame.predicate.i < span.end:
            yield f"{label} covers its predicate"
        if span._.predicate != frame.predicate:
            yield f"{label} names another predicate"
        if label in NUMBERED and label in labels[:index]:
            yield f"{label} is repeated"
        if label.startswith("C-") and label.removeprefix("C-") not in labels[:index]:
            yield f"{label} continues nothing"
