"""nltk.tgrep finds the same nodes, on the part of the language that it shares."""

import random

import nltk
import pytest
from nltk.tgrep import tgrep_compile

from spacy_propbank import TreePattern

RELATIONS = (
    "< > << >> <, >, <2 >2 <- >- <-2 >-2 <: >: <<, >>, <<- >>- <<: >>: . , .. ,, $ $. $, $.. $,,"
)
# tgrep has no parents for words, so a word is only ever asked for as a child.
LABELS = ("A", "B", "C", "A|B", "/^[BC]/", "/[A-Z]/")
TGREP = {"<<-": "<<'", ">>-": ">>'"}


def make_tree(rng, depth=0):
    """No two words are the same, since tgrep's >>, takes equal subtrees for one."""
    if depth == 4 or (depth and rng.random() < 0.3):
        return f"({rng.choice('ABC')} {rng.choice('xy')}{rng.getrandbits(32)})"
    children = " ".join(make_tree(rng, depth + 1) for _ in range(rng.randint(1, 3)))
    return f"({rng.choice('ABC')} {children})"


def make_node(rng, depth=0):
    label = rng.choice(LABELS)
    return [label, *make_relations(rng, depth)] if depth < 2 else [label]


def make_relations(rng, depth):
    def relation():
        sign = ["!"] * (rng.random() < 0.3)
        if rng.random() < 0.1:
            return [*sign, "<", rng.choice(["/^x/", "/^y/"])]
        below = ["(", *make_node(rng, depth + rng.randint(1, 2)), ")"]
        return [*sign, rng.choice(RELATIONS.split()), *below]

    joint = rng.choice([None, None, "&", "|"])
    return relation() if joint is None else ["[", *relation(), joint, *relation(), "]"]


def position(node):
    path = []
    while parent := node.parent:
        path.append(parent.children.index(node))
        node = parent
    return tuple(reversed(path))


@pytest.mark.filterwarnings("ignore:.*deprecated")  # tgrep calls pyparsing by its old names
@pytest.mark.parametrize("seed", range(4))
def test_generated_patterns_find_the_same_nodes(seed):
    rng = random.Random(seed)
    trees = [make_tree(rng) for _ in range(6)]
    n_found = 0
    for _ in range(50):
        tokens = make_node(rng)
        ours = TreePattern(" ".join(tokens))
        theirs = tgrep_compile(" ".join(TGREP.get(token, token) for token in tokens))
        for text in trees:
            tree = nltk.ParentedTree.fromstring(text)
            expected = [each.treeposition() for each in tree.subtrees() if theirs(each)]
            found = [position(match.node) for match in ours.findall(text, unique=True)]
            assert found == expected, (ours, text)
            n_found += len(found)
    assert n_found > 100
