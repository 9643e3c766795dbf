"""From a stored sentence's words back to the Doc's tokens."""

from spacy.tokens import Doc, Span, Token

from ..annotation import Located
from ..errors import AnnotationError


def to_span(doc: Doc, located: Located, start: int, end: int, **names: str) -> Span:
    """The tokens over the words `start` to `end`, and over no other character."""
    span = doc.char_span(*located.characters(start, end), **names)  # type: ignore[arg-type]
    if span is None:
        raise _retokenized(located, start, end)
    return span


def to_token(doc: Doc, located: Located, word: int) -> Token:
    span = to_span(doc, located, word, word + 1)
    if len(span) > 1:
        raise _retokenized(located, word, word + 1)
    return span[0]


def _retokenized(located: Located, start: int, end: int) -> AnnotationError:
    return AnnotationError(
        f"The Doc was retokenized after parsing, and {located.text(start, end)!r} no longer lines "
        "up with its tokens. Merge or split before propbank_parser runs, or run it again."
    )
