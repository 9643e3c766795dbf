"""A quotation beside its tag, that is a fragment or several clauses: "Not today," said the nurse.

(SINV " (FRAG Not today) , " (VP said) (NP the nurse) .)
"""

import re
from collections.abc import Iterator

from ...annotation.sentences import is_verb
from .editing import Node, phrase, word
from .parts import listed, person
from .speech import make_tag
from .stock import Stock

_INTERJECTIONS = "ah alas hush no oh okay please well why yes"
_CALLS = "sir madam mother father doctor child dear captain"
_MAX_PHRASE_WORDS, _MAX_CLAUSE_WORDS = 6, 12


def fragment(stock: Stock) -> Node:
    if stock.chance(0.3):
        return _quoted(stock, *_without_stop(stock.take(_fragments)))
    mark = stock.choice(",,!?")
    said = interjection(stock) if mark != "?" and stock.chance(0.3) else stock.take(_phrases)
    if said.category != "INTJ" and stock.chance(0.4):
        opening = [[interjection(stock), word(",/,")], [word("not/RB")], [word("and/CC")]]
        said = phrase("FRAG", *stock.choice(opening), said)
    elif stock.chance(0.3):
        called = stock.choice([f"{stock.any_of(_CALLS)}/NN", "my/PRP$ dear/NN"])
        said = phrase("FRAG", said, ",/,", phrase("NP", called))
    elif mark == "?" and stock.chance(0.4):
        asked = phrase("WHNP", stock.any_of("what/WP who/WP"))
        about = phrase("PP", "about/IN", person(stock, "him her"))
        why = phrase("WHADVP", f"{stock.any_of('why where when how')}/WRB")
        said = phrase("FRAG", *stock.choice([[asked], [why], [phrase("WHNP", "what/WP"), about]]))
    return _quoted(stock, said, mark)


def several_clauses(stock: Stock) -> Node:
    """Statements, orders and questions, run together as speech is."""
    parts = [_without_stop(stock.take(_short_clauses)) for _ in range(stock.choice([2, 2, 3]))]
    nodes = [node for node, _ in parts]
    conjunction, mark = stock.choice(["", "", "and", "but"]), stock.any_of(", , ; --")
    joined = listed(nodes, conjunction, mark, marks_last=True)
    if stock.chance(0.2):
        joined[:0] = [interjection(stock), word(",/,")]
    return _quoted(stock, phrase("S", *joined), parts[-1][1])


def one_clause(stock: Stock) -> Node:
    return _quoted(stock, *_without_stop(stock.take(_short_clauses)))


def interjection(stock: Stock) -> Node:
    return phrase("INTJ", f"{stock.any_of(_INTERJECTIONS)}/UH")


def _quoted(stock: Stock, said: Node, mark: str) -> Node:
    """The marks around the quotation are no part of the argument."""
    leads = stock.chance(0.15)
    tag = make_tag(stock, asks=mark == "?", leads=leads)
    tag.quote(said.capitalized())
    if leads:
        tag.nodes[-1].children += [word(stock.choice([",/,", ":/:"])), word('"/``'), said]
        return phrase("S", *tag.nodes, f"{mark.replace(',', '.')}/. \"/''")
    stop = ",/," if mark == "," else f"{mark}/."
    return phrase(tag.category, '"/``', said, f"{stop} \"/''", *tag.nodes, "./.")


def _without_stop(root: Node) -> tuple[Node, str]:
    """The sentence, and the mark that would end it before a tag."""
    mark = root.children.pop().word.replace(".", ",")
    return root, "?" if root.category in ("SQ", "SBARQ") else mark


def _ends_once(root: Node) -> bool:
    stops = [leaf for leaf in root.leaves if leaf.category == "."]
    return stops == root.children[-1:] and stops[0].word in (".", "?", "!")


def _fragments(root: Node) -> Iterator[Node]:
    is_fragment = root.category in ("FRAG", "NP", "ADJP", "INTJ", "PP")
    if is_fragment and len(root.leaves) <= _MAX_CLAUSE_WORDS and _ends_once(root):
        yield root


def _short_clauses(root: Node) -> Iterator[Node]:
    is_clause = root.category in ("S", "SQ", "SBARQ") and not root.shape.startswith("CC")
    if is_clause and len(root.leaves) <= _MAX_CLAUSE_WORDS and _ends_once(root):
        yield root


def _phrases(root: Node) -> Iterator[Node]:
    """Verbless complements and adjuncts, as might answer a question."""
    for parent in root.walk():
        for node in parent.children if parent.category == "VP" else ():
            if re.fullmatch("NP|PP|ADJP|ADVP", node.category) and len(node.children) > 1:
                tags = [leaf.category for leaf in node.leaves]
                if len(tags) <= _MAX_PHRASE_WORDS and not any(is_verb(t) or t == "," for t in tags):
                    yield node
