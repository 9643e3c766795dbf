"""`spacy propbank prepare`."""

from pathlib import Path
from typing import Annotated

import typer

from ..annotation import Sentence
from ..errors import PropBankError
from ..formats.report import Report
from .app import command

_NAMES = "ewt, headlines, masc, frames, text, wsj"


@command("prepare")
def prepare(
    name: Annotated[str, typer.Argument(help=f"The data set: {_NAMES}.")],
    assets: Annotated[Path, typer.Argument(help="The folder that `fetch` filled.")],
    output: Annotated[Path, typer.Argument(help="The folder to write to.")],
    treebank: Annotated[str, typer.Option(help="For wsj: the LDC's Penn Treebank folder.")] = "",
    propbank: Annotated[str, typer.Option(help="For wsj: the LDC's PropBank I folder.")] = "",
) -> None:
    """Turn a fetched data set into training files, and count what is left out."""
    from ..corpora import ewt, examples, headlines, masc, wsj

    if name != "wsj" and (treebank or propbank):
        raise PropBankError("--treebank and --propbank are for wsj only.")
    match name:
        case "ewt":
            splits = ewt.read_splits(assets)
        case "headlines":
            splits = headlines.read_splits(assets)
        case "masc":
            splits = masc.read_splits(assets)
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
        _write(output / f"{name}-{split}.spacy", sentences, report)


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
    from ..formats.files import atomic_write

    for name, paragraphs in read_texts(assets).items():
        path, text = output / "text" / f"{name}.txt", "\n".join(paragraphs) + "\n"
        with atomic_write(path) as draft:
            draft.write_bytes(text.encode())
        typer.echo(f"{path}: {len(paragraphs):,} lines, {len(text.split()):,} words")
    held_out = held_out_files(assets)
    for name, original in held_out.items():
        with atomic_write(output / "heldout" / name) as draft:
            draft.write_bytes(original.read_bytes())
    typer.echo(f"{output / 'heldout'}: {len(held_out)} files")
