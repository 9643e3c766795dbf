from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_propbank.cli import app

FILES = {
    "CoNLL-U": "# sent_id = 1\n# text = Go\n1\tGo\tgo\tVERB\tVB\t_\t0\troot\t_\t_\n",
    "CoNLL-U Plus": "# global.columns = ID FORM UP:PRED\n1\tGo\tgo.01\n",
    "CoNLL-2009": "1 Go go go VB VB _ _ 0 0 ROOT ROOT Y go.01 _\n",
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    "command",
    [
        "convert in/a.conllu -o out",
        "convert in/a.conllu --format conll2012 -o out",
        "convert in -o out",
        "convert a.props --trees in -o out",
        "score a.props in/a.conllu",
        "parse in/a.conllu -o out",
        "parse in -o out",
    ],
)
def test_a_format_of_dependencies_is_named(tmp_path, monkeypatch, command, name):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    Path("in/a.conllu").write_text(FILES[name])
    Path("a.props").write_text("go (V*)\n")
    result = CliRunner().invoke(app, command.split())
    assert result.exit_code == 1 and f"a.conllu is {name}, a table" in result.stderr
    assert not Path("out").exists()
