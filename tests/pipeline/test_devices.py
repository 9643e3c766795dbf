"""The hardware is chosen by the process that parses, and not by the one that trained."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context

import pytest
import spacy
import torch
from thinc.api import MPSOps, set_current_ops
from tiny import SIZES, examples

from spacy_propbank import ModelError
from spacy_propbank.pipeline.component import find_parser


def after_require_gpu(function):
    def run():
        set_current_ops(MPSOps())
        return function()

    with ThreadPoolExecutor(1) as pool:  # whose thread takes the choice with it
        return pool.submit(copy_context().run, run).result()


def blank(**settings):
    nlp = spacy.blank("en")
    nlp.add_pipe("propbank_parser", config=settings)
    return nlp


def test_require_gpu_holds_for_a_first_call_from_another_thread():
    nlp = after_require_gpu(blank)
    for each in (nlp, pickle.loads(pickle.dumps(nlp))):
        assert find_parser(each).shim.device_name == "mps"
    shim = find_parser(blank()).shim
    assert (shim.device_name, after_require_gpu(lambda: shim.device_name)) == ("cpu", "mps")


def test_require_cpu_takes_it_back():
    def change_mind():
        nlp = blank()
        spacy.require_cpu()
        return find_parser(nlp).shim.device_name

    assert after_require_gpu(change_mind) == "cpu"


def test_the_training_hardware_is_not_saved(sample):
    nlp = blank(device="cpu", n_threads=3, model={"encoder": None, **SIZES})
    nlp.initialize(lambda: examples(nlp, sample[:2]))
    settings = nlp.config["components"]["propbank_parser"]
    assert (settings["device"], settings["n_threads"]) == (None, None)


@pytest.mark.parametrize("device", ["cpu", "cuda:99"])
def test_a_saved_device_gives_way_and_a_chosen_one_does_not(tmp_path, device):
    blank(device=device).to_disk(tmp_path)
    assert find_parser(spacy.load(tmp_path)).shim.device_name == "cpu"
    assert find_parser(after_require_gpu(lambda: spacy.load(tmp_path))).shim.device_name == "mps"
    if not torch.cuda.is_available():
        with pytest.raises(ModelError, match="torch sees no GPU"):
            spacy.load(tmp_path, config={"components.propbank_parser.device": "cuda"})("Go.")
