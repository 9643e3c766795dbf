"""`spacy propbank merge`: the paper's indirect comparison with role labellers."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from ..annotation import Coverage, Sentence
from ..annotation.augment import role_tree
from ..annotation.roles import PARTICLE
from ..errors import PropBankError
from ..formats.brackets import format_tree, read_trees
from ..formats.destination import open_output, protect_inputs
from ..formats.detect import Format, detect_format, read_file
from ..formats.files import STANDARD_STREAM
from ..formats.pairing import join_propositions
from ..formats.report import Report
from .app import command


@command("merge")
def merge(
    trees: Annotated[Path, typer.Argument(help="A parser's bracketed trees.")],
    props: Annotated[Path, typer.Argument(help="A labeller's CoNLL columns for the same words.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="By default, standard output.")
    ] = STANDARD_STREAM,
) -> None:
    """Put each role on the highest node over its words, and write the trees, one a line."""
    protect_inputs([output], [trees, props])
    if (file_format := detect_format(props)) is Format.TREES:
        raise PropBankError(f"{props} holds trees. Give the trees first, and then the props.")
    report = Report()
    labelled = read_file(props, file_format, Coverage.ALL, report)
    joined = join_propositions(read_trees(trees), labelled, (trees, props), Coverage.ALL)
    content = "".join(_lines(joined, report)).encode()
    with open_output(output) as file:
        file.write(content)
    for line in report.lines():
        typer.echo(line, err=True)


def _lines(sentences: Iterable[Sentence], report: Report) -> Iterator[str]:
    for sentence in sentences:
        tree = role_tree(sentence)
        constituents = {(node.start, node.end) for node in tree.nodes()}
        for proposition in sentence.propositions:
            for label, start, end, _ in proposition.arguments or ():
                if label != PARTICLE and (start, end) not in constituents:
                    report.left_out["arguments that are no constituent"] += 1
        yield format_tree(tree, sentence.words, roles=True, root=True) + "\n"
