import os
import shutil
import subprocess
import zipfile
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest
from typer.testing import CliRunner

from spacy_propbank.cli import app
from spacy_propbank.corpora import fetch as fetching
from spacy_propbank.corpora.fetch import fetch
from spacy_propbank.corpora.sources import DATA_SETS, Source
from spacy_propbank.errors import PropBankError

FILES = {"trees/a.mrg": "(S a)", "trees/b.mrg": "(S b)", "notes.pdf": "not needed"}


def write_archive(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(f"tiny-0123/{name}", text)


def files_in(folder):
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())


@pytest.fixture
def source(tmp_path):
    """A source with an archive, tiny.zip, and an unpacked copy under local/."""
    write_archive(tmp_path / "tiny.zip", FILES)
    copy = tmp_path / "local/tiny"
    for name, text in FILES.items():
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).write_text(text)
    source = Source("tiny", (tmp_path / "tiny.zip").as_uri(), r".*\.mrg", "")
    return replace(source, checksum=source.compute_checksum(copy))


@pytest.fixture
def assets(tmp_path):
    return tmp_path / "assets"


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The seconds before each retry, which pass at once."""
    seconds = []
    monkeypatch.setattr(fetching, "sleep", seconds.append)
    return seconds


@pytest.fixture
def repository(source, tmp_path):
    """The source as a commit that no branch has, of a repository that has lost notes.pdf."""
    folder = shutil.copytree(tmp_path / "local/tiny", tmp_path / "repository")
    script = """
        git init -q && git config uploadpack.allowFilter true
        git config uploadpack.allowAnySHA1InWant true
        git add . && git rev-parse :notes.pdf
        git -c user.name=test -c user.email=test commit-tree -m files $(git write-tree)
    """
    output = subprocess.check_output(["sh", "-ec", script], cwd=folder, text=True)
    unneeded, commit = output.split()
    (folder / ".git/objects" / unneeded[:2] / unneeded[2:]).unlink()
    return replace(source, url=folder.as_uri(), commit=commit)


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as http:
        Thread(target=http.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{http.server_port}"
        http.shutdown()


def test_download_unpacks_the_needed_files(source, assets, server):
    assert fetch(replace(source, url=f"{server}/tiny.zip"), assets)
    assert files_in(assets) == ["tiny/trees/a.mrg", "tiny/trees/b.mrg"]


def test_git_asks_for_the_needed_files_alone(repository, assets):
    assert fetch(repository, assets)
    assert files_in(assets) == ["tiny/trees/a.mrg", "tiny/trees/b.mrg"]


def test_missing_commit(repository, assets, waits):
    with pytest.raises(PropBankError, match=r"Cannot download tiny.*put commit 1{40} of"):
        fetch(replace(repository, commit="1" * 40), assets)
    assert (len(waits), list(assets.iterdir())) == (3, [])


def test_missing_git(repository, assets, monkeypatch, waits):
    monkeypatch.setenv("PATH", os.devnull)
    with pytest.raises(PropBankError, match="needs git"):
        fetch(repository, assets)
    assert not waits


def test_download_is_tried_again(source, assets, tmp_path, server, monkeypatch):
    monkeypatch.setattr(fetching, "sleep", lambda _: write_archive(tmp_path / "late.zip", FILES))
    assert fetch(replace(source, url=f"{server}/late.zip"), assets)


def test_local_copy_gives_the_same_files(source, assets, tmp_path):
    (tmp_path / "tiny.zip").unlink()
    assert fetch(source, assets, local=tmp_path / "local")
    assert files_in(assets) == ["tiny/trees/a.mrg", "tiny/trees/b.mrg"]


def test_finished_source_is_skipped(source, assets, tmp_path):
    fetch(source, assets)
    (tmp_path / "tiny.zip").unlink()
    assert not fetch(source, assets)


def test_edited_source_is_reported_and_kept(source, assets):
    fetch(source, assets)
    (assets / "tiny/trees/a.mrg").write_text("mine")
    with pytest.raises(PropBankError, match="Delete that folder"):
        fetch(source, assets)
    assert (assets / "tiny/trees/a.mrg").read_text() == "mine"


def test_rerun_clears_what_a_killed_run_left(source, assets):
    (assets / ".tiny.partial").mkdir(parents=True)
    (assets / ".tiny.partial/half.mrg").write_text("(S")
    with pytest.raises(PropBankError, match="fetch"):
        DATA_SETS["ewt"][0].locate(assets)
    assert fetch(source, assets)
    assert files_in(assets) == ["tiny/trees/a.mrg", "tiny/trees/b.mrg"]


def test_failed_download_names_the_other_route(source, assets, server):
    with pytest.raises(PropBankError, match=r"404.*PROPBANK_DATA"):
        fetch(replace(source, url=f"{server}/gone.zip"), assets)
    assert not list(assets.iterdir())


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (FILES | {"trees/a.mrg": "(S changed)"}, "checksum"),
        ({"trees/c.mrg": "(S a)", "trees/d.mrg": "(S b)"}, "checksum"),
        (FILES | {"../escaped.mrg": "(S c)"}, "outside its own folder"),
    ],
)
def test_wrong_archive_leaves_nothing(source, assets, tmp_path, files, message):
    write_archive(tmp_path / "tiny.zip", files)
    with pytest.raises(PropBankError, match=message):
        fetch(source, assets)
    assert not list(assets.iterdir())


def test_truncated_archive(source, assets, tmp_path):
    archive = tmp_path / "tiny.zip"
    archive.write_bytes(archive.read_bytes()[:100])
    with pytest.raises(PropBankError, match="not a zip file"):
        fetch(source, assets)


@pytest.mark.parametrize(
    ("name", "local", "status", "message"),
    [
        ("tiny", "", 0, "fetched"),
        ("tiny", "local", 0, "fetched"),
        ("tiny", "elsewhere", 1, "PROPBANK_DATA is set"),
        ("brown", "", 1, "Choose from ewt"),
    ],
)
def test_command(source, tmp_path, monkeypatch, name, local, status, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(DATA_SETS, "tiny", (source,))
    result = CliRunner().invoke(app, ["fetch", name], env={"PROPBANK_DATA": local})
    assert (result.exit_code, message in result.output) == (status, True)
    assert (tmp_path / "assets/tiny").exists() == (status == 0)
