"""The lines of PropBank's prop.txt and .prop files, which point at nodes of Treebank trees.

wsj/00/wsj_0002.mrg 0 16 gold name.01 pp--p 16:0-rel 0:2*17:0-ARG1 18:2-ARG2
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..errors import FileFormatError, PropBankError
from .files import read_lines
from .report import Report

MAX_POINTERS = 1_000

START = re.compile(
    r"\s*(\S+)\s+(\d{1,9})\s+(\d{1,9})\s+\S+\s+(?:\S+\s+)?(\S+)\s+\S{5}\s+(?=\d+:\d)"
)
"""File, sentence, terminal, annotator, in newer files a lemma, roleset and inflection."""

_LABELLED_CHAIN = re.compile(r"(\d{1,9}:\d{1,9}(?:[*,;]\d{1,9}:\d{1,9})*)-(\S+)")


class Pointer(NamedTuple):
    """The node `height` levels above a terminal's tag. Traces count as terminals."""

    terminal: int
    height: int


class Chain(NamedTuple):
    """Links that refer to one thing, joined by "*". A link's pieces are joined by "," or ";"."""

    label: str
    links: tuple[tuple[Pointer, ...], ...]


class Instance(NamedTuple):
    """One line: a predicate and its chains."""

    path: Path | str
    line: int
    tree_file: str
    sentence: int
    terminal: int
    roleset: str
    chains: tuple[Chain, ...]


def read_instances(path: Path | str, report: Report) -> Iterator[Instance]:
    for number, line in read_lines(path):
        if line.strip():
            try:
                yield _parse(path, number, line)
            except PropBankError as error:
                report.fault(FileFormatError(path, number, str(error)))


def _parse(path: Path | str, number: int, line: str) -> Instance:
    if not (start := START.match(line)):
        raise PropBankError(
            "Expected a tree file, sentence number, word number, annotator, roleset, "
            "five characters of inflection, and pointers."
        )
    if line.count(":", start.end()) > MAX_POINTERS:
        raise PropBankError(f"The line has more than {MAX_POINTERS:,} pointers.")
    tree_file, sentence, terminal, roleset = start.groups()
    chains = tuple(map(_parse_chain, line[start.end() :].split()))
    return Instance(path, number, tree_file, int(sentence), int(terminal), roleset, chains)


def _parse_chain(text: str) -> Chain:
    if not (match := _LABELLED_CHAIN.fullmatch(text)):
        raise PropBankError(f"{text[:40]!r} is not a pointer with a label, such as 0:2*17:0-ARG1.")
    links = tuple(
        tuple(Pointer(*map(int, piece.split(":"))) for piece in re.split("[,;]", link))
        for link in match[1].split("*")
    )
    return Chain(match[2], links)
