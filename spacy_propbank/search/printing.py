"""A match as one line of the command's output."""

import json
from enum import StrEnum
from typing import Any, NamedTuple

import typer

from ..display.markup import printable
from .matches import TreeMatch, TreeNode
from .trees import SearchTree

N_CONTEXT_WORDS = 10


class MatchFormat(StrEnum):
    CONTEXT = "context"
    TEXT = "text"
    TREES = "trees"
    PROPBANK = "propbank"
    JSONL = "jsonl"


class Printer(NamedTuple):
    format: MatchFormat
    colour: bool

    def line(
        self, name: str, number: int, tree: SearchTree, match: TreeMatch, node: TreeNode
    ) -> str:
        """Shows one node of a match in the `number`th tree of the text `name`."""
        if self.format is MatchFormat.CONTEXT:
            return f"{printable(name)}:{number}\t{_in_context(tree, node, self.colour)}"
        if self.format is MatchFormat.TEXT:
            return printable(node.text)
        if self.format is MatchFormat.JSONL:
            names = {key: each and _describe(each) for key, each in match.names.items()}
            own = {"id": name, "sentence": number, **_describe(node)}
            return json.dumps(own | {"names": names, "variables": match.variables})
        return printable(node.to_string(roles=self.format is MatchFormat.PROPBANK))


def _in_context(tree: SearchTree, node: TreeNode, colour: bool) -> str:
    """The node's words in brackets, among those around them."""
    start, end = node.bounds
    first, last = max(start - N_CONTEXT_WORDS, 0), min(end + N_CONTEXT_WORDS, len(tree.leaves))
    text, closing = printable(tree.text(first, last)), len(tree.text(first, end))
    opening = closing - len(node.text)
    marked = f"[{text[opening:closing]}]"
    if colour:
        marked = typer.style(marked, "red", bold=True)
    before, after = "... " * (first > 0), " ..." * (last < len(tree.leaves))
    return f"{before}{text[:opening]}{marked}{text[closing:]}{after}"


def _describe(node: TreeNode) -> dict[str, Any]:
    return {
        "text": node.text,
        "words": node.bounds,
        "label": node.label,
        "roles": node.roles,
        "roleset": node.roleset,
        "tree": node.to_string(),
    }
