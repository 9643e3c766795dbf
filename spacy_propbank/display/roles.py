"""Each predicate's arguments over the text, as HTML that displaCy's entity renderer marks up."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from spacy.displacy import EntityRenderer

from ..annotation import Proposition, Sentence
from .layout import extent
from .markup import FONT, NO_MATHS, escape, printable, role_colour

_CONTEXT_WORDS = 6
"""A frame is shown with this many words on either side."""

# Styles are inline, since notebooks strip or share style sheets.
_MARK = (
    '<mark style="color:inherit;background:{bg}30;border-radius:5px;padding:.2em .3em;'
    'box-shadow:inset 0 -2px {bg}">{text}<span style="background:{bg};color:#fff;font-size:11px;'
    "font-weight:bold;border-radius:4px;padding:2px 5px;margin-left:.5em;white-space:nowrap;"
    'vertical-align:2px">{label}</span></mark>'
)
_TEXT = '<div style="font-size:17px;margin-bottom:.5em">{}</div>'
_ROW = (
    '<div style="display:flex;flex-wrap:wrap;align-items:baseline;column-gap:1em;'
    'border-top:1px solid #8884;padding:.15em 0">'
    '<b style="flex:0 0 8.5em;font-size:13px">{}</b>'
    '<div style="flex:1 1 18em;min-width:0">{}</div></div>'
)


def draw_roles(sentences: Sequence[Sentence]) -> str:
    """Each sentence's text, and under it a row for each of its frames."""
    return "".join(
        f'<div class="{NO_MATHS}" style="font:15px/1.5 {FONT};margin:1em 0;overflow-wrap:anywhere">'
        + _TEXT.format(escape(sentence.text))
        + "".join(_row(sentence, proposition) for proposition in sentence.propositions)
        + "</div>"
        for sentence in sentences
    )


def _row(sentence: Sentence, proposition: Proposition) -> str:
    first, last = extent(proposition)
    first, last = max(first - _CONTEXT_WORDS, 0), last + _CONTEXT_WORDS
    shown = Sentence(sentence.words[first:last], sentence.spaces[first:last])
    before = "\N{HORIZONTAL ELLIPSIS} " * (first > 0)
    after = " \N{HORIZONTAL ELLIPSIS}" * (last < len(sentence.words))
    widths = (len(word) + space for word, space in zip(shown.words, shown.spaces, strict=True))
    offsets = list(accumulate(widths, initial=len(before)))
    spans, marks = proposition.spans(), []
    for label, start, end, _ in spans:
        stop = offsets[end - first] - sentence.spaces[end - 1]
        # displaCy escapes the text, but not the labels.
        marks.append({"start": offsets[start - first], "end": stop, "label": escape(label)})
    renderer = _renderer(frozenset(span.label for span in spans))
    marked = renderer.render_ents(printable(before + shown.text + after), marks, None)
    return _ROW.format(escape(proposition.roleset), marked)


@lru_cache(maxsize=1024)
def _renderer(labels: frozenset[str]) -> EntityRenderer:
    """Making one searches all entry points, which takes far longer than drawing."""
    colours = {escape(label): role_colour(label) for label in labels}
    return EntityRenderer({"template": _MARK, "colors": colours})
