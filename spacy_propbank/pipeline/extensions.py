"""The attributes under `._`."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from spacy.glossary import GLOSSARY
from spacy.tokens import Doc, Span, Token

from ..annotation.roles import MODIFIER_NAMES, NUMBERED, explain_role
from . import constituents, frames, statements
from .constituents import get_tree


def _parse_string(text: Span | Token) -> str:
    return tree.to_string() if (tree := get_tree(text)) else ""


def _propbank_string(text: Span | Token) -> str:
    return tree.to_string(roles=True) if (tree := get_tree(text)) else ""


def _labels(text: Span | Token) -> tuple[str, ...]:
    return tree.labels if (tree := get_tree(text)) else ()


def _constituents(span: Span) -> Iterator[Span]:
    tree = get_tree(span)
    return _distinct(each.span for each in (tree.walk() if tree else ()))


def _children(span: Span) -> Iterator[Span]:
    """Past those that widen to the same tokens, so that a walk down always ends."""
    if not (tree := get_tree(span)):
        return iter(())
    own, spans, waiting = tree.span, [], tree.children[::-1]
    while waiting:
        if (found := (child := waiting.pop()).span) == own:
            waiting += child.children[::-1]
        else:
            spans.append(found)
    return _distinct(spans)


def _parent(text: Span | Token) -> Span | None:
    parent = tree = get_tree(text)
    while tree and parent and parent.span == tree.span:
        parent = parent.parent
    return parent.span if parent else None


def _distinct(spans: Iterable[Span]) -> Iterator[Span]:
    """Constituents within one token have one span."""
    return iter({(span.start, span.end): span for span in spans}.values())


_Getters = dict[str, tuple[Callable[[Any], Any], tuple[Any, ...]]]
_OWN: _Getters = {
    "srl_frames": (frames.get_frames, (Doc, Span)),
    "srl_spans": (frames.get_spans, (Doc, Span)),
    "statements": (statements.get_statements, (Doc, Span)),
    "predicate": (frames.get_predicate, (Span,)),
    "trees": (constituents.get_trees, (Doc,)),
    "tree": (get_tree, (Span, Token)),
    "covering_tree": (constituents.get_cover, (Span,)),
    "is_constituent": (constituents.is_constituent, (Span,)),
    "propbank_string": (_propbank_string, (Span, Token)),
}
_BENEPAR: _Getters = {
    "parse_string": (_parse_string, (Span, Token)),
    "labels": (_labels, (Span, Token)),
    "parent": (_parent, (Span, Token)),
    "constituents": (_constituents, (Span,)),
    "children": (_children, (Span,)),
}


def register_extensions(*, benepar_names: bool = True) -> None:
    """Register each attribute whose name is free, and the roles' names for `spacy.explain`."""
    for name, (getter, owners) in (_OWN | _BENEPAR if benepar_names else _OWN).items():
        for owner in owners:
            if not owner.has_extension(name):
                owner.set_extension(name, getter=getter)
    for role in (*NUMBERED, *MODIFIER_NAMES):
        for label in (role, f"R-{role}", f"C-{role}"):
            GLOSSARY.setdefault(label, explain_role(label) or "")
