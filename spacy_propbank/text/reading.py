"""A sentence as the parser reads it, without markers and in usual spacing, and the way back."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import compress, groupby
from operator import not_

from ..annotation import Phrase, RoleSpan, Sentence, Tree
from ..annotation.words import plain_form

_SPACED = frozenset(("--", ",", ";", "!", "?"))
_CLITIC = re.compile(r"n['`]t|['`](?:s|d|m|ll|re|ve)", re.IGNORECASE)
_SEPARATORS = frozenset([",", ";", ":", "and", "or", "nor"])


def to_reading(sentence: Sentence, markers: Collection[int]) -> Sentence:
    """Its propositions stay with their words."""
    words = [w if w.isalpha() and w.isascii() else _respell(w) for w in sentence.words]
    spaces, propositions = list(sentence.spaces), sentence.propositions
    if markers:
        kept = _kept(sentence, markers)
        words, spaces = [words[word] for word in kept], [spaces[word] for word in kept]
        propositions = tuple(p._replace(predicate=kept.index(p.predicate)) for p in propositions)
    for index in compress(range(len(words) - 1), map(not_, spaces)):
        following = words[index + 1]
        spaces[index] = following == "--" or (words[index] in _SPACED and following[0].isalpha())
    return Sentence(tuple(words), tuple(spaces), propositions=propositions)


def from_reading(parsed: Sentence, sentence: Sentence, markers: Collection[int]) -> Sentence:
    """`sentence` with what was found in its reading. Each marker is a leaf, in no argument."""
    if markers:
        kept = _kept(sentence, markers)
        propositions = tuple(
            each._replace(
                predicate=kept[each.predicate],
                arguments=tuple(
                    piece for span in each.arguments or () for piece in _pieces(span, kept, parsed)
                ),
            )
            for each in parsed.propositions
        )
        tree = parsed.tree and _with_markers(parsed.tree, kept, sentence.words)
        parsed = replace(parsed, tree=tree, propositions=propositions)
    return Sentence(
        sentence.words, sentence.spaces, parsed.tree, parsed.propositions, parsed.coverage
    )


def _kept(sentence: Sentence, markers: Collection[int]) -> list[int]:
    return [word for word in range(len(sentence.words)) if word not in markers]


@lru_cache(maxsize=2**12)
def _respell(word: str) -> str:
    word = plain_form(word).strip() or word
    return word.lower().replace("`", "'") if _CLITIC.fullmatch(word) else word


def _pieces(span: RoleSpan, kept: Sequence[int], parsed: Sentence) -> Iterator[RoleSpan]:
    """An argument over several items is split at their markers: an A1, then a C-A1 for each."""
    label = span.label
    for _, group in groupby(range(span.start, span.end), key=lambda word: kept[word] - word):
        run = list(group)
        while len(run) > 1 and run[-1] < span.end - 1 and parsed.words[run[-1]] in _SEPARATORS:
            run.pop()
        yield span._replace(label=label, start=kept[run[0]], end=kept[run[-1]] + 1)
        label = f"C-{label.removeprefix('C-')}"


def _with_markers(tree: Tree, kept: Sequence[int], words: Sequence[str]) -> Tree:
    """A marker hangs from the lowest phrase that has words on both its sides, or from the top."""
    tags = [_marker_tag(word) for word in words]
    tag_roles: list[tuple[str, ...]] = [()] * len(words)
    for old, new in enumerate(kept):
        tags[new] = tree.tags[old]
        tag_roles[new] = tree.tag_roles[old] if tree.tag_roles else ()
    phrases = [p._replace(start=kept[p.start], end=kept[p.end - 1] + 1) for p in tree.phrases]
    if phrases and tree.phrases[0][1:3] == (0, len(kept)):
        phrases[0] = Phrase(phrases[0].category, 0, len(words), phrases[0].roles)
    return Tree(tuple(tags), tuple(phrases), tuple(tag_roles) if tree.tag_roles else ())


def _marker_tag(word: str) -> str:
    form = plain_form(word)
    if any(map(str.isalnum, form)):
        return "LS"
    return {"(": "-LRB-", "[": "-LRB-", ")": "-RRB-", "]": "-RRB-", ".": "."}.get(form, "NFP")
