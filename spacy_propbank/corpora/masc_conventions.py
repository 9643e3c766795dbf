"""MASC's trees rewritten to the conventions of EWT, so that the two teach the same thing."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..annotation import Phrase, Sentence, Tree
from ..annotation.words import guess_spaces
from ..formats.report import Report
from ..formats.treebank import drop_words
from .conventions import find_fault, punctuation_tag, tag_prepositions

_PSEUDO_TAGS = ("CODE", "SU")
_SPELLINGS = {
    "<bracket>": "[",
    "<$$bracket>": "]",
    "<curly>": "{",
    "<$$curly>": "}",
    "$$": "/",
    "RSQUO": "'",
    "XTILDE": "~",
    "&#8217;": "'",
    "\u2019": "'",
}
_SPELLING = re.compile("|".join(map(re.escape, _SPELLINGS)) + r"|&#\w+;")
_DAMAGE = re.compile(r"[Ã\ufffd]|&Cx|^,s$")


def conform(document: Iterable[Sentence], report: Report) -> Iterator[Sentence]:
    """A document's sentences as EWT would have them, without those that are beyond repair."""
    open_quotes: set[str] = set()
    for sentence in document:
        if not sentence.words:
            continue
        sentence = drop_words(_respell(sentence), _PSEUDO_TAGS)
        assert sentence.tree is not None
        words = sentence.words
        tags = _tag_quotes(words, sentence.tree.tags, open_quotes)
        tree = tag_prepositions(Tree(tags, _unwrap(sentence.tree)))
        if fault := _find_fault(words, tree):
            report.left_out[fault] += 1
        else:
            yield replace(sentence, tree=tree, spaces=_guess_spaces(words, tree))


def _respell(sentence: Sentence) -> Sentence:
    """Undo MASC's escapes, and tag its punctuation as EWT does."""
    assert sentence.tree is not None
    words = tuple(
        _SPELLING.sub(lambda match: _SPELLINGS.get(match[0]) or html.unescape(match[0]), word)
        for word in sentence.words
    )
    tags = tuple(map(_retag, words, sentence.tree.tags))
    return replace(sentence, words=words, tree=replace(sentence.tree, tags=tags))


def _retag(word: str, tag: str) -> str:
    if tag == "." and "/" in word:  # ends an utterance in transcripts
        return "SU"
    return punctuation_tag(word, tag)  # a bracket is real text, even where it is tagged CODE


def _tag_quotes(
    words: tuple[str, ...], tags: tuple[str, ...], open_quotes: set[str]
) -> tuple[str, ...]:
    """Tell opening quotes from closing ones, which MASC tags alike, or all as closing.

    They alternate, also across sentences, but a sentence's first word opens and its last closes.
    """
    new_tags = list(tags)
    for index, (word, tag) in enumerate(zip(words, tags, strict=True)):
        if tag in ('"', "'", "``", "''"):
            mark = "'" if word == "'" else '"'
            if index == 0 or word == "“":
                opens = True
            else:
                opens = index < len(words) - 1 and word != "”" and mark not in open_quotes
            new_tags[index] = "``" if opens else "''"
            (open_quotes.add if opens else open_quotes.discard)(mark)
    return tuple(new_tags)


def _unwrap(tree: Tree) -> tuple[Phrase, ...]:
    """The phrases without REF, a citation or speaker's name, and without PRN inside brackets."""
    tags = ("", *tree.tags, "")

    def is_wrapper(phrase: Phrase) -> bool:
        in_brackets = (tags[phrase.start], tags[phrase.end + 1]) == ("-LRB-", "-RRB-")
        return phrase.category == "REF" or (phrase.category == "PRN" and in_brackets)

    return tuple(phrase for phrase in tree.phrases if not is_wrapper(phrase))


def _find_fault(words: tuple[str, ...], tree: Tree) -> str | None:
    if not words:
        return "lines of markup only"
    if any(map(_is_damaged, words, tree.tags, (*tree.tags[1:], ""))):
        return "sentences with damaged characters"
    return find_fault(tree)


def _is_damaged(word: str, tag: str, next_tag: str) -> bool:
    """Many dashes, quotes and accented letters have become "?"."""
    is_question_mark = tag == "." or (tag == "," and next_tag in ("''", "-RRB-"))
    return ("?" in word and not is_question_mark and tag != "ADD") or bool(_DAMAGE.search(word))


def _guess_spaces(words: tuple[str, ...], tree: Tree) -> tuple[bool, ...]:
    tags = ["HYPH" if word == "/" else tag for word, tag in zip(words, tree.tags, strict=True)]
    return guess_spaces(words, tags)
