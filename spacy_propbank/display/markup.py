"""What the pictures share: colours, fonts, and keeping text as text."""

import html
import re

from ..annotation.roles import PARTICLE, base_role

FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"
NO_MATHS = "tex2jax_ignore mathjax_ignore"
"""The classes that stop Jupyter from typesetting what lies between two dollar signs."""

# Text and lines take the page's own colour. These bear white text, and show on light and dark.
_PREDICATE = "#cf3553"
_COLOURS = {
    "V": _PREDICATE,
    "A0": "#2a6fdb",
    "A1": "#16855a",
    "A2": "#b85c00",
    "A3": "#b5409c",
    "A4": "#7d7510",
    "A5": "#96654a",
    "AA": "#96654a",
    "AM-TMP": "#8355d6",
    "AM-LOC": "#0b7f96",
}
_OTHER = "#687385"
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def role_colour(label: str) -> str:
    """A reference or a continuation has the colour of its role."""
    return _PREDICATE if label == PARTICLE else _COLOURS.get(base_role(label), _OTHER)


def printable(text: str) -> str:
    """Without the characters that XML forbids and terminals obey, and of the same length."""
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text)


def escape(text: str) -> str:
    return html.escape(printable(text))
