import nltk
import pytest
from hypothesis import given
from strategies import any_words, seeded, sentences, trees

from spacy_propbank.annotation import Phrase, Tree
from spacy_propbank.errors import FileFormatError
from spacy_propbank.formats.brackets import format_tree, read_trees
from spacy_propbank.formats.report import Report

CLEAN = "(S (NP (NNS Dogs)) (VP (VBP bark)))"


def rewritten(path, **options):
    return [format_tree(s.tree, s.words, roles=True) for s in read_trees(path, **options)]


@pytest.mark.parametrize(
    "text",
    [
        f"(TOP {CLEAN})",
        f"(ROOT\n\t{CLEAN}\n)",
        f"*x* Notice (c) *x*\n\n( {CLEAN} )",
        f"( (S1 {CLEAN}))",
        "(S\n(NP\n(NNS\nDogs))\n(VP(VBP bark)))",
        "(S=2 (NP-SBJ-1 (NNS Dogs)) (VP|S (VBP bark) (S (NP (-NONE- *-1)))))",
    ],
)
def test_treebank_spellings_give_the_same_tree(write, text):
    assert rewritten(write(text)) == [CLEAN]


def test_roles_outlive_function_tags(write):
    path = write("(S (NP-SBJ-1-A0-R-A1 (NN a)) (MD-AM-MOD b) (PP-ADV-AM-TMP=2 (-LRB--A2 -LRB-)))")
    assert rewritten(path) == ["(S (NP-A0-R-A1 (NN a)) (MD-AM-MOD b) (PP-AM-TMP (-LRB--A2 -LRB-)))"]


def test_words_are_unescaped_and_spaced(write):
    (sentence,) = read_trees(write(r"(NP (`` ``) (CD 1\/2) ('' '') (-LRB- -LSB-) (NN x) (. .))"))
    assert sentence.text == '"1/2" [x.'


def test_dropped_tags_keep_positions(write):
    path = write("( (CODE <a>)) (S (NP (NN Hi)) (X (SU /)))")
    found = list(read_trees(path, drop_tags={"CODE", "SU"}))
    assert [sentence.words for sentence in found] == [(), ("Hi",)]
    assert found[1].tree == Tree(("NN",), (Phrase("S", 0, 1), Phrase("NP", 0, 1)))


def test_root_is_written_when_asked_for_or_needed():
    tree = Tree(("UH", "."), (Phrase("INTJ", 0, 1, ("A1",)),))
    assert format_tree(tree, ["Oh my", ":)"]) == "(TOP (INTJ (UH Oh_my)) (. :-RRB-))"
    assert format_tree(Tree(("UH",), ()), ["Oh"]) == "(UH Oh)"
    assert format_tree(Tree(("UH",), ()), ["Oh"], root=True) == "(TOP (UH Oh))"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{CLEAN}\n(S (NN a)\n{CLEAN}", "line 2: .*lacks a '\\)'"),
        (f"( (S (NN a))\n( {CLEAN}))", "line 1: .*lacks a '\\)'"),
        (f"{CLEAN}\n{CLEAN})", "line 2: .*closes nothing"),
        ("(S\n(NN a b))", "line 2: .*after the word 'a'.*starts at line 1"),
        ("(S (NN a) b)", "line 1: .*'b' has no tag"),
        ("\n(())", "line 2: .*holds no word"),
        ("Dogs bark", "line 1: 'Dogs' stands outside"),
    ],
)
def test_faults_name_their_line(write, text, message):
    with pytest.raises(FileFormatError, match=message):
        list(read_trees(write(text)))


def test_skipped_trees_keep_positions(write):
    report = Report(skip_broken=True)
    path = write(f"( (S (NN a b)\n  (NN c)))\n( (S (NN a))\n( {CLEAN}))\n( {CLEAN})")
    assert [len(each.words) for each in read_trees(path, report=report)] == [0, 0, 2, 2]
    assert [error.line for error in report.broken] == [1, 3, 4]


@seeded
@given(tree=trees(roles=True))
def test_any_tree_reads_back(write, tree):
    (sentence,) = read_trees(write(format_tree(tree, ["w"] * len(tree.tags), roles=True)))
    assert sentence.tree == tree


@seeded
@given(sentence=sentences(words=any_words) | sentences())
def test_any_words_are_one_leaf_each(write, sentence):
    text = format_tree(sentence.tree, sentence.words)
    assert len(nltk.Tree.fromstring(text).leaves()) == len(sentence.words)
    assert next(read_trees(write(text))).tree == sentence.tree
