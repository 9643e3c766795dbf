"""From a Doc or a Span to its picture."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from typing import Literal

from spacy.tokens import Doc, Span

from ..annotation import Located, Sentence
from ..annotation.augment import role_tree
from ..errors import AnnotationError, PropBankError
from ..pipeline.storage import read_sentences
from .page import PAGE_END, PAGE_START, scrolling
from .roles import draw_roles
from .tree import draw_trees


class Picture(str):
    """Markup that a notebook shows as a picture."""

    def _repr_html_(self) -> str:
        return scrolling(self)


def render(text: Doc | Span, style: Literal["tree", "roles"] = "tree", page: bool = False) -> str:
    """Draw `text`. As the last value of a notebook's cell, the result shows itself.

    style: "tree" gives one SVG, of the smallest constituent that covers `text` in each sentence.
        "roles" gives HTML, of the frames whose predicates lie in `text`.
    page: Give a whole HTML page instead.
    """
    span = text[:]
    parts = [(located.sentence, _words_within(located, span)) for located in read_sentences(span)]
    if style == "tree":
        covers = [_cover(sentence, words) for sentence, words in parts]
        if not page:
            return Picture(draw_trees(covers))
        body = "".join(scrolling(draw_trees([cover])) for cover in covers)
    elif style == "roles":
        body = draw_roles([_with_predicates(sentence, words) for sentence, words in parts])
    else:
        raise PropBankError(f'The style must be "tree" or "roles", not {style!r}.')
    return PAGE_START + body + PAGE_END if page else Picture(body)


def draw_section(sentence: Sentence) -> str:
    """A sentence's part of a page: its roles, and its tree folded away."""
    tree = scrolling(draw_trees([_cover(sentence, range(len(sentence.words)))]))
    folded = f"<details><summary>Tree</summary>{tree}</details>"
    return f"<section>{draw_roles([sentence])}{folded}</section>\n"


def _words_within(located: Located, span: Span) -> range:
    first = max(bisect_right(located.offsets, span.start_char) - 1, 0)
    return range(first, bisect_left(located.offsets, span.end_char))


def _with_predicates(sentence: Sentence, words: range) -> Sentence:
    kept = tuple(each for each in sentence.propositions if each.predicate in words)
    return replace(sentence, propositions=kept)


def _cover(sentence: Sentence, words: range) -> Sentence:
    """The smallest constituent over `words`, with its roles and what it holds of each frame."""
    if sentence.tree is None:
        raise AnnotationError(f"The sentence {sentence.text[:40]!r} has no tree.")
    tree = role_tree(sentence)
    start, end = 0, len(sentence.words)
    for node in tree.nodes():
        if node.start <= words.start and words.stop <= node.end:
            start, end = node.start, node.end
    propositions = tuple(
        proposition._replace(
            arguments=tuple(
                each
                for each in proposition.arguments or ()
                if start <= each.start < each.end <= end
            )
        ).shifted(-start)
        for proposition in _with_predicates(sentence, range(start, end)).propositions
    )
    own = slice(start, end)
    return Sentence(
        sentence.words[own], sentence.spaces[own], tree.subtree(start, end), propositions
    )
