"""project.yml's steps fetch what they convert, and no more."""

import pytest
import srsly
from tiny import ROOT

from spacy_propbank.corpora.sources import DATA_SETS

PROJECT = srsly.read_yaml(ROOT / "project.yml")
COMMANDS = {command["name"]: command for command in PROJECT["commands"]}


def fetched(step):
    words = COMMANDS[step]["script"][0].split()
    names = [word for word in words if word in DATA_SETS and "fetch" in words]
    return {f"assets/{source.folder}" for name in names for source in DATA_SETS[name]}


@pytest.mark.parametrize("workflow", ["train", "teacher"])
def test_each_step_follows_those_that_make_its_inputs(workflow):
    made = set()
    for step in PROJECT["workflows"][workflow]:
        command = COMMANDS[step]
        inputs = {path for path in command.get("deps", ()) if not path.startswith("$")}
        assert inputs <= made and (inputs or step.startswith("fetch")), step
        made |= {*fetched(step), *command.get("outputs", ())}


def test_train_fetches_only_ewt_and_the_frame_files():
    folders = set().union(*map(fetched, PROJECT["workflows"]["train"]))
    assert folders == {
        "assets/propbank-release",
        "assets/UD_English-EWT",
        "assets/propbank-frames",
    }
