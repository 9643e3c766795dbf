"""`spacy propbank train` and `pack`."""

from pathlib import Path
from typing import Annotated

import typer

from .app import command


@command("train", context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def train(
    context: typer.Context,
    config: Annotated[Path, typer.Argument(exists=True, help="A spaCy training config.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="Gets the folder model-best.")],
    code: Annotated[Path | None, typer.Option("--code", "-c", help="Registers functions.")] = None,
) -> None:
    """Train as `spacy train` does, with its overrides, but so that a killed run can go on."""
    from spacy.cli._util import import_code, parse_config_overrides, show_validation_error
    from spacy.util import load_config

    from ..training import loop

    import_code(code)
    with show_validation_error(config):
        settings = load_config(config, overrides=parse_config_overrides(context.args))
        typer.echo(f"Saved the best model to {loop.train(settings, output)}")


@command("pack")
def pack(
    model: Annotated[str, typer.Argument(help="A trained pipeline.")],
    output: Annotated[Path, typer.Argument(help="The .safetensors file to write.")],
) -> None:
    """Write a pipeline's network in small integers, the form of the packaged weights."""
    from ..formats.files import atomic_write
    from ..network.weights import network_to_bytes
    from ..pipeline.component import find_parser
    from ..pipeline.loading import load_pipeline

    network = find_parser(load_pipeline(model, device="cpu")).shim.network
    with atomic_write(output) as draft:
        draft.write_bytes(network_to_bytes(network, packed=True))
    typer.echo(f"{output}: {output.stat().st_size / 1e6:.1f} MB")
