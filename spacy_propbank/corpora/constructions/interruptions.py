"""A speech tag inside its quotation: "The road, she said, will stay shut."

(S (NP The road) (PRN , (S (NP she) (VP said)) ,) (VP will stay shut) .)
"""

import re
from collections.abc import Iterator

from .editing import Node, phrase, word
from .parts import clauses
from .quotations import interjection
from .speech import make_tag
from .stock import Stock


def interrupted(stock: Stock) -> Node:
    is_direct = stock.chance(0.55)
    root, parent, place = stock.take(stock.choice([_after_subject, _after_subject, _at_a_comma]))
    if is_direct and stock.chance(0.25):
        opening = interjection(stock)
        opening.give("AM-DIS", *(clause.verb for clause in clauses(root)))
        root.children.insert(0, opening)
        parent, place = root, 1
    elif not is_direct and stock.chance(0.15):
        root, parent, place = stock.take(_after_auxiliary)
    if parent.children[place].category == ",":
        del parent.children[place]
    tag = make_tag(stock, is_direct=is_direct)
    tag.quote(*root.children[:-1])
    clause = phrase(tag.category, *tag.nodes)
    if is_direct:  # the treebank then leaves the commas outside
        inserted = [word(",/,"), word("\"/''"), phrase("PRN", clause), word(",/,"), word('"/``')]
        root.children.insert(0, word('"/``'))
        root.children.append(word("\"/''"))
        place += parent is root
    else:
        inserted = [phrase("PRN", ",/,", clause, ",/,")]
    parent.children[place:place] = inserted
    return root


def _after_subject(root: Node) -> Iterator[tuple[Node, Node, int]]:
    for clause in clauses(root):
        around = clause.subject.leaves[-1], clause.chain[0].children[0]
        if clause.subject.shape != "PRP" and all(leaf.word.isalnum() for leaf in around):
            yield root, root, root.children.index(clause.subject) + 1


def _at_a_comma(root: Node) -> Iterator[tuple[Node, Node, int]]:
    """After a fronted phrase, or between clauses."""
    has_comma = re.fullmatch(r"(PP|SBAR|ADVP|S) , (NP .*VP|(CC )?S) \.", root.shape)
    if root.category == "S" and has_comma:
        yield root, root, 1


def _after_auxiliary(root: Node) -> Iterator[tuple[Node, Node, int]]:
    for clause in clauses(root):
        top = clause.chain[0]
        if re.fullmatch(r"(MD|VB.) VP", top.shape) and top.children[0].word.isalpha():
            yield root, top, 1
