import gzip
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_propbank.annotation import Coverage, Proposition, RoleSpan
from spacy_propbank.cli import app
from spacy_propbank.corpora.docbin import read_corpus

FILES = {
    "a.mrg": "( (S (NP-SBJ (NNP Ana)) (VP (VBD sang))))",
    "a.prop": "a.parse 0 1 gold sing sing.01 ----- 0:1-ARG0 1:0-rel",
    "a.props": "- (A0*)\nsing (V*)",
    "a.txt": "Ana NNP (S(NP*) - - (A0*)\nsang VBD (VP*)) 01 sing (V*)",
    "a.gold_conll": "a 0 0 Ana NNP (S(NP*) - - (ARG0*)\na 0 1 sang VBD (VP*)) sing sing.01 (V*)",
    "other.txt": "(NP (NN Rain) (SU /))\n(NP (NN a b))",
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)


def convert(arguments):
    return CliRunner().invoke(app, ["convert", *arguments.split(), "-o", "out.spacy"])


@pytest.mark.parametrize(
    ("arguments", "roleset", "coverage"),
    [
        ("a.prop --trees a.mrg", "sing.01", Coverage.VERBS),
        (". --format pointers --trees . --coverage all", "sing.01", Coverage.ALL),
        ("a.props --trees a.mrg", "sing.XX", Coverage.VERBS),
        ("a.txt", "sing.01", Coverage.VERBS),
        ("a.gold_conll", "sing.01", Coverage.ALL),
        ("a.gold_conll --coverage verbs", "sing.01", Coverage.VERBS),
        ("a.mrg", None, Coverage.NONE),
    ],
)
def test_every_format_gives_the_same_sentence(arguments, roleset, coverage):
    assert "1 sentences" in convert(arguments).stdout
    (sentence,) = read_corpus("out.spacy")
    assert (sentence.text, sentence.coverage) == ("Ana sang", coverage)
    assert [phrase.category for phrase in sentence.tree.phrases] == ["S", "NP", "VP"]
    expected = (Proposition(1, roleset, (RoleSpan("A0", 0, 1),)),) if roleset else ()
    assert sentence.propositions == expected


def test_a_folder_gives_conll_files_compressed_or_not_and_nothing_hidden():
    Path("corpus/.ipynb_checkpoints").mkdir(parents=True)
    for name in "a.conll", ".ipynb_checkpoints/a-checkpoint.conll":
        Path("corpus", name).write_text(FILES["a.txt"])
    Path("corpus/b.conll.gz").write_bytes(gzip.compress(FILES["a.txt"].encode()))
    Path("corpus/._a.mrg").write_bytes(b"\0\5\26\7")
    assert "2 sentences" in convert("corpus").stdout


def test_skipping_and_dropping():
    assert "Skipped other.txt, line 2" in convert("other.txt --skip-broken --drop-tag SU").stdout
    assert [sentence.words for sentence in read_corpus("out.spacy")] == [("Rain",)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("other.txt", "other.txt, line 2"),
        ("missing.mrg", "missing.mrg"),
        (".", "mixes formats"),
        ("a.prop", "Give --trees"),
        ("a.props", "has no words"),
        ("a.prop --trees other.txt --skip-broken", "No pointer names"),
        ("a.mrg --coverage all", "the input is trees"),
        ("a.mrg --drop-tag NNP --drop-tag VBD", "no sentences"),
    ],
)
def test_failure_names_its_cause_and_keeps_the_old_output(arguments, message):
    Path("out.spacy").write_text("old")
    result = convert(arguments)
    assert result.exit_code == 1
    assert message in result.stderr
    assert Path("out.spacy").read_text() == "old"


def test_a_kill_while_writing_leaves_the_last_output_whole(tmp_path):
    code = """
import os, signal, sys
from spacy.tokens import DocBin
from spacy_propbank.cli import app
def die(self):
    os.kill(os.getpid(), signal.SIGKILL)
DocBin.to_bytes = die
app(sys.argv[1:])
"""
    source, output = tmp_path / "in.mrg", tmp_path / "out.spacy"
    arguments = ["convert", str(source), "-o", str(output)]
    source.write_text("(S (NN a))\n")
    assert CliRunner().invoke(app, arguments).exit_code == 0
    source.write_text("(S (NN a))\n(S (NN b))\n")
    assert subprocess.run([sys.executable, "-c", code, *arguments]).returncode == -9
    assert len(list(read_corpus(output))) == 1
    assert CliRunner().invoke(app, arguments).exit_code == 0
    assert len(list(read_corpus(output))) == 2
