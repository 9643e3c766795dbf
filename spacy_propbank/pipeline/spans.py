"""From a stored sentence's words back to the Doc's tokens, which may be coarser or finer."""

from spacy.tokens import Doc, Span, Token

from ..annotation import Located

PREDICATE_ID = "predicate"
"""One span can serve two predicates, so each Span object names its own in its id: this, then the
characters from its start."""


def to_span(doc: Doc, located: Located, start: int, end: int, **names: str) -> Span:
    """The tokens that hold the words `start` to `end`."""
    first, last = located.characters(start, end)
    span = doc.char_span(first, last, **names)  # type: ignore[arg-type]
    if span is None:
        wider = doc.char_span(first, last, alignment_mode="expand")
        assert wider is not None
        if "span_id" in names:
            distance = int(names["span_id"].removeprefix(PREDICATE_ID)) + first - wider.start_char
            names["span_id"] = f"{PREDICATE_ID}{distance:+}"
        span = Span(doc, wider.start, wider.end, **names)  # type: ignore[arg-type]
    return span


def to_token(doc: Doc, located: Located, word: int) -> Token:
    """The token that holds the word, or the first of those that it was split into."""
    return to_span(doc, located, word, word + 1)[0]
