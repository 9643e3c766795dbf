"""`spacy propbank evaluate`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ..formats.destination import open_output, protect_inputs
from ..formats.files import STANDARD_STREAM
from ..pipeline.loading import model_files
from .app import command

_ROWS = {
    "tree": "Trees (Parseval)",
    "role_tree": "Trees with roles",
    "derivation": "Trees with the derivation's roles",
    "roles": "Roles, end to end",
    "verb_roles": "  of verbs",
    "nonverb_roles": "  of nouns and adjectives",
    "given_roles": "Roles, predicates given",
    "predicates": "Predicates",
    "rolesets": "Rolesets",
}


@command("evaluate")
def evaluate(
    corpus: Annotated[Path, typer.Argument(exists=True, help="A gold .spacy file.")],
    model: Annotated[str | None, typer.Option(help="A pipeline. Default: the packaged.")] = None,
    raw: Annotated[bool, typer.Option("--raw", help="Start from each sentence's text.")] = False,
    beam_width: Annotated[int | None, typer.Option(min=1)] = None,
    int8: Annotated[bool | None, typer.Option("--int8/--float32")] = None,
    device: Annotated[str | None, typer.Option(help="Such as cuda. A GPU needs torch.")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A JSON file.")] = None,
) -> None:
    """Score a model on a corpus, from the gold words and sentence bounds."""
    import srsly
    from wasabi import table

    from ..corpora.docbin import read_corpus
    from ..pipeline.loading import load_pipeline
    from ..training import evaluation

    if output is not None:
        protect_inputs([output], [corpus, *model_files(model)])
    nlp = load_pipeline(model, beam_width=beam_width, int8=int8, device=device)
    scores = evaluation.evaluate(nlp, list(read_corpus(corpus)), raw=raw)
    rows = [
        (title, *(_percent(scores.get(f"{key}_{part}")) for part in "prf"))
        for key, title in _ROWS.items()
        if scores.get(f"{key}_f") is not None
    ]
    rows.append(("Tags (accuracy)", "", "", _percent(scores["tree_tag_acc"])))
    rows += [
        (label, *(_percent(own[part]) for part in "prf"))
        for label, own in sorted((scores["roles_per_type"] or {}).items())
    ]
    typer.echo(
        table(
            rows, header=("", "P", "R", "F"), aligns=("l", "r", "r", "r"), divider=True, max_col=40
        ),
        err=output == STANDARD_STREAM,
    )
    if output is not None:
        with open_output(output) as file:
            file.write(srsly.json_dumps(scores, indent=2).encode())


def _percent(fraction: Any) -> str:
    return "" if fraction is None else f"{100 * fraction:.2f}"
