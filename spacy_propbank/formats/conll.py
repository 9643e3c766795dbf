"""The columns of CoNLL-2005, and of CoNLL-2012, OntoNotes and the PropBank release."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from ..annotation import Coverage, Phrase, Proposition, Sentence, Tree
from ..annotation.words import unescape
from ..errors import FileFormatError
from .columns import BRACKETS, Table, format_spans, format_table, read_tables
from .report import Report
from .treebank import drop_auxiliaries, escape, make_sentence

MASK = "[WORD]"
"""Stands for each word of a file that has none: a skeleton, or bare props."""

_SENSE = re.compile(r"-|\d+|XX|LV")
_SPOKEN_PUNCTUATION = {"/.": ".", "/?": "?", "/-": "-"}


def read_conll2012(
    path: Path | str, *, coverage: Coverage = Coverage.ALL, report: Report | None = None
) -> Iterator[Sentence]:
    """The sentences of a .gold_conll or .gold_skel file. Auxiliaries get no proposition.

    A broken sentence that `report` skips is given without words, so that positions hold.
    """
    report = report or Report()
    for sentence in _read(path, _from_conll2012, coverage, report):
        yield drop_auxiliaries(sentence, report)


def read_conll2005(
    path: Path | str, *, coverage: Coverage = Coverage.VERBS, report: Report | None = None
) -> Iterator[Sentence]:
    """The sentences of a file of props, bare or after columns of words, syntax and senses.

    A broken sentence that `report` skips is given without words, so that positions hold.
    """
    return _read(path, _from_conll2005, coverage, report or Report())


def format_conll2005(sentence: Sentence) -> str:
    """Columns of words, tags, tree, sense, lemma and each predicate's roles, and a blank line."""
    n_words, tree = len(sentence.words), sentence.tree
    tags, senses, lemmas = (["-"] * n_words for _ in range(3))
    phrases: list[Phrase] = []
    if tree is not None:
        tags, phrases = list(map(escape, tree.tags)), [Phrase("TOP", 0, n_words), *tree.phrases]
    roles = []
    for proposition in sorted(sentence.propositions, key=lambda each: each.predicate):
        lemma, _, sense = proposition.roleset.rpartition(".")
        if not lemma:
            lemma, sense = proposition.roleset, "XX"
        lemmas[proposition.predicate] = escape(lemma).replace("*", "\\*")
        senses[proposition.predicate] = sense
        roles.append(format_spans(_role_spans(proposition, n_words), n_words))
    words = list(map(escape, sentence.words))
    return format_table([words, tags, format_spans(phrases, n_words), senses, lemmas, *roles])


def _role_spans(proposition: Proposition, n_words: int) -> list[Phrase]:
    spans = [Phrase(label, start, end) for label, start, end, _ in proposition.spans()]
    Tree(("-",) * n_words, tuple(spans)).nodes()  # raises for spans that cross
    return spans


def _read(
    path: Path | str, parse: Callable[[Table], Sentence], coverage: Coverage, report: Report
) -> Iterator[Sentence]:
    for table in read_tables(path):
        try:
            sentence = parse(table)
        except FileFormatError as error:
            report.fault(error)
            yield Sentence((), ())
            continue
        # Without tags, nothing tells the verbs from the words that were not annotated.
        is_unknown = coverage is Coverage.VERBS and sentence.tree is None
        yield replace(sentence, coverage=Coverage.NONE if is_unknown else coverage)


def _from_conll2012(table: Table) -> Sentence:
    """document, part, number, word, tag, tree, lemma, sense, and then the roles.

    OntoNotes has word sense, speaker and entities before the roles, and coreference after them.
    """
    width = table.width()
    if width < 8:
        raise table.error(0, f"This row has {width} columns, and CoNLL-2012 has at least 8.")
    is_ontonotes = width >= 12 and not BRACKETS.fullmatch(table.rows[0][8])
    rolesets = {
        row: sense if "." in sense else f"{lemma}.{sense}"
        for row, (lemma, sense) in enumerate(zip(table.column(6), table.column(7), strict=True))
        if sense != "-"
    }
    words = [_SPOKEN_PUNCTUATION.get(word, word) for word in table.column(3)]
    sentence = make_sentence(words, table.tree(tags=4, brackets=5))
    roles = range(11, width - 1) if is_ontonotes else range(8, width)
    return replace(sentence, propositions=table.propositions(rolesets, roles))


def _from_conll2005(table: Table) -> Sentence:
    """[word, [tag, tree, [entities]], [sense]], lemma, and then the roles.

    The shared task's own example has entities before the tag, and chunks before the tree.
    """
    width = table.width()
    has_spans = [bool(BRACKETS.fullmatch(cell)) for cell in table.rows[0]]
    target = max((column for column in range(width) if not has_spans[column]), default=0)
    syntax = [column for column in range(2, target) if has_spans[column]]
    tree = None
    if syntax:
        tree = table.tree(2, syntax[-1]) if has_spans[1] else table.tree(1, syntax[0])
    lemmas, senses = table.column(target), table.column(target - 1)
    if target < 2 or has_spans[target - 1] or not (syntax or all(map(_SENSE.fullmatch, senses))):
        senses = ("-",) * len(lemmas)
    rolesets = {
        row: f"{unescape(lemma)}.{'XX' if sense == '-' else sense}"
        for row, (lemma, sense) in enumerate(zip(lemmas, senses, strict=True))
        if (lemma, sense) != ("-", "-")
    }
    sentence = make_sentence(table.column(0) if target else (MASK,) * len(lemmas), tree)
    return replace(sentence, propositions=table.propositions(rolesets, range(target + 1, width)))
