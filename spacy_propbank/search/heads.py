"""Heads as Tregex finds them: by the table of Collins (1999), with his rule for coordination.

`Constituent.head` goes by a table of our own, but patterns are written against this one.
"""

from ..annotation.heads import apply_rule, read_rules
from .labels import basic_category
from .trees import SearchTree

_NOUN = ">NN|NNP|NNPS|NNS|NX|POS|JJR <NP $|ADJP|PRN CD JJ|JJS|RB|QP"

# Failing all groups, the head is the child at the end that the first group starts from.
_RULES = read_rules(
    {
        "ADJP": "<NNS QP NN $ ADVP JJ VBN VBG ADJP JJR NP JJS DT FW RBR RBS SBAR RB",
        "ADVP": ">RB RBR RBS FW ADVP TO CD JJR JJ IN NP JJS NN",
        "CONJP": ">CC RB IN",
        "LST": ">LS :",
        "NAC": "<NN NNS NNP NNPS NP NAC EX $ CD QP PRP VBG JJ JJS JJR ADJP FW",
        "NML": _NOUN,  # newer than the table
        "NP": _NOUN,
        "PP": ">IN TO VBG VBN RP FW",
        "PRT": ">RP",
        "QP": "<$ IN NNS NN JJ RB DT CD NCD QP JJR JJS",
        "RRC": ">VP NP ADVP ADJP PP",
        "S": "<TO IN VP S SBAR ADJP UCP NP",
        "SBAR": "<WHNP WHPP WHADVP WHADJP IN DT S SQ SINV SBAR FRAG",
        "SBARQ": "<SQ S SINV SBARQ FRAG",
        "SINV": "<VBZ VBD VBP VB MD VP S SINV ADJP NP",
        "SQ": "<VBZ VBD VBP VB MD VP SQ",
        "VP": "<TO VBD VBN MD VBZ VB VBG VBP AUX AUXG VP ADJP NN NNS NP",
        "WHADJP": "<CC WRB JJ ADJP",
        "WHADVP": ">CC WRB",
        "WHNP": "<WDT WP WP$ WHADJP WHPP WHNP",
        "WHPP": ">IN TO FW",
        "XS": ">IN",
        **dict.fromkeys(("FRAG", "UCP", "X"), ">"),
    }
)
_PUNCTUATION = frozenset({",", ":", ".", "``", "''", "-LRB-", "-RRB-"})


def head_child(tree: SearchTree, node: int) -> int:
    """The child that heads a node, or -1 for a word."""
    if node not in tree.heads:
        tree.heads[node] = _find_head(tree, node)
    return tree.heads[node]


def _find_head(tree: SearchTree, node: int) -> int:
    children = tree.children[node]
    rule = _RULES.get(basic_category(tree.labels[node]))
    if len(children) < 2 or rule is None:
        return children[0] if children else -1
    categories = [basic_category(tree.labels[child]) for child in children]
    place = apply_rule(rule, categories)
    if place is None:
        return children[-rule[0][0]]
    follows_conjunction = place >= 2 and categories[place - 1] in ("CC", "CONJP")
    if follows_conjunction and categories[place - 2] not in _PUNCTUATION:
        place -= 2
    return children[place]
