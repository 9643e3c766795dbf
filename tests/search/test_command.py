import json
import shlex
from pathlib import Path

import pytest
from tiny import ROOT
from typer.testing import CliRunner

from spacy_propbank.batch import cutting, worker
from spacy_propbank.cli import app

TEXT = "\n Nina gave the <b> piano(s) to\nAna :)  today.\n\nCafés sold it. Ana sang.\n"
TREEBANK = """*x* A notice
( (S (NP-SBJ-1 (NNS Dogs))
     (VP (VBP like) (S (NP-SBJ (-NONE- *-1)) (VP (VBG barking))))) )
(TOP (NP (NNS Cats)))
(S (NP (NNS Birds)) (VP (VBP sing)))
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch, nlp):
    monkeypatch.setattr(worker, "load_pipeline", lambda *_, **__: nlp)
    monkeypatch.setattr(nlp, "max_length", nlp.max_length)  # which a worker changes
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text(TEXT, encoding="utf-8")
    Path("a.mrg").write_text(TREEBANK, encoding="utf-8-sig", newline="\r\n")


def run(command, given=None, status=0):
    result = CliRunner().invoke(app, shlex.split(command), input=given)
    assert result.exit_code == status, result.output
    return result.output


def test_a_treebank_is_searched_as_written_and_under_a_root():
    assert run("search '@NP|VP > (S > ROOT)' a.mrg").splitlines() == [
        "a.mrg:1\t[Dogs] like *-1 barking",
        "a.mrg:1\tDogs [like *-1 barking]",
        "a.mrg:3\t[Birds] sing",
        "a.mrg:3\tBirds [sing]",
    ]
    assert run("search NP-SBJ a.mrg -f trees") == "(NP-SBJ (-NONE- *-1))\n"
    assert run("search ROOT - --count", TREEBANK) == "3\n"


def test_counts_and_named_nodes():
    assert run("search 'S < __' a.mrg -c") == "6\n"
    assert run("search 'S < __' a.mrg a.mrg --unique --count-by-text") == "a.mrg\t3\n" * 2
    assert run("search '@NP ?< NNS=noun' a.mrg --node noun -f text") == "Dogs\nCats\nBirds\n"
    record = json.loads(run("search 'TOP <<< Cats=word' a.mrg -f jsonl"))
    assert (record["sentence"], record["names"]["word"]["words"]) == (2, [0, 1])


def test_context_is_cut_short():
    words = " ".join(f"(W w{number})" for number in range(30))
    found = run("search w15 -", f"(S {words})")
    assert found.startswith("-:1\t... w5 ") and found.endswith(" w25 ...\n")


@pytest.mark.parametrize("name", ["out.jsonl", "out.spacy"])
def test_parsed_output_gives_what_its_text_gives(name, monkeypatch):
    monkeypatch.setattr(cutting, "MAX_PASSAGE_LENGTH", 60)
    expected = run("search __ a.txt -f jsonl")
    assert '"roleset": "sell.01"' in expected and '"roles": ["A0"]' in expected
    run(f"parse a.txt -o {name}")
    monkeypatch.setattr(worker, "load_pipeline", None)
    assert run(f"search __ {name} -f jsonl") == expected
    assert run(f"search 'NP-A1 $ sell.01' {name}") == "a.txt:2\tCafés sold [it].\n"


def test_records_are_parsed_unless_they_have_trees():
    record = json.dumps({"id": 7, "text": "Ana sang.", "sentences": ["Ana sang."]})
    assert run("search NP-A0 - -f propbank", record) == "(NP-A0 (NNP Ana))\n"
    assert run("search ROOT - -c", "(a) Ana sang (twice).") == "1\n"


def test_folders_and_columns(sample):
    assert run("search ROOT . --count-by-text") == "a.mrg\t3\na.txt\t3\n"
    assert run(f"search ROOT '{ROOT}/assets/sample/train.conll' -c") == f"{len(sample)}\n"


@pytest.mark.parametrize(
    ("command", "given", "cause"),
    [
        ("'NP <' a.mrg", None, "Column 5 of the pattern"),
        ("NP a.mrg --node x", None, "names no node x"),
        ("NP b.mrg", None, "no file or folder b.mrg"),
        ("NP a.mrg -o a.mrg", None, "both an input and the output"),
        ("NP -", "(S (NP a))\n(S (NP b)\n", "line 2: The tree that starts here lacks"),
        ("NP -", '{"text": "a", "sentences": [{"tree": "(X b c)", "frames": []}]}', "do not fit"),
    ],
)
def test_bad_input_gets_one_message(command, given, cause):
    assert cause in run(f"search {command}", given, status=1)
