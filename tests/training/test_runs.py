"""Training from configs and from the command line."""

import json
import shutil
import signal
import subprocess
import sys

import pytest
import spacy
from spacy.cli.debug_config import debug_config
from spacy.cli.debug_data import debug_data
from tiny import ROOT, trained
from typer.testing import CliRunner

from spacy_propbank.cli import app
from spacy_propbank.pipeline.storage import read_sentences
from spacy_propbank.training.reader import read_examples
from spacy_propbank.training.trainer import Trainer

# Runs `spacy propbank train`, and dies of a signal at the given call of a function.
DYING = """
import os, sys
from spacy_propbank.cli import app
from spacy_propbank.training.trainer import Trainer
owner, name, calls = Trainer, sys.argv[1], iter(range(int(sys.argv[2]), -1, -1))
function = getattr(owner, name)
def dying(*args, **kwargs):
    if next(calls) == 1:
        os.kill(os.getpid(), int(sys.argv[3]))
    return function(*args, **kwargs)
setattr(owner, name, dying)
app(sys.argv[4:])
"""


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def python(*arguments, **options):
    return subprocess.run(
        [sys.executable, *map(str, arguments)], capture_output=True, text=True, **options
    )


@pytest.fixture(scope="module")
def settings(sample_corpus):
    overrides = {"paths.train": sample_corpus, "paths.dev": sample_corpus}
    overrides |= {"training.max_steps": 14, "training.eval_frequency": 4}
    return [ROOT / "configs/sample.cfg", *(f"--{key}={value}" for key, value in overrides.items())]


@pytest.fixture(scope="module")
def finished(settings, tmp_path_factory):
    output = tmp_path_factory.mktemp("run")
    assert run("train", *settings, "--output", output).exit_code == 0
    return output / "model-best"


def weights(model):
    return spacy.load(model).get_pipe("propbank_parser").model.to_dict()["shims"][0]


@pytest.mark.parametrize(
    ("function", "call", "number", "step"),
    [("step", 10, signal.SIGTERM, 8), ("state", 2, signal.SIGKILL, 4)],  # the second is in a save
)
def test_a_killed_run_goes_on_to_the_same_model(
    settings, finished, tmp_path, function, call, number, step
):
    arguments = ["train", *settings, "--output", tmp_path]
    assert python("-c", DYING, function, call, int(number), *arguments).returncode == -number
    assert not (tmp_path / "model-best").exists()
    assert "another config" in run(*arguments, "--system.seed=1").stderr
    assert f"Going on from step {step}" in run(*arguments).stdout
    assert weights(tmp_path / "model-best") == weights(finished)
    assert [path.name for path in tmp_path.iterdir()] == ["model-best"]


def test_starting_again_keeps_a_finished_model(settings, finished, tmp_path):
    shutil.copytree(finished, tmp_path / "model-best")
    assert run("train", *settings, "--training.max_steps=1", "--output", tmp_path).exit_code == 0
    assert (
        weights(tmp_path / "model-best-1") == weights(finished) != weights(tmp_path / "model-best")
    )


def test_a_run_removes_only_what_it_wrote(settings, tmp_path):
    own = ["checkpoints/notes.txt", "checkpoints/step-5/a", "checkpoints/best/a", ".spent/a"]
    for path in (tmp_path / name for name in own):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("mine")
    arguments = ["train", *settings, "--training.max_steps=9", "--output", tmp_path]
    assert run(*arguments).exit_code == 0
    left = {
        path for path in tmp_path.rglob("*") if path.is_file() and "model-best" not in path.parts
    }
    assert left == {tmp_path / name for name in own}
    (tmp_path / "checkpoints/step-000000004").mkdir()
    assert "step-000000004 is not a checkpoint" in run(*arguments).stderr


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--paths.dev=missing.spacy", "missing.spacy"),
        ("--gpu-id=99", 'The device is "'),
        ("--verbose", "There is no option --verbose"),
    ],
)
def test_a_fault_is_named_before_any_training(settings, tmp_path, monkeypatch, option, cause):
    monkeypatch.delattr(Trainer, "loss")
    result = run("train", *settings, option, "--output", tmp_path)
    assert result.exit_code == 1 and cause in result.stderr


def test_averages_are_saved_and_outlive_a_stop(settings, finished, tmp_path, monkeypatch):
    arguments = ["train", *settings, "--training.optimizer.use_averages=true", "--output"]
    assert run(*arguments, tmp_path / "whole").exit_code == 0
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        step, steps_left = Trainer.step, iter(range(9, -1, -1))
        patch.setattr(Trainer, "step", lambda *a, **k: (1 / next(steps_left), step(*a, **k)))
        run(*arguments, tmp_path / "cut")
    assert "Going on from step 8" in run(*arguments, tmp_path / "cut").stdout
    whole, cut = (weights(tmp_path / name / "model-best") for name in ("whole", "cut"))
    assert whole == cut != weights(finished)


def test_spacys_own_train_evaluate_and_package(settings, sample_corpus, tmp_path):
    model = tmp_path / "model-last"
    assert "ROLES_F" in python("-m", "spacy", "train", *settings, "--output", tmp_path).stdout
    assert (
        "SPAN F"
        in python("-m", "spacy", "evaluate", model, sample_corpus, "--spans-key", "roles").stdout
    )
    python(
        "-m", "spacy", "package", model, tmp_path, "--name", "own", "--build", "none", check=True
    )
    (package,) = tmp_path.glob("en_own-*")
    assert "spacy-propbank" in str(json.loads((package / "meta.json").read_text())["requirements"])
    assert weights(next(package.glob("en_own/en_own-*"))) == weights(model)


def test_the_sample_workflow(tmp_path):
    for name in ("configs", "assets/sample"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "project.yml", tmp_path)
    result = python("-m", "spacy", "project", "run", "sample", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    scores = json.loads((tmp_path / "metrics/sample.json").read_text())
    assert scores["tree_f"] > 0.6 and scores["given_roles_f"] > 0.4


@pytest.mark.parametrize("config", sorted((ROOT / "configs").glob("*.cfg")), ids=lambda p: p.stem)
def test_every_config_builds_a_pipeline_that_can_resume(config):
    settings = spacy.util.load_config(config)
    nlp = spacy.util.load_model_from_config(settings, auto_fill=True)
    training = nlp.config["training"]
    assert training["optimizer"]["learn_rate"]["total_steps"] == training["max_steps"]
    optimizer = nlp.resume_training()
    optimizer.step_schedules()
    assert optimizer.learn_rate > 0


@pytest.mark.parametrize("config", sorted((ROOT / "configs").glob("*.cfg")), ids=lambda p: p.stem)
def test_every_config_passes_spacy_debug_config(config, capsys):
    debug_config(config)
    assert "Config is valid" in capsys.readouterr().out


def test_spacy_debug_data(sample, sample_corpus, capsys):
    paths = {f"paths.{name}": str(sample_corpus) for name in ("train", "dev")}
    debug_data(ROOT / "configs/sample.cfg", config_overrides=paths, silent=False)
    assert f"{len(sample)} training docs" in capsys.readouterr().out


def test_distillation_learns_from_plain_text_and_goes_on_after_a_kill(
    sample, sample_corpus, tiny_bert, tmp_path
):
    trained(sample, 2, encoder=tiny_bert).to_disk(tmp_path / "teacher")
    (tmp_path / "text").mkdir()
    (tmp_path / "text/own.txt").write_text("Ana sang. Omar danced.\nAna sang.\n")
    config = spacy.util.load_config(ROOT / "configs/distil.cfg")
    config["corpora"]["train"] |= {"paths": {"text": str(tmp_path / "text")}, "repeats": {}}
    config["paths"] |= {"teacher": str(tmp_path / "teacher"), "dev": str(sample_corpus)}
    config["components"]["propbank_parser"]["model"] |= {"encoder_share": 0.7, "pruning_steps": 4}
    config["training"] |= {"max_steps": 4, "eval_frequency": 2}
    config.to_disk(tmp_path / "own.cfg")
    arguments = ["train", tmp_path / "own.cfg", "--output"]
    assert run(*arguments, tmp_path / "whole").exit_code == 0
    python("-c", DYING, "step", 3, int(signal.SIGKILL), *arguments, tmp_path / "cut")
    assert "Going on from step 2" in run(*arguments, tmp_path / "cut").stdout
    assert weights(tmp_path / "cut/model-best") == weights(tmp_path / "whole/model-best")
    best = spacy.load(tmp_path / "cut/model-best").get_pipe("propbank_parser").shim.network
    assert best.encoder.to_dict()["kept"] != [(2, 64), (2, 64)]


def test_plain_text_is_read_as_distinct_sentences(nlp, tmp_path):
    text = "Ana sang.  Omar danced.\r\n\r\nAna sang.\r\n" + "word " * 81
    (tmp_path / "own.txt").write_text(text, "utf-8-sig")
    (example,) = read_examples(nlp, tmp_path)
    assert sorted(s.text for s, _ in read_sentences(example.reference)) == [
        "Ana sang.",
        "Omar danced.",
    ]


def test_paper_prints_table_1_or_says_what_it_needs(sample_corpus, tmp_path):
    config = (ROOT / "configs/paper.cfg").read_text().replace("beam_width = 100", "beam_width = 2")
    (tmp_path / "paper.cfg").write_text(config)
    arguments = [
        "paper",
        tmp_path / "paper.cfg",
        tmp_path,
        "--output",
        tmp_path / "runs",
        "--steps",
        3,
    ]
    assert "prepare wsj" in run(*arguments).stderr
    for split in ("train", "dev", "test"):
        shutil.copy(sample_corpus, tmp_path / f"wsj-{split}.spacy")
    rows = [line.split() for line in run(*arguments).stdout.splitlines() if line.startswith("SSN")]
    assert ["89.0", "82.8", "285", "613"] in [
        line.split()[1:] for line in run(*arguments).stdout.splitlines()
    ]
    assert int(rows[0][-1]) > int(rows[1][-1])  # roles make more labels


def test_a_mixture_repeats_the_same_examples(sample, sample_corpus):
    paths = {"file": str(sample_corpus), "folder": str(sample_corpus.parent)}
    mix = spacy.util.registry.readers.get("spacy_propbank.Mixture.v1")
    examples = list(mix(paths, {"file": 2})(spacy.blank("en")))
    assert (len(examples), len(set(examples))) == (3 * len(sample), len(sample))
    with pytest.raises(ValueError, match="repeats names other"):
        mix(paths, {"other": 2})
