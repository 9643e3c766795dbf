"""`spacy propbank score`: Parseval and CoNLL-2005 scores for any system's files."""

from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import Annotated

import typer

from ..annotation import Coverage, Sentence
from ..errors import PropBankError
from ..formats.detect import CoverageName, Format, detect_format, read_file
from ..formats.pairing import have_same_text, pair_sentences
from ..formats.report import Report
from ..scoring import Counts, Scores
from .app import command


@command("score")
def score(
    gold: Annotated[Path, typer.Argument(help="Bracketed trees or CoNLL columns.")],
    system: Annotated[Path, typer.Argument(help="The same sentences, as a system annotated them.")],
    coverage: Annotated[
        CoverageName,
        typer.Option(
            help="At which words the arguments of a predicate that the gold lacks count as "
            "excess. srl-eval's choice is none."
        ),
    ] = CoverageName.ALL,
    any_words: Annotated[
        bool, typer.Option("--any-words", help="Match words by position, even if they differ.")
    ] = False,
) -> None:
    """Score trees as EVALB does, with and without roles, and propositions as srl-eval does."""
    formats = detect_format(gold), detect_format(system)
    expected = list(read_file(gold, formats[0], coverage.level, Report()))
    found = list(read_file(system, formats[1], Coverage.ALL, Report()))
    scores = Scores(trees_bear_roles=any(map(_bears_roles, expected)))
    pairs = pair_sentences(expected, found, (gold, system), by_text=True, any_words=any_words)
    for one, other in pairs:
        if not have_same_text(one, other):  # masked or spelled otherwise: go by position
            other = replace(other, words=one.words)
        scores.add([_with_offsets(one)], [_with_offsets(other)])

    tables = []
    if scores.tree.gold and any(sentence.tree for sentence in found):
        rows = {"PTB": scores.tree} | (
            {"PropBank": scores.role_tree} if scores.role_tree.gold else {}
        )
        tables.append(_table("Trees", rows, ("matched", "gold", "system")))
    if scores.predicates.gold and Format.TREES not in formats:
        rows = {"Overall": scores.roles, **dict(sorted(scores.roles_per_type.items()))}
        tables.append(_table("Roles", rows, ("matched", "excess", "missed")))
    if not tables:
        raise PropBankError(f"{gold} and {system} have neither trees nor propositions in common.")
    typer.echo("\n\n".join(tables))


def _bears_roles(sentence: Sentence) -> bool:
    return sentence.tree is not None and sentence.tree != sentence.tree.without_roles()


def _with_offsets(sentence: Sentence) -> tuple[Sentence, list[int]]:
    return sentence, list(accumulate(map(len, sentence.words), initial=0))[:-1]


def _table(title: str, rows: dict[str, Counts], columns: tuple[str, ...]) -> str:
    lines = [[title, *columns, "P", "R", "F"]]
    for name, counts in rows.items():
        percentages = (f"{100 * value:.2f}" for value in counts.to_dict().values())
        lines.append([name, *(str(getattr(counts, column)) for column in columns), *percentages])
    width = max(len(line[0]) for line in lines)
    return "\n".join(
        name.ljust(width) + "".join(cell.rjust(9) for cell in cells) for name, *cells in lines
    )
