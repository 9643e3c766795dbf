import gzip
import json
import os
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_propbank.batch import worker
from spacy_propbank.cli import app
from spacy_propbank.corpora.sources import GUTENBERG, UD_EWT
from spacy_propbank.formats.destination import protect_inputs
from spacy_propbank.pipeline import loading
from spacy_propbank.pipeline.loading import model_files

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs links and modes")

FILES = {
    "in/a.mrg": "(S (NP (NNP Ana)) (VP (VBD sang)))",
    "in/a.txt": "Ana sang.",
    "a.props": "- (A0*)\nsing (V*)",
    "model/meta.json": '{"components": ["propbank_parser", "sentencizer"]}',
    "model/propbank_parser/model": "weights",
    "model/sentencizer.json": "{}",
    "model/scores.json": "{}",
    f"assets/{UD_EWT.folder}/dev.conllu": "source",
    f"assets/{GUTENBERG.folder}/carroll-alice.txt": "source",
}
LINKS = {
    "soft": "in/a.mrg",
    "out/ewt-dev.spacy": f"assets/{UD_EWT.folder}/dev.conllu",
    "out/wsj-dev.spacy": "in/a.mrg",
    "out/heldout/carroll-alice.txt": f"assets/{GUTENBERG.folder}/carroll-alice.txt",
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in (*FILES, *LINKS):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
    for name, text in FILES.items():
        Path(name).write_text(text)
    for name, target in LINKS.items():
        Path(name).symlink_to(tmp_path / target)
    Path("hard").hardlink_to("in/a.mrg")
    run("convert in -o gold.spacy")


def run(command):
    return CliRunner().invoke(app, command.split())


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "convert in/a.mrg -o in/a.mrg",
        "convert in -o in/../in/a.mrg",
        "convert in/a.mrg -o soft",
        "convert soft -o hard",
        "convert a.props --trees in -o in/a.mrg",
        "evaluate gold.spacy -o gold.spacy",
        "evaluate gold.spacy --model model -o model/meta.json",
        "merge in/a.mrg a.props -o a.props",
        "merge in/a.mrg a.props -o soft",
        "pack model model/propbank_parser/model",
        "parse in -o in/a.txt",
        "parse in --model model -o model/propbank_parser/model",
        "parse in --model model -o model/sentencizer.json",
        "prepare ewt assets out",
        "prepare text assets out",
        "prepare wsj assets out --treebank in --propbank in",
    ],
)
def test_no_command_overwrites_its_input(command):
    before = contents()
    result = run(command)
    assert result.exit_code == 1 and "is both an input and the output" in result.stderr
    assert contents() == before


def test_what_only_lies_beside_an_input_may_be_replaced():
    protect_inputs([Path("model/scores.json")], model_files("model"))
    for _ in range(2):
        assert run("convert in -o in/a.spacy").exit_code == 0


def test_a_folder_is_no_output():
    assert "out is a folder" in run("convert in -o out").stderr


@pytest.mark.parametrize(
    "command", ["convert in", "merge in/a.mrg a.props", "evaluate gold.spacy", "parse in"]
)
def test_a_replaced_output_keeps_its_mode_and_its_link(command, nlp, monkeypatch):
    for module in worker, loading:
        monkeypatch.setattr(module, "load_pipeline", lambda *_, **__: nlp)
    Path("private").touch(0o600)
    Path("link").symlink_to("private")
    assert run(f"{command} -o link").exit_code == 0
    status = Path("private").stat()
    assert Path("link").is_symlink() and status.st_size and status.st_mode & 0o777 == 0o600


def test_an_output_is_compressed_if_its_name_says_so():
    run("merge in/a.mrg a.props -o merged.gz")
    expected = run("merge in/a.mrg a.props").stdout_bytes
    assert gzip.decompress(Path("merged.gz").read_bytes()) == expected != b""


def test_scores_on_standard_output_are_only_json():
    assert 0 < json.loads(run("evaluate gold.spacy -o -").stdout)["tree_f"] <= 1
