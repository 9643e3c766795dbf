import pytest
from hypothesis import given
from strategies import seeded, sentences, trees

from spacy_propbank.annotation import Phrase, Proposition, RoleSpan, Tree
from spacy_propbank.annotation.augment import augment_labels, role_tree, split_tags
from spacy_propbank.annotation.heads import head_words
from spacy_propbank.errors import PropBankError

# Nina may go on Friday
TREE = Tree(
    ("NNP", "MD", "VB", "IN", "NNP"),
    (
        Phrase("S", 0, 5),
        Phrase("NP", 0, 1),
        Phrase("VP", 1, 5),
        Phrase("VP", 2, 5),
        Phrase("PP", 3, 5),
        Phrase("NP", 4, 5),
    ),
)


@seeded
@given(tree=trees())
def test_children_tile_their_parent_and_one_holds_its_head(tree):
    nodes = tree.nodes()
    heads = head_words(nodes)
    assert [node.category for node in nodes if not node.children] == list(tree.tags)
    for index, node in enumerate(nodes):
        if children := [nodes[child] for child in node.children]:
            assert [c.start for c in children] + [node.end] == [node.start] + [
                c.end for c in children
            ]
            assert {child.parent for child in children} == {index}
            assert heads[index] in [heads[child] for child in node.children]


@pytest.mark.parametrize(
    "spans", [[(0, 2), (1, 3)], [(0, 4)], [(1, 1)], [(1, 2), (0, 3)], [(0, 1), (0, 2)], [(-1, 2)]]
)
def test_phrases_that_form_no_tree_are_refused(spans):
    with pytest.raises(PropBankError):
        Tree(("X",) * 3, tuple(Phrase("S", *span) for span in spans)).nodes()


def test_roles_go_to_phrases_or_tags_and_modifiers_to_head_words():
    spans = [("A0", 0, 1), ("AM-MOD", 1, 2), ("AM-TMP", 3, 5)]
    go = Proposition(2, "go.02", tuple(RoleSpan(*span) for span in spans))
    other = Proposition(4, "x.01", (RoleSpan("A1", 0, 1), RoleSpan("A2", 1, 3)))
    tree = augment_labels(TREE, [other, go])
    assert [p.roles for p in tree.phrases] == [(), ("A0", "A1"), (), (), ("AM-TMP",), ()]
    assert tree.tag_roles == ((), ("AM-MOD",), (), (), ())
    assert split_tags(tree).tag_roles == ((), (), (), ("AM-TMP",), ())


@seeded
@given(sentence=sentences())
def test_augmentation_and_back(sentence):
    assert split_tags(role_tree(sentence)).without_roles() == sentence.tree
