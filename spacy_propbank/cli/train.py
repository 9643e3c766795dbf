"""`spacy propbank train` and `pack`."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from ..errors import PropBankError, needing_extra
from ..formats.destination import open_output, protect_inputs
from ..pipeline.loading import model_files
from .app import command


@command("train", context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def train(
    context: typer.Context,
    config: Annotated[Path, typer.Argument(exists=True, help="A spaCy training config.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="Gets the folder model-best.")],
    code: Annotated[Path | None, typer.Option("--code", "-c", help="Registers functions.")] = None,
    gpu_id: Annotated[int, typer.Option("--gpu-id", "-g", help="A GPU, or -1 for none.")] = -1,
) -> None:
    """Train as `spacy train` does, with its overrides, but so that a killed run can go on."""
    from spacy.cli._util import import_code, parse_config_overrides, show_validation_error
    from spacy.util import load_config

    with needing_extra("Training"):
        from ..training import loop

    if strays := [each for each in context.args if re.fullmatch(r"--[^.=]*(=.*)?", each)]:
        raise PropBankError(f"There is no option {strays[0]}. An override looks like --paths.dev.")
    device = None if gpu_id < 0 else f"{'mps' if sys.platform == 'darwin' else 'cuda'}:{gpu_id}"
    import_code(code)
    with show_validation_error(config):
        settings = load_config(config, overrides=parse_config_overrides(context.args))
        typer.echo(f"Saved the best model to {loop.train(settings, output, device)}")


@command("pack")
def pack(
    model: Annotated[str, typer.Argument(help="A trained pipeline.")],
    output: Annotated[Path, typer.Argument(help="The .safetensors file to write.")],
) -> None:
    """Write a pipeline's network in small integers, the form of the packaged weights."""
    from ..pipeline.component import find_parser
    from ..pipeline.loading import load_pipeline

    protect_inputs([output], model_files(model))
    frozen = find_parser(load_pipeline(model)).shim.frozen
    data = frozen.packed().to_bytes()
    with open_output(output) as file:
        file.write(data)
    typer.echo(f"{output}: {len(data) / 1e6:.1f} MB", err=True)
