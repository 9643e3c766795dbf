"""Imports point one way, and parsing needs no torch."""

import ast
import os
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

from tiny import ROOT, trained

import spacy_propbank

PACKAGE = Path(spacy_propbank.__file__).parent

# A part may import those on earlier lines.
LAYERS = """
errors arrays numbering grouping compiling
annotation
formats scoring derivation text meaning
parsing
network
pipeline
corpora display
training batch
search
cli pipeline.factory __init__
"""
RANKS = {part: rank for rank, line in enumerate(LAYERS.splitlines()) for part in line.split()}
LIBRARIES = {
    "torch": {"network", "training", "pipeline.tok2vec", "pipeline.devices"},
    "transformers": {"network"},
    "onnxruntime": {"parsing.int8.products"},
    "spacy": {part for part in RANKS if RANKS[part] >= RANKS["pipeline"]},
}


def imports(node, package):
    """All that can be imported at run time, within functions too."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        module = resolve_name("." * node.level + (node.module or ""), package)
        yield from (f"{module}.{alias.name}" for alias in node.names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imports(child, package)


def part_of(module, parts=RANKS):
    return max((part for part in parts if f"{module}.".startswith(f"{part}.")), key=len, default="")


def test_imports_point_one_way():
    faults = []
    for path in PACKAGE.rglob("*.py"):
        *folders, stem = path.relative_to(PACKAGE).with_suffix("").parts
        module = ".".join([*folders, stem])
        for name in imports(ast.parse(path.read_bytes()), ".".join([PACKAGE.name, *folders])):
            library, _, inside = name.partition(".")
            if library == PACKAGE.name:
                own, theirs = part_of(module), part_of(inside)
                is_allowed = own == theirs or RANKS[theirs] < RANKS[own]
            else:
                is_allowed = library not in LIBRARIES or part_of(module, LIBRARIES[library])
            if not is_allowed:
                faults.append(f"{module} imports {name}")
    assert faults == []


WITHOUT_TORCH = """
import os, pickle, sys
sys.modules["torch"] = sys.modules["transformers"] = None
import spacy
from typer.testing import CliRunner
from spacy_propbank import ModelError, render
from spacy_propbank.cli import app

class Watch:
    def find_spec(self, name, *_):
        if name == "onnxruntime":
            print("telemetry disabled:", os.environ.get("ORT_DISABLE_TELEMETRY"))
sys.meta_path.insert(0, Watch())

text, (own, old, other) = "Nina sold the piano.", sys.argv[1:]
nlp = spacy.blank("en")
nlp.add_pipe("propbank_parser")
assert "<svg" in render(nlp(text))
nlp.to_disk("packaged")
spacy.load(old).to_disk("migrated")
for each in (*map(spacy.load, ("packaged", old, "migrated")), pickle.loads(pickle.dumps(nlp))):
    print(each(text)._.srl_frames)
print(*(doc._.srl_frames for doc in nlp.pipe([text], n_process=2)))
print(spacy.load(own)(text)[:]._.propbank_string)
for needy in (
    lambda: spacy.load(old, config={"components.propbank_parser.int8": False})(text),
    lambda: spacy.load(old, config={"components.propbank_parser.device": "mps"})(text),
    lambda: spacy.load(other)(text),
    lambda: nlp.update([spacy.training.Example(nlp.make_doc(text), nlp(text))]),
):
    try:
        needy()
    except ModelError as error:
        print(error)
print(CliRunner().invoke(app, ["train", "packaged/config.cfg", "-o", "run"]).stderr, end="")
"""


def test_parsing_needs_no_torch_and_what_does_names_the_extra(sample, tiny_bert, tmp_path):
    own = trained(sample[:3], 3, encoder=tiny_bert)
    own.to_disk(tmp_path / "own")
    trained(sample[:3], 0, encoder=None).to_disk(tmp_path / "paper")
    old = ROOT / "tests/fixtures/format-1"
    command = [sys.executable, "-c", WITHOUT_TORCH, "own", old / "transformer", "paper"]
    environment = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    output = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
    telemetry, *lines = output.splitlines()
    assert telemetry == "telemetry disabled: 1"
    assert lines[:5] == ["[Frame(sell.01, A0='Nina', A1='the piano')]"] * 5
    assert lines[5] == own("Nina sold the piano.")[:]._.propbank_string
    assert len([line for line in lines if 'pip install ".[train]"' in line]) == 5, output
