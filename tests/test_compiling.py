"""Whatever happens to Numba's cache costs a compilation, and no more."""

import runpy
import shutil

import pytest

from spacy_propbank import compiling

SOURCE = """
from spacy_propbank.compiling import compiled
@compiled()
def add(number):
    return number + STEP
"""


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Loads a module anew, and gives its function's result and whether that came from the cache."""
    monkeypatch.setattr("numba.core.config.CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(compiling, "__file__", str(tmp_path / "compiling.py"))
    monkeypatch.setattr(compiling, "_source_stamp", compiling._source_stamp.__wrapped__)
    (tmp_path / "own.py").write_text(SOURCE)
    (tmp_path / "other.py").write_text("from spacy_propbank.compiling import compiled\nSTEP = 1")

    def run(before_the_call=lambda: None):
        step = runpy.run_path(tmp_path / "other.py")["STEP"]
        add = runpy.run_path(str(tmp_path / "own.py"), {"STEP": step}, "runpy")["add"]
        before_the_call()
        return add(1), bool(add.stats.cache_hits)

    assert [run(), run()] == [(2, False), (2, True)]
    return run


def test_a_change_to_another_file_is_seen(start, tmp_path):
    other = tmp_path / "other.py"
    other.write_text(other.read_text().replace("= 1", "= 5"))
    assert [start(), start()] == [(6, False), (6, True)]


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-40], lambda d: d[:-200] + bytes(8) + d[-192:]]
)
def test_a_damaged_cache_is_made_again(start, tmp_path, suffix, damage):
    (path,) = tmp_path.rglob(f"*.{suffix}")
    path.write_bytes(damage(path.read_bytes()))
    assert [start(), start()] == [(2, False), (2, True)]


def test_a_cache_that_cannot_be_written_stops_nothing(start, tmp_path):
    def block():
        shutil.rmtree(tmp_path / "cache")
        (tmp_path / "cache").touch()

    assert start(block) == (2, False)
