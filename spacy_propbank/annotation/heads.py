"""Head words, by a table in the manner of Collins (1999): a PP's head is its preposition."""

from collections.abc import Mapping, Sequence

from .trees import Node

Rule = Sequence[tuple[bool, set[str]]]
"""Groups of categories to try in turn, each with whether its rightmost child is taken."""

_NOUN = "NN|NNP|NNPS|NNS|NX|NML|JJR|ADD <NP $|ADJP|PRN CD JJ|JJS|RB|QP|PRP|DT"

# Failing all groups, the search for any child but punctuation goes the way of the first.
_TABLE = {
    "ADJP": "<JJ|JJR|JJS|VBN|VBG ADJP NN|NNS|QP|$ ADVP NP RB|RBR|RBS",
    "ADVP": ">RB|RBR|RBS ADVP JJ|JJR|JJS IN|TO|RP NP|NN|CD",
    "CONJP": ">CC RB IN",
    "FRAG": "<S|SQ|SBARQ|VP NP ADJP PP|SBAR|ADVP",
    "NAC": ">" + _NOUN,
    "NML": ">" + _NOUN,
    "NP": ">" + _NOUN,
    "NX": ">" + _NOUN,
    "PP": "<IN|TO VBG|VBN RP|FW|SYM PP",
    "PRT": ">RP",
    "QP": ">$ CD NN|NNS JJ|JJR|RB|DT",
    "RRC": "<VP NP ADJP ADVP PP",
    "S": "<VP S|SINV|SQ|SBARQ ADJP|UCP >NP PP|SBAR",
    "SBAR": "<WHNP|WHPP|WHADVP|WHADJP IN|DT S|SQ|SINV|SBAR|FRAG",
    "SBARQ": "<SQ S|SINV|SBARQ|FRAG",
    "SINV": "<VBZ|VBD|VBP|VB|MD VP S|SINV ADJP NP",
    "SQ": "<VBZ|VBD|VBP|VB|MD VP SQ",
    "VP": "<TO|MD|VB|VBD|VBG|VBN|VBP|VBZ VP ADJP|JJ NN|NNS|NP",
    "WHADJP": ">JJ ADJP WRB",
    "WHADVP": ">WRB WHADVP",
    "WHNP": ">NN|NNS|NNP|NNPS|NML <WHNP WDT|WP|WP$ WHADJP|WHPP",
    "WHPP": "<IN|TO",
}
_PUNCTUATION = frozenset({",", ":", ".", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP"})


def read_rules(table: Mapping[str, str]) -> dict[str, Rule]:
    """A group marked "<" takes its leftmost child, ">" its rightmost. Others follow the first."""
    return {
        category: [
            ((group[0] if group[0] in "<>" else rule[0]) == ">", set(group.lstrip("<>").split("|")))
            for group in rule.split()
        ]
        for category, rule in table.items()
    }


def apply_rule(rule: Rule, categories: Sequence[str]) -> int | None:
    """The position of the head among children of these categories, if the rule finds one."""
    for from_right, group in rule:
        if matches := [place for place, category in enumerate(categories) if category in group]:
            return matches[-from_right]
    return None


_RULES = read_rules(_TABLE)


def head_words(nodes: Sequence[Node]) -> list[int]:
    """The position of each node's head word, for the output of `Tree.nodes`."""
    heads = [node.start for node in nodes]
    for index in reversed(range(len(nodes))):
        if nodes[index].children:
            heads[index] = heads[_head_child(nodes[index], nodes)]
    return heads


def _head_child(node: Node, nodes: Sequence[Node]) -> int:
    rule = _RULES.get(node.category, [(False, set())])
    place = apply_rule(rule, [nodes[child].category for child in node.children])
    if place is not None:
        return node.children[place]
    words = [child for child in node.children if nodes[child].category not in _PUNCTUATION]
    return (words or node.children)[-rule[0][0]]
