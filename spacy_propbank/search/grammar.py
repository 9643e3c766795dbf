"""Tregex's syntax, and what to say where a pattern departs from it."""

import re
from functools import cache

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from .errors import PatternError
from .relations import PATHS, PLAIN

_SYMBOLS = "|".join(map(re.escape, sorted(PLAIN, key=len, reverse=True)))
_RESERVED = r"\s()\/@!#%&=?\[\]><~.,$:{};"
# Beyond Tregex, where ".01" is an error, a label may end as a roleset does.
_PIECE = rf"[^{_RESERVED}]|(?<=[a-z])\.(?:\d+|LV|XX)\b"

_GRAMMAR = rf"""
start: node ("|" node)*

node: target [or_]
?target: "(" node ")" | description
description: [NOT] [BASIC] (labelled | link | reference) ["=" LABEL]
labelled: label ("#" NUMBER "%" LABEL)*
?label: LABEL | REGEX | ANY | TOP_NODE
link: "~" LABEL
reference: "=" LABEL

?or_: and_ (_OR and_)*
?and_: modified ("&"? modified)*
?modified: group | NOT modified -> not_ | MAYBE group -> maybe
?group: "[" or_ "]" | "(" or_ ")" | relation | path | children
relation: RELATION [NUMBER] target
path: PATH ("(" step ")" | "[" step "]" | bare_step) target
step: [NOT] [BASIC] label
bare_step: [NOT] [BASIC] REGEX -> step
children: _CHILDREN "{{" (target (";" target)*)? "}}"

// Between relations, and not between whole patterns.
_OR.2: /\|(?=[\s!?(\[]*([<>$.,:]|==))/
_CHILDREN.4: "<..."
PATH.3: /{"|".join(map(re.escape, PATHS))}/
RELATION.2: /{_SYMBOLS}/
NUMBER.2: /[0-9]{{1,9}}|-[0-9]{{1,9}}(?![^{_RESERVED}])/
LABEL: /[^0-9|_{_RESERVED}]({_PIECE})*/
REGEX: /\/(\\.|[^\\\/\n])*\//
ANY: "__"
TOP_NODE: "_ROOT_"
NOT: "!"
BASIC: "@"
MAYBE: "?"
%ignore /\s+/
"""

_EXPECTED = {
    "LABEL": "a name",
    "REGEX": "a /regular expression/",
    "RELATION": "a relation",
    "RPAR": "')'",
    "RSQB": "']'",
    "LBRACE": "'{'",
    "SEMICOLON": "';'",
    "RBRACE": "'}'",
    "PERCENT": "'%'",
    "$END": "the end",
}


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr")


def parse(pattern: str) -> Tree[Token]:
    parser = _parser().parse_interactive(pattern)
    try:
        return parser.resume_parse()
    except (UnexpectedCharacters, UnexpectedToken) as error:
        is_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        position = len(pattern.rstrip()) if is_end else error.pos_in_stream or 0
        cause = _explain(pattern[position:], parser.accepts())
        raise PatternError(pattern, position, cause) from None


def _explain(rest: str, accepted: set[str]) -> str:
    if rest.startswith("/") and "REGEX" in accepted:
        return "This regular expression lacks its closing '/'."
    *others, last = [text for name, text in _EXPECTED.items() if name in accepted] or ["a number"]
    expected = f"Expected {', '.join(others)} or {last}" if others else f"Expected {last}"
    found = f"not {rest.split()[0][:20]!r}" if rest.strip() else "but the pattern ends"
    if "ANY" in accepted:
        advice = "A label with punctuation, or a digit first, is written as in /^PRP\\$$/ or /^1$/."
        return f"Expected a node, {found}. {advice}"
    return f"{expected}, {found}."
