"""Bracketed trees, as treebanks and parsers write them."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from ..annotation import Phrase, Sentence, Tree
from ..errors import FileFormatError, PropBankError
from .files import read_lines
from .report import Report
from .treebank import MAX_DEPTH, MAX_WORDS, TRACE, drop_words, escape, make_sentence

COMMENTS = ("*x*", "#", ";;")
"""How the lines to pass over between trees start. *x* frames the Treebank's copyright notice."""

_TOKEN = re.compile(r"[()]|[^\s()]+")
_ROOT_LINE = re.compile(r"\((?:TOP|ROOT|S1)?\s*\(")


class Bracketing(NamedTuple):
    """A tree as it is written: with its root, traces, function tags and escapes."""

    words: tuple[str, ...]
    tree: Tree


_SKIPPED = Bracketing((), Tree((), ()))


def format_tree(
    tree: Tree, words: Sequence[str], *, roles: bool = False, root: bool = False
) -> str:
    """The tree on one line: (S (NP (NNS Dogs)) (VP (VBP bark))), or with `roles`, NP-A0.

    TOP is written if `root` is set, or if the tree has no one node over all its words.
    """
    leaves = []
    for index, (tag, word) in enumerate(zip(tree.tags, words, strict=True)):
        if roles and tree.tag_roles:
            tag = "-".join((tag, *tree.tag_roles[index]))
        # NLTK would take a backslash and the bracket after it for part of the word.
        padding = " " * word.endswith("\\")
        leaves.append(f"({escape(tag)} {escape(word)}{padding})")
    for category, start, end, own_roles in reversed(tree.phrases):
        label = "-".join((category, *own_roles)) if roles else category
        leaves[start] = f"({label} {leaves[start]}"
        leaves[end - 1] += ")"
    text = " ".join(leaves)
    has_one_top = len(words) == 1 or any(p[1:3] == (0, len(words)) for p in tree.phrases[:1])
    return text if has_one_top and not root else f"(TOP {text})"


def read_trees(
    path: Path | str, *, drop_tags: Collection[str] = (), report: Report | None = None
) -> Iterator[Sentence]:
    """A sentence for each tree, without root, traces, function tags and words tagged `drop_tags`.

    A tree that has no other words, or a broken one that `report` skips, gives a sentence without
    words, so that positions hold.
    """
    for words, tree in read_bracketings(path, report or Report()):
        yield drop_words(make_sentence(words, tree), {TRACE, *drop_tags})


def read_bracketings(path: Path | str, report: Report) -> Iterator[Bracketing]:
    """After a broken tree, reading goes on at the next line that starts with a bracket."""
    builder, first_line, is_lost = _Builder(), 0, False
    for number, line in chain(read_lines(path), [(0, None)]):
        if builder.open and (line is None or (builder.words and _ROOT_LINE.match(line))):
            report.fault(
                FileFormatError(path, first_line, "The tree that starts here lacks a ')'.")
            )
            yield _SKIPPED
            builder = _Builder()
        if line is None or (not builder.open and line.startswith(COMMENTS)):
            continue
        if is_lost := is_lost and not line.startswith("("):
            continue
        try:
            for token in _TOKEN.findall(line):
                if not builder.open:
                    first_line = number
                is_in_tree = bool(builder.open)
                builder.add(token)
                if not builder.open:
                    yield builder.finish()
                    builder = _Builder()
        except PropBankError as error:
            where = f" The tree starts at line {first_line}." * (first_line != number)
            report.fault(FileFormatError(path, number, f"{error}{where}"))
            if is_in_tree:
                yield _SKIPPED
            builder, is_lost = _Builder(), True


class _Builder:
    """Takes one tree's tokens. Each bracket starts as a phrase, and becomes a tag at a word."""

    def __init__(self) -> None:
        self.words: list[str] = []
        self.tags: list[str] = []
        self.phrases: list[Phrase] = []
        self.open: list[int] = []
        self.expects = "bracket"

    def add(self, token: str) -> None:
        if self.expects == "label":
            label = "" if token in ("(", ")") else token
            self.phrases.append(Phrase(label, len(self.words), 0))
            self.expects = "word or bracket"
            if label:
                return
        if token == ")":
            self._close()
        elif self.expects == "end of tag":
            raise PropBankError(f"A ')' is missing after the word {self.words[-1][:40]!r}.")
        elif token == "(":
            self._open()
        elif self.expects == "word or bracket":
            self._word(token)
        elif self.open:
            raise PropBankError(f"The word {token[:40]!r} has no tag. Write (TAG word).")
        else:
            raise PropBankError(f"{token[:40]!r} stands outside any tree.")

    def finish(self) -> Bracketing:
        return Bracketing(tuple(self.words), Tree(tuple(self.tags), tuple(self.phrases)))

    def _open(self) -> None:
        if len(self.open) == MAX_DEPTH:
            raise PropBankError(f"The tree is more than {MAX_DEPTH:,} brackets deep.")
        self.open.append(len(self.phrases))
        self.expects = "label"

    def _word(self, word: str) -> None:
        if len(self.words) == MAX_WORDS:
            raise PropBankError(f"The tree has more than {MAX_WORDS:,} words.")
        self.tags.append(self.phrases.pop().category)
        self.words.append(word)
        self.expects = "end of tag"

    def _close(self) -> None:
        if not self.open:
            raise PropBankError("A ')' closes nothing.")
        index = self.open.pop()
        if self.expects != "end of tag":
            label, start, _, _ = self.phrases[index]
            if start == len(self.words):
                raise PropBankError(f"({label[:40]}) holds no word.")
            self.phrases[index] = Phrase(label, start, len(self.words))
        self.expects = "bracket"
