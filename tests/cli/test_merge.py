from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_propbank.cli import app

MERGED = "(TOP (S (NP-A0 (NNP Ana)) (VP (MD-AM-MOD may) (VB sing) (RB very) (RB well))))\n"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("trees").write_text(MERGED.replace("-A0", "-SBJ").replace("-AM-MOD", ""))
    Path("props").write_text("- (A0*)\n- (AM-MOD*)\nsing (V*)\n- (AM-MNR*\n- *)\n")


def run(command):
    return CliRunner().invoke(app, command.split())


def test_roles_join_the_labels_and_the_rest_is_counted():
    result = run("merge trees props")
    assert result.stdout == MERGED
    assert result.stderr == "Left out 1 arguments that are no constituent\n"


def test_merged_trees_score_on_the_propbank_column():
    Path("gold").write_text(MERGED.replace("A0", "A1"))
    assert run("merge trees props -o merged").exit_code == 0
    assert run("score gold merged").stdout.split()[-7:-3] == ["PropBank", "2", "3", "3"]


def test_files_that_do_not_fit_leave_no_output():
    assert "Give the trees first" in run("merge props trees -o merged").stderr
    Path("props").write_text("sing (V*)\n")
    assert "has 5 words in trees but 1 in props" in run("merge trees props -o merged").stderr
    Path("props").write_text("Bo - (A0*)\nmay - *\nsing sing (V*)\nvery - *\nwell - *\n")
    assert "the word 'Ana' in trees but 'Bo' in props" in run("merge trees props -o merged").stderr
    assert not Path("merged").exists()
