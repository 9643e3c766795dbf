"""`spacy propbank paper`."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import needing_extra
from .app import command


@command("paper")
def paper(
    config: Annotated[Path, typer.Argument(exists=True, help="configs/paper.cfg")],
    corpus: Annotated[Path, typer.Argument(help="The folder that `prepare wsj` wrote to.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="Gets a folder for each run.")],
    steps: Annotated[int, typer.Option(min=1, help="Training steps a run.")] = 1200,
    seeds: Annotated[int, typer.Option(min=1, help="Runs a variant.")] = 1,
    ablations: Annotated[
        bool, typer.Option("--ablations", help="Also switch off each addition in turn.")
    ] = False,
) -> None:
    """Train the paper's model with and without roles, and print its Table 1."""
    from wasabi import table

    with needing_extra("Training"):
        from ..training.paper import ABLATIONS, HEADER, TABLE_1, table_rows

    variants = TABLE_1 | ABLATIONS if ablations else TABLE_1
    rows = list(table_rows(config, corpus, output, variants, seeds, steps))
    typer.echo(table(rows, header=HEADER, aligns=("l", "r", "r", "r", "r"), divider=True))
    typer.echo("Published: trained on WSJ 02-21, tested on 23. The five best CoNLL-2005 labellers,")
    typer.echo("merged into their parser's trees, have 83.3 to 84.1 in the PropBank column.")
