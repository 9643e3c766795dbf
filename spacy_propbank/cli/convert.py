"""`spacy propbank convert`: corpora in the field's formats to training data."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from ..annotation import Coverage, Sentence
from ..errors import PropBankError
from ..formats.brackets import read_trees
from ..formats.conll import MASK
from ..formats.destination import protect_inputs
from ..formats.detect import CoverageName, Format, detect_format, find_files, read_file
from ..formats.files import STANDARD_STREAM
from ..formats.pairing import join_propositions
from ..formats.propbank import OTHER_FILES, read_propbank
from ..formats.report import Report
from ..formats.treebank import drop_auxiliaries, drop_words
from .app import command


@command("convert")
def convert(
    inputs: Annotated[list[Path], typer.Argument(help="Files or folders, all of one format.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .spacy file to write.")],
    trees: Annotated[
        list[Path] | None,
        typer.Option(help="Tree file or folder, for pointers or props without words. Repeatable."),
    ] = None,
    file_format: Annotated[
        Format | None, typer.Option("--format", help="By default, told from the first line.")
    ] = None,
    coverage: Annotated[
        CoverageName | None,
        typer.Option(
            help="Which words the corpus checked for being predicates. "
            "By default, all for conll2012, and otherwise verbs."
        ),
    ] = None,
    drop_tag: Annotated[
        list[str] | None, typer.Option(help="Remove the words with this tag. Repeatable.")
    ] = None,
    skip_broken: Annotated[
        bool, typer.Option("--skip-broken", help="List broken entries and go on.")
    ] = False,
) -> None:
    """Turn trees, PropBank pointers or CoNLL columns into a .spacy file for training."""
    from ..corpora.docbin import write_corpus

    files = find_files(inputs, file_format)
    tree_files = find_files(trees or [], Format.TREES)
    protect_inputs([output], files + tree_files)
    examples = _detect_formats(files)
    _detect_formats(tree_files)
    file_format = file_format or _common_format(examples)
    if file_format is Format.TREES and (trees or coverage):
        raise PropBankError("--trees and --coverage go with propositions, but the input is trees.")
    default = Coverage.ALL if file_format is Format.CONLL2012 else Coverage.VERBS
    report, totals = Report(skip_broken), Counter[str]()
    sentences = _read(
        files, file_format, tree_files, coverage.level if coverage else default, report
    )
    cleaned = (drop_auxiliaries(drop_words(each, drop_tag or ()), report) for each in sentences)
    write_corpus(output, _count(cleaned, totals, report))
    title = f"Wrote {output}, from {len(files):,} {file_format} file(s):"
    counts = (f"{total:>10,} {name}" for name, total in totals.items())
    typer.echo("\n".join([title, *counts, *report.lines()]), err=output == STANDARD_STREAM)


def _detect_formats(files: list[Path]) -> dict[Format, Path]:
    """A file of each format. Raises for a format that cannot be read."""
    return {detect_format(path): path for path in files if path.stat().st_size}


def _common_format(examples: dict[Format, Path]) -> Format:
    if len(examples) > 1:
        found = ", ".join(f"{name} ({path})" for name, path in examples.items())
        raise PropBankError(f"The input mixes formats: {found}. Choose one with --format.")
    return next(iter(examples), Format.CONLL2005)


def _read(
    files: list[Path], file_format: Format, trees: list[Path], coverage: Coverage, report: Report
) -> Iterator[Sentence]:
    if file_format is Format.POINTERS:
        if not trees:
            raise PropBankError("Pointers need the trees that they point into. Give --trees.")
        return read_propbank(files, trees, coverage=coverage, report=report)
    sentences = (each for path in files for each in read_file(path, file_format, coverage, report))
    if not trees:
        return sentences
    if report.skip_broken:
        raise PropBankError("--skip-broken cannot be used when columns are joined with --trees.")
    parsed = (each for path in trees for each in read_trees(path))
    return join_propositions(parsed, sentences, ("the trees", "the columns"), coverage)


def _count(
    sentences: Iterable[Sentence], totals: Counter[str], report: Report
) -> Iterator[Sentence]:
    """Pass on what can be trained on, and raise before the end if that is nothing."""
    for sentence in sentences:
        if not sentence.words:
            report.left_out["sentences that are broken or have no words"] += 1
            continue
        if set(sentence.words) == {MASK}:
            raise PropBankError("The input has no words. Give --trees to take them from trees.")
        totals.update(
            sentences=1,
            words=len(sentence.words),
            trees=int(sentence.tree is not None),
            propositions=len(sentence.propositions),
            arguments=sum(len(each.arguments or ()) for each in sentence.propositions),
        )
        yield sentence
    if not totals:
        raise PropBankError("\n".join(["The input has no sentences.", *report.lines()]))
    if OTHER_FILES in report.left_out and not totals["propositions"]:
        raise PropBankError("No pointer names any of the files given with --trees.")
