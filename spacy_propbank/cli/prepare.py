"""`spacy propbank prepare`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from ..annotation import Sentence
from ..corpora.sources import DATA_SETS
from ..errors import PropBankError
from ..formats.destination import open_output, protect_inputs
from ..formats.report import Report
from .app import command

_NAMES = "ewt, headlines, constructions, masc, craft, frames, text, wsj"


@command("prepare")
def prepare(
    name: Annotated[str, typer.Argument(help=f"The data set: {_NAMES}.")],
    assets: Annotated[Path, typer.Argument(help="The folder that `fetch` filled.")],
    output: Annotated[Path, typer.Argument(help="The folder to write to.")],
    treebank: Annotated[str, typer.Option(help="For wsj: the LDC's Penn Treebank folder.")] = "",
    propbank: Annotated[str, typer.Option(help="For wsj: the LDC's PropBank I folder.")] = "",
) -> None:
    """Turn a fetched data set into training files, and count what is left out."""
    from ..corpora import constructions, craft, ewt, examples, headlines, masc, wsj

    if name != "wsj" and (treebank or propbank):
        raise PropBankError("--treebank and --propbank are for wsj only.")
    patterns = ("text/*.txt", "heldout/**/*.txt") if name == "text" else (f"{name}-*.spacy",)
    replaced = (path for pattern in patterns for path in output.glob(pattern))
    protect_inputs(replaced, _source_files(assets, treebank, propbank))
    match name:
        case "ewt":
            splits = ewt.read_splits(assets)
        case "headlines":
            splits = headlines.read_splits(assets)
        case "constructions":
            splits = constructions.read_splits(assets)
        case "masc":
            splits = masc.read_splits(assets)
        case "craft":
            splits = craft.read_splits(assets)
        case "frames":
            splits = examples.read_splits(assets)
        case "wsj":
            folders = (Path(folder) if folder else None for folder in (treebank, propbank))
            splits = wsj.WallStreetJournal.find(assets, *folders).read_splits()
        case "text":
            _write_texts(assets, output)
            return
        case _:
            raise PropBankError(f"There is no data set {name}. Choose from {_NAMES}.")
    for split, sentences, report in splits:
        if name in ("ewt", "masc") and split.endswith("train"):
            sentences = list(map(constructions.restore_quotations, sentences))
        _write(output / f"{name}-{split}.spacy", sentences, report)


def _source_files(assets: Path, *others: str) -> Iterator[Path]:
    """No .spacy file is a source, so the output may lie among them."""
    fetched = {assets / source.folder for sources in DATA_SETS.values() for source in sources}
    for folder in (*fetched, *map(Path, filter(None, others))):
        yield from (path for path in folder.rglob("*") if path.suffix != ".spacy")


def _write(path: Path, sentences: list[Sentence], report: Report) -> None:
    from ..corpora.docbin import write_corpus

    n_sentences = write_corpus(path, sentences)
    n_words = sum(len(sentence.words) for sentence in sentences)
    n_propositions = sum(len(sentence.propositions) for sentence in sentences)
    typer.echo(
        f"{path}: {n_sentences:,} sentences, {n_words:,} words, {n_propositions:,} propositions"
    )
    for line in report.lines():
        typer.echo(f"  {line}")


def _write_texts(assets: Path, output: Path) -> None:
    from ..corpora.text import held_out_files, read_texts

    for name, paragraphs in read_texts(assets).items():
        path, text = output / "text" / f"{name}.txt", "\n".join(paragraphs) + "\n"
        with open_output(path) as file:
            file.write(text.encode())
        typer.echo(f"{path}: {len(paragraphs):,} lines, {len(text.split()):,} words")
    held_out = held_out_files(assets)
    for name, original in held_out.items():
        with open_output(output / "heldout" / name) as file:
            file.write(original.read_bytes())
    typer.echo(f"{output / 'heldout'}: {len(held_out)} files")
