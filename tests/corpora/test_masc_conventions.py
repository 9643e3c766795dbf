from dataclasses import replace

import pytest

from spacy_propbank.annotation import Proposition, RoleSpan
from spacy_propbank.corpora.masc_conventions import conform
from spacy_propbank.formats.brackets import format_tree, read_trees
from spacy_propbank.formats.report import Report


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "document.mrg").write_text(text, "utf-8")
        return list(read_trees(tmp_path / "document.mrg"))

    return read


@pytest.mark.parametrize(
    ("masc", "ewt"),
    [
        (
            "(VP (TO to) (VP (VB go) (PP (TO to) (NP (NNP Rome)))))",
            "(VP (TO to) (VP (VB go) (PP (IN to) (NP (NNP Rome)))))",
        ),
        (
            "(NP (NP (NN tea)) (CODE -LRB-) (PRN (REF (NP (CD 3)))) (CODE -RRB-))",
            "(NP (NP (NN tea)) (-LRB- -LRB-) (NP (CD 3)) (-RRB- -RRB-))",
        ),
        (
            "(NP (CODE <bracket>) (NNP Al) (POS RSQUOs) (CODE <$$bracket>) (: ;) (. /))",
            "(NP (-LRB- -LSB-) (NNP Al) (POS 's) (-RRB- -RSB-) (, ;))",
        ),
    ],
)
def test_rewrites(read, masc, ewt):
    [sentence] = conform(read(masc), Report())
    assert format_tree(sentence.tree, sentence.words) == ewt


def test_quotes_alternate_across_sentences(read):
    document = read(
        '(S (NP (PRP I)) (VP (VBD said) (" ") (INTJ (UH No))) (. .))\n'
        '(S (VP (VB Go)) (, ,) (" ") (NP (NN in) (SYM $$) (NN out)))'
    )
    assert [each.text for each in conform(document, Report())] == ['I said "No.', 'Go," in/out']


def test_propositions_follow_their_words(read):
    [sentence] = read("(S (CODE <TURN>) (NP (PRP we)) (VP (VBP row)) (SU /))")
    sentence = replace(sentence, propositions=(Proposition(2, "row.01", (RoleSpan("A0", 0, 2),)),))
    [sentence] = conform([sentence], Report())
    assert sentence.words == ("we", "row")
    assert sentence.propositions == (Proposition(1, "row.01", (RoleSpan("A0", 0, 1),)),)


@pytest.mark.parametrize(
    ("tree", "cause"),
    [
        ("( (CODE <TURN>))", "markup"),
        ("( (FW P.S.))", "without a phrase"),
        ("(NP (PRO$ its) (NN end))", "EWT lacks"),
        ("(EQUA (NN x) (SYM =) (CD 2))", "EWT lacks"),
        ("(NP (NN caf?))", "damaged"),
        ("(S (NP (NN tea) (CODE -LRB-) (NN hot)) (CODE -RRB-))", "brackets"),
    ],
)
def test_faults_are_counted(read, tree, cause):
    report = Report()
    assert not list(conform(read(tree), report))
    [(reported, count)] = report.left_out.items()
    assert (cause in reported, count) == (True, 1)
