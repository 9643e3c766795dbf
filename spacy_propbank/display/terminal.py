"""Sentences and their frames, for reading in a terminal."""

import re

import typer

from ..annotation import Sentence
from ..formats.brackets import format_tree
from .markup import printable, role_colour


def describe(sentence: Sentence) -> str:
    """The text, each frame with one argument a line, and the tree. With ANSI colours."""
    lines = [typer.style(printable(sentence.text), bold=True)]
    for proposition in sentence.propositions:
        lines.append(f"  {printable(proposition.roleset)}")
        for label, start, end, _ in proposition.spans():
            red, green, blue = bytes.fromhex(role_colour(label).removeprefix("#"))
            text = Sentence(sentence.words[start:end], sentence.spaces[start:end]).text
            lines.append(f"    {typer.style(f'{label:8}', (red, green, blue))} {printable(text)}")
    if sentence.tree is not None:
        tree = format_tree(sentence.tree, sentence.words)
        lines.append(f"  {typer.style(printable(tree), dim=True)}")
    return "\n".join(lines) + "\n\n"


def without_colour(output: bytes) -> bytes:
    return re.sub(rb"\x1b\[[\d;]*m", b"", output)
