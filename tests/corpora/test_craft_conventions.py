import pytest

from spacy_propbank.corpora.craft_conventions import conform
from spacy_propbank.formats.brackets import format_tree, read_trees
from spacy_propbank.formats.report import Report


def spelled(tree):
    """< and > stand for the words ( and )."""
    return tree.replace("<", "(-LRB- -LRB-)").replace(">", "(-RRB- -RRB-)")


def conformed(tree, tmp_path, report):
    (tmp_path / "a.tree").write_text(spelled(tree))
    sentences = conform(read_trees(tmp_path / "a.tree"), report)
    return [format_tree(sentence.tree, sentence.words) for sentence in sentences]


@pytest.mark.parametrize(
    ("craft", "ewt"),
    [
        ("(CAPTION (NP (NN a) (. .)))", "(NP (NN a) (. .))"),
        ("(NP (NN a) (HYPH /) (NN b) (: ;) (: :))", "(NP (NN a) (, /) (NN b) (, ;) (: :))"),
        (
            "(S (NP (NP (NN a)) < (NP (NN b))) > (VP (VBZ is)))",
            "(S (NP (NP (NN a)) (NP < (NN b) >)) (VP (VBZ is)))",
        ),
        ("(NP (NN a) (PRN < (NP (NN b) >)))", "(NP (NN a) (PRN < (NP (NN b)) >))"),
        ("(NP (NN a) < (NML (NN b) > (NN c)))", "(NP (NN a) (NML < (NN b) > (NN c)))"),
        (
            "(NP (NN a) (CIT < (NNP B) (CD 1) (: ;) (NNP C) >))",
            "(NP (NN a) (PRN < (NP (NNP B) (CD 1)) (, ;) (NP (NNP C)) >))",
        ),
        ("(NP (NN a) (CIT < (NP (NNP B)) >))", "(NP (NN a) (PRN < (NP (NNP B)) >))"),
        ("(CIT (NNP B) < (CD 1) >)", "(NP (NNP B) < (CD 1) >)"),
    ],
)
def test_rewriting(craft, ewt, tmp_path):
    assert conformed(craft, tmp_path, Report()) == [spelled(ewt)]


@pytest.mark.parametrize(
    ("tree", "cause"),
    [
        ("(HEADING (NN a))", "without a phrase"),
        ("(META (NN a) (NN b))", "EWT lacks"),
        ("(S (NP (NN a) < (NN b)) (VP (VB c) > (NN d)))", "different phrases"),
    ],
)
def test_what_is_beyond_repair_is_counted(tree, cause, tmp_path):
    report = Report()
    assert conformed(tree, tmp_path, report) == []
    assert cause in report.lines()[0]
