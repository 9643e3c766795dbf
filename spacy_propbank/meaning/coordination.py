"""The conjuncts of a coordination, whether they are phrases or bare words."""

from .syntax import (
    CLAUSES,
    CONJUNCTIONS,
    NAMES,
    NOMINALS,
    NOUNS,
    PAUSES,
    PUNCTUATION,
    VERBS,
    Branch,
    Syntax,
)

_NOUN_LIKE = NOMINALS | NOUNS | {"PRP", "CD", "ADD", "FW", "QP", "POS"}
_ADJECTIVE_LIKE = frozenset({"ADJP", "JJ", "JJR", "JJS", "VBN", "VBG"})
_CONJUNCTS = {
    **dict.fromkeys(NOMINALS, _NOUN_LIKE | {"S", "SBAR"}),
    **dict.fromkeys(CLAUSES, CLAUSES | {"FRAG"}),
    "VP": VERBS | {"VP"},
    "ADJP": _ADJECTIVE_LIKE,
    "ADVP": frozenset({"ADVP", "RB", "RBR", "RBS", "IN", "RP"}),
    "PP": frozenset({"PP"}),
    "SBAR": frozenset({"SBAR"}),
}


def own_conjuncts(syntax: Syntax, node: Branch) -> list[Branch]:
    """The conjuncts that the node itself joins, or none. A run of bare words gets a new node."""
    if len(node.children) < 3 or not (coordinator(syntax, node) or node.category == "ADJP"):
        return []
    runs: list[list[Branch]] = [[]]
    for child in node.children:
        if child.category in PAUSES or _joins(syntax, child):
            if syntax.forms[child.start] == "&" and syntax.tags[child.start - 1] in NAMES:
                return []  # a firm
            runs.append([])
        elif child.category not in PUNCTUATION or child.category == "HYPH":
            runs[-1].append(child)
    kinds = _CONJUNCTS.get(node.category)
    found = []
    for run in filter(None, runs):
        alike = [child for child in run if kinds is None or child.category in kinds]
        if alike and all(child.children for child in alike):
            found.append(alike[0] if len(alike) == 1 else syntax.over(alike[0].start, run[-1].end))
        elif alike:
            found.append(syntax.over(run[0].start, run[-1].end))
        elif not found and run[-1].category in _ADJECTIVE_LIKE:
            return []  # "big and small dogs"
    return found if len(found) > 1 else []


def coordinator(syntax: Syntax, node: Branch) -> str:
    """The last conjunction among the node's children: "and", "nor", "as well as"."""
    for child in reversed(node.children):
        if _joins(syntax, child):
            return syntax.form(child)
    return ""


def _joins(syntax: Syntax, node: Branch) -> bool:
    return node.category in CONJUNCTIONS or (syntax.forms[node.start] == "/" and not node.children)
