"""`spacy propbank parse`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ..batch.inputs import TEXT_FIELD, find_inputs, read_passages
from ..batch.outputs import OutputFormat, Writer
from ..display.terminal import without_colour
from ..errors import PropBankError
from ..formats.destination import open_output, protect_inputs
from ..formats.files import STANDARD_STREAM, is_compressed
from ..pipeline.loading import model_files
from .app import command


@command("parse")
def parse(
    inputs: Annotated[
        list[Path],
        typer.Argument(help="Text, JSON, CSV or TSV files, folders, or - for standard input."),
    ],
    output_format: Annotated[
        OutputFormat | None,
        typer.Option(
            "--format",
            "-f",
            help="By default, readable on a terminal, told from the output's suffix, or jsonl.",
        ),
    ] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A file, or - for standard output.")
    ] = STANDARD_STREAM,
    lines: Annotated[bool, typer.Option("--lines", help="Each line is a text.")] = False,
    sentences: Annotated[
        bool, typer.Option("--sentences", help="Each line, row or record is exactly one sentence.")
    ] = False,
    text_field: Annotated[str, typer.Option(help="The field or column to parse.")] = TEXT_FIELD,
    model: Annotated[str | None, typer.Option(help="A pipeline. Default: the packaged.")] = None,
    n_process: Annotated[int, typer.Option(min=1, help="How many processes parse.")] = 1,
    beam_width: Annotated[int | None, typer.Option(min=1, help="1 is greedy search.")] = None,
    verbs_only: Annotated[
        bool, typer.Option("--verbs-only", help="No frames for nouns and adjectives.")
    ] = False,
    device: Annotated[str | None, typer.Option(help="Such as cuda. A GPU needs torch.")] = None,
) -> None:
    """Find the trees and semantic roles of any amount of text."""
    from tqdm import tqdm

    from ..batch.jobs import Job, run

    to_terminal = output == STANDARD_STREAM and sys.stdout.isatty()
    default = OutputFormat.READABLE if to_terminal else None
    writer = Writer.for_file(output, output_format or default)
    if to_terminal and writer.format is OutputFormat.DOCBIN:
        raise PropBankError("A DocBin is binary. Name a file for it with --output.")
    job = Job(
        writer=writer,
        model=model,
        settings={"beam_width": beam_width, "verbs_only": verbs_only or None, "device": device},
        sentences=sentences,
    )
    files = find_inputs(inputs, text_field)
    protect_inputs([output], [*files, *model_files(model)])
    passages = (
        passage
        for path in files
        for passage in read_passages(path, lines=lines or sentences, text_field=text_field)
    )
    is_size_known = all(path.is_file() and not is_compressed(path) for path in files)
    total = sum(path.stat().st_size for path in files) if is_size_known else None
    is_hidden = to_terminal or not sys.stderr.isatty()  # output on the terminal is its own progress
    with (
        open_output(output) as file,
        tqdm(total=total, unit="B", unit_scale=True, leave=False, disable=is_hidden) as progress,
    ):
        batches = run(job, passages, n_process, on_progress=progress.update)
        if writer.format is OutputFormat.READABLE and not to_terminal:
            batches = map(without_colour, batches)
        for part in writer.join(batches):
            file.write(part)
            file.flush()
