"""CRAFT's trees rewritten to the conventions of EWT."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ..annotation import Phrase, Sentence, Tree
from ..formats.report import Report
from .conventions import find_fault, punctuation_tag, tag_prepositions

WRAPPERS = frozenset({"CAPTION", "HEADING", "TITLE"})
"""Categories that tell a text's place on the page."""


def conform(sentences: Iterable[Sentence], report: Report) -> Iterator[Sentence]:
    """The sentences as EWT would have them, without those that are beyond repair."""
    for sentence in sentences:
        assert sentence.tree is not None
        tags = tuple(map(_retag, sentence.words, sentence.tree.tags))
        tree = Tree(tags, tuple(p for p in sentence.tree.phrases if p.category not in WRAPPERS))
        for opening, closing in _bracket_pairs(tags):
            tree = _mend_brackets(tree, opening, closing)
        tree = tag_prepositions(_take_in_brackets(_relabel_citations(tree, sentence.words)))
        if fault := find_fault(tree):
            report.left_out[fault] += 1
        else:
            yield replace(sentence, tree=tree)


def _retag(word: str, tag: str) -> str:
    return "," if (word, tag) == ("/", "HYPH") else punctuation_tag(word, tag)


def _bracket_pairs(tags: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Inner pairs first."""
    waiting = []
    for word, tag in enumerate(tags):
        if tag == "-LRB-":
            waiting.append(word)
        elif tag == "-RRB-" and waiting:
            yield waiting.pop(), word


def _mend_brackets(tree: Tree, opening: int, closing: int) -> Tree:
    """Move the edges of phrases past a bracket, so that each holds both of the pair or neither.

    (NP (NP (NP gene) [ (NP Acdp)) ])  ->  (NP (NP (NP gene) [ (NP Acdp) ]))
    """
    mended = []
    for category, start, end, _ in tree.phrases:
        if start <= opening < end <= closing:
            if end == closing and start < opening:
                end += 1
            elif start == opening:
                start += 1
            elif end == opening + 1:
                end -= 1
        elif opening < start <= closing < end:
            if end == closing + 1:
                end -= 1
            elif start == opening + 1:
                start -= 1
            elif start == closing:
                start += 1
        if start < end:
            mended.append(Phrase(category, start, end))
    return Tree(tree.tags, tuple(sorted(mended, key=lambda phrase: (phrase.start, -phrase.end))))


def _relabel_citations(tree: Tree, words: Sequence[str]) -> Tree:
    """CIT as PRN if it is in brackets, with an NP over each flat reference. Otherwise as NP."""
    phrases = []
    for phrase in tree.phrases:
        category, start, end, _ = phrase
        if category != "CIT":
            phrases.append(phrase)
        elif (start, end - 1) not in _bracket_pairs(tree.tags):
            phrases.append(Phrase("NP", start, end))
        else:
            phrases.append(Phrase("PRN", start, end))
            if not any(start < each.start < end for each in tree.phrases):
                gaps = [start, *(word for word in range(start, end) if words[word] == ";"), end - 1]
                phrases += [Phrase("NP", a + 1, b) for a, b in pairwise(gaps) if a + 1 < b]
    return Tree(tree.tags, tuple(phrases))


def _take_in_brackets(tree: Tree) -> Tree:
    """Brackets around one phrase belong to it, unless they have a phrase of their own, as PRN.

    (NP (NP gene) [ (NP Acdp) ])  ->  (NP (NP gene) (NP [ Acdp ]))
    """
    taken = {(phrase.start, phrase.end) for phrase in tree.phrases}
    pairs = set(_bracket_pairs(tree.tags))
    phrases = []
    for phrase in tree.phrases:
        start, end = phrase.start - 1, phrase.end + 1
        if (start, end - 1) in pairs and (start, end) not in taken:
            taken.add((start, end))
            phrase = phrase._replace(start=start, end=end)
        phrases.append(phrase)
    return Tree(tree.tags, tuple(phrases))
