"""Treebank files joined with the PropBank pointers into them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath

from ..annotation import Coverage, Proposition, Sentence
from ..errors import FileFormatError, PropBankError
from .brackets import Bracketing, read_bracketings
from .chains import Resolver
from .pointers import Instance, read_instances
from .report import Report
from .treebank import TRACE, drop_auxiliaries, drop_words, make_sentence

OTHER_FILES = "propositions of other tree files"

_BySentence = defaultdict[int, list[Instance]]


def read_propbank(
    pointer_files: Iterable[Path],
    tree_files: Iterable[Path],
    *,
    coverage: Coverage = Coverage.VERBS,
    report: Report | None = None,
) -> Iterator[Sentence]:
    """A sentence for each tree of `tree_files`, with the propositions that point into it.

    Files are matched by name, without folder or suffix. Pointers into other files are left out,
    and nothing is taken as known of the predicates of a file that no line points into.
    """
    report = report or Report()
    paths: dict[str, Path] = {}
    for path in tree_files:
        if paths.setdefault(_document(path.name), path) != path:
            raise PropBankError(
                f"Pointers cannot tell {path} from {paths[_document(path.name)]}. Give only one."
            )
    instances: dict[str, _BySentence] = {name: defaultdict(list) for name in paths}
    for path in pointer_files:
        for instance in read_instances(path, report):
            if (by_sentence := instances.get(_document(instance.tree_file))) is None:
                report.left_out[OTHER_FILES] += 1
            else:
                by_sentence[instance.sentence].append(instance)
    for name, path in paths.items():
        known = coverage if instances[name] else Coverage.NONE
        for sentence in _read_document(path, instances[name], report):
            yield drop_auxiliaries(replace(sentence, coverage=known), report)


def _document(file_name: str) -> str:
    """wsj_0001 for wsj/00/WSJ_0001.MRG, and for OntoNotes' nw/wsj/00/wsj_0001@0001@wsj@nw@en@on."""
    return PurePosixPath(file_name.lower().removesuffix(".gz").partition("@")[0]).stem


def _read_document(path: Path, instances: _BySentence, report: Report) -> Iterator[Sentence]:
    n_trees = 0
    for bracketing in read_bracketings(path, report):
        sentence = drop_words(make_sentence(*bracketing), {TRACE})
        propositions = _resolve(instances.pop(n_trees, []), bracketing, report)
        yield replace(sentence, propositions=propositions)
        n_trees += 1
    for number, strays in instances.items():
        cause = f"There is no sentence {number} in {path}, which has {n_trees}, counted from 0."
        for instance in strays:
            report.fault(FileFormatError(instance.path, instance.line, cause))


def _resolve(
    instances: list[Instance], bracketing: Bracketing, report: Report
) -> tuple[Proposition, ...]:
    resolver = Resolver(bracketing.tree, report)
    found: dict[int, Proposition] = {}
    for instance in instances:
        if instance.terminal in found:
            report.left_out["propositions of a word that already has one"] += 1
            continue
        try:
            found[instance.terminal] = resolver.proposition(instance)
        except PropBankError as error:
            report.fault(FileFormatError(instance.path, instance.line, str(error)))
    return tuple(found[terminal] for terminal in sorted(found))
