import os
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_propbank.cli import app

FULL = "Ana NNP (S(NP*) - - (A0*)\nsang VBD (VP*)) 01 sing (V*)\n"


def table(gold, system, *options):
    result = CliRunner().invoke(app, ["score", str(gold), str(system), *options])
    if result.exit_code:
        return result.stderr
    return {name: cells for name, *cells in filter(None, map(str.split, result.stdout.split("\n")))}


@pytest.fixture
def score(tmp_path):
    def score(gold, system, *options):
        (tmp_path / "gold").write_text(gold, "utf-8")
        (tmp_path / "system").write_text(system, "utf-8")
        return table(tmp_path / "gold", tmp_path / "system", *options)

    return score


@pytest.mark.skipif("PROPBANK_REFERENCE_SCORES" not in os.environ, reason="no reference scores")
def test_counts_equal_those_of_evalb_and_srl_eval():
    folder = Path(os.environ["PROPBANK_REFERENCE_SCORES"])
    trees = table(folder / "gold.trees", folder / "system.trees")
    assert (trees["PTB"][:3], trees["PTB"][-1]) == (["6330", "7392", "7333"], "85.98")
    roles = table(folder / "gold.props", folder / "system.props")
    assert roles["Overall"][-1] == "83.00"
    expected = [line.split() for line in (folder / "roles.tsv").read_text().splitlines()]
    assert [[name, *cells[:3]] for name, cells in roles.items()][1:] == expected[1:]


def test_both_columns_when_labels_bear_roles(score):
    gold = "(S (NP-A0 (NN Ana)) (VP (VB sang)))\n(NP (NN Rain))"
    rows = score(gold, gold.replace("A0", "A1"))
    assert rows["PTB"] == ["4", "4", "4", "100.00", "100.00", "100.00"]
    assert rows["PropBank"] == ["3", "4", "4", "75.00", "75.00", "75.00"]
    assert "PropBank" not in score("(NP (NN Rain))", "(NP-A0 (NN Rain))")


def test_trees_may_differ_in_tokens(score):
    assert score("(NP (NN re) (NN do))", "(NP (NN redo))")["PTB"][-1] == "100.00"


def test_trees_over_different_words_are_not_scored(score):
    files = "(S (NN Ana) (VB sang))", "(S (NN Ana) (VB left))"
    assert "Sentence 1, 'Ana sang', has the word 'sang' in" in score(*files)
    assert score(*files, "--any-words")["PTB"][-1] == "100.00"


def test_a_word_may_be_spelled_otherwise_or_unknown(score):
    gold = "(S (`` ``) (NN Café) (VB is) (RB n't) (NN Ana))"
    system = "(S (`` \u201c) (NN cafe) (VB is) (RB n\u2019t) (NN <unk>))"
    assert score(gold, system)["PTB"][-1] == "100.00"


def test_full_columns_against_bare_props(score):
    bare = "- (A0*)\nsing (V*)\n"
    assert score(FULL, bare) == score(bare, FULL) == score(bare, bare)
    assert score(FULL, FULL).keys() == {"Trees", "PTB", "PropBank", "Roles", "Overall", "A0"}


def test_spurious_predicate_is_excess_unless_predicates_are_given(score):
    files = "- (A0*)\nsing (V*)", "ana (V*) (A0*)\nsing (A1*) (V*)"
    assert score(*files)["Overall"][:3] == ["1", "1", "0"]
    assert score(*files, "--coverage", "none")["Overall"][:3] == ["1", "0", "0"]


@pytest.mark.parametrize(
    ("gold", "system", "message"),
    [
        ("(NP (NN a))\n(NP (NN b))", "(NP (NN a))", "system ends after 1 sentences"),
        ("(NP (NN a))", "(NP (NN a) (NN b))", "Sentence 1, 'a', has 1 words"),
        ("(NP (NN a))", "go (V*)", "neither trees nor propositions in common"),
        ("(NP (NN a))", "\n(NP (NN a)", "system, line 2"),
        ("a.mrg 0 0 gold go.01 ----- 0:0-rel", "", "holds PropBank pointers"),
    ],
)
def test_files_that_do_not_fit(score, gold, system, message):
    assert message in score(gold, system)
