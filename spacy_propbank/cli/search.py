"""`spacy propbank search`."""

import sys
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Annotated

import typer

from ..display.markup import printable
from ..errors import PropBankError
from ..formats.destination import open_output, protect_inputs
from ..formats.files import STANDARD_STREAM
from ..pipeline.loading import model_files
from ..search.pattern import TreePattern
from ..search.printing import MatchFormat, Printer
from .app import command


@command("search")
def search(
    pattern: Annotated[str, typer.Argument(help="In Tregex's syntax, such as 'NP < PP'.")],
    inputs: Annotated[
        list[Path],
        typer.Argument(help="Text, parsed output, treebanks, folders, or - for standard input."),
    ],
    match_format: Annotated[
        MatchFormat, typer.Option("--format", "-f", help="How to print a match.")
    ] = MatchFormat.CONTEXT,
    node: Annotated[str | None, typer.Option(help="Print the node that has this name.")] = None,
    count: Annotated[
        bool, typer.Option("--count", "-c", help="Print only the number of matches.")
    ] = False,
    count_by_text: Annotated[
        bool, typer.Option("--count-by-text", help="Print the number for each file or record.")
    ] = False,
    unique: Annotated[
        bool, typer.Option("--unique", help="A node matches once, in however many ways it fits.")
    ] = False,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A file, or - for standard output.")
    ] = STANDARD_STREAM,
    lines: Annotated[bool, typer.Option("--lines", help="Each line is a text.")] = False,
    sentences: Annotated[
        bool, typer.Option("--sentences", help="Each line or record is exactly one sentence.")
    ] = False,
    text_field: Annotated[str, typer.Option(help="The field that has a record's text.")] = "text",
    model: Annotated[str | None, typer.Option(help="A pipeline. Default: the packaged.")] = None,
) -> None:
    """Find the nodes that match a tree pattern. Text is parsed first."""
    from ..search.sources import Reader, find_sources

    compiled = TreePattern(pattern)
    if node is not None and node not in compiled.names:
        raise PropBankError(f"The pattern names no node {node}. Name one as in NP={node}.")
    files = find_sources(inputs)
    protect_inputs([output], [*files, *model_files(model)])
    reader = Reader(
        model=model, lines=lines or sentences, sentences=sentences, text_field=text_field
    )
    to_terminal = output == STANDARD_STREAM and sys.stdout.isatty()
    printer = Printer(match_format, colour=to_terminal)
    texts = (text for path in files for text in groupby(reader.read(path), itemgetter(0)))

    def report() -> Iterator[str]:
        total = 0
        for name, trees in texts:
            n_matches = 0
            for number, (_, tree) in enumerate(trees, 1):
                for match in compiled.match_tree(tree, unique=unique):
                    if shown := match[node] if node else match.node:
                        n_matches += 1
                        if not (count or count_by_text):
                            yield printer.line(name, number, tree, match, shown)
            total += n_matches
            if count_by_text:
                yield f"{printable(name)}\t{n_matches}"
        if count:
            yield str(total)

    with open_output(output) as file:
        for line in report():
            file.write(f"{line}\n".encode())
            if to_terminal:
                file.flush()
