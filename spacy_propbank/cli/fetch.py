"""`spacy propbank fetch`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from ..corpora.sources import DATA_SETS
from ..errors import PropBankError
from .app import command


@command("fetch")
def fetch_data(
    names: Annotated[list[str], typer.Argument(help=f"Data sets: {', '.join(DATA_SETS)}.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="Assets folder.")] = Path("assets"),
) -> None:
    """Download data sets, or copy them from the folder that PROPBANK_DATA names."""
    from ..corpora.fetch import LOCAL_VARIABLE, fetch

    for name in names:
        if name not in DATA_SETS:
            raise PropBankError(f"There is no data set {name}. Choose from {', '.join(DATA_SETS)}.")
    local = os.environ.get(LOCAL_VARIABLE)
    for source in dict.fromkeys(source for name in names for source in DATA_SETS[name]):
        is_new = fetch(source, output, local=Path(local).expanduser() if local else None)
        typer.echo(f"{output / source.folder}: {'fetched' if is_new else 'already there'}")
