"""The component among batches, threads, processes and other components."""

import gc
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
import torch
from spacy.tokens import Doc
from tiny import annotation

from spacy_propbank import ModelError, PropBankError


@pytest.fixture(scope="module")
def texts(sample):
    return [*(sentence.text for sentence in sample), "We saw " + "a red hen and " * 150 + "left."]


@pytest.fixture(scope="module")
def expected(nlp, texts):
    return [annotation(nlp(text)) for text in texts]


@pytest.mark.parametrize("n_threads", [1, 3])
def test_the_batch_changes_nothing(texts, expected, n_threads):
    nlp = spacy.blank("en")
    nlp.add_pipe("propbank_parser", config={"n_threads": n_threads})
    assert [annotation(doc) for doc in nlp.pipe(texts, batch_size=256)] == expected


def test_eight_threads_share_one_pipeline_from_its_first_use(texts, expected):
    nlp = spacy.blank("en")
    nlp.add_pipe("propbank_parser")
    with ThreadPoolExecutor(8) as pool:
        assert [annotation(doc) for doc in pool.map(nlp, texts)] == expected


@pytest.mark.parametrize(("method", "int8"), [("fork", True), ("fork", False), ("spawn", True)])
def test_several_processes_before_and_after_a_call(tmp_path, method, int8):
    (tmp_path / "run.py").write_text(f"""
import multiprocessing, spacy, torch
if __name__ == "__main__":
    multiprocessing.set_start_method("{method}")
    nlp = spacy.blank("en")
    nlp.add_pipe("propbank_parser", config={{"int8": {int8}}})
    texts = [f"Ana sold {{n}} old lamps to the man next door." for n in range(8)]
    share = lambda: nlp.pipe(texts, n_process=2, batch_size=2)
    torch.ones(600, 600) @ torch.ones(600, 600)  # starts its threads
    for docs in (share(), map(nlp, texts), share()):
        print([(next(doc.sents)._.parse_string, doc._.srl_frames) for doc in docs])
""")
    environment = os.environ | {"OMP_NUM_THREADS": "2"}
    command = [sys.executable, tmp_path / "run.py"]
    first, alone, shared = subprocess.check_output(
        command, env=environment, timeout=180
    ).splitlines()
    assert b"sell.01" in alone and first == alone == shared


def test_a_long_job_keeps_nothing(nlp):
    def n_docs():
        gc.collect()
        return sum(type(each) is Doc for each in gc.get_objects())

    before, n_strings = n_docs(), len(nlp.vocab.strings)
    with nlp.memory_zone():
        labels = [
            doc._.srl_spans[0].label_ for doc in nlp.pipe(f"Zq{n} sold it." for n in range(50))
        ]
    assert labels == ["A0"] * 50
    assert (n_docs(), len(nlp.vocab.strings)) == (before, n_strings)


def test_other_components_work_is_untouched(nlp):
    words = ["Ana", "sang", ".", "Omar", "danced"]
    doc = Doc(nlp.vocab, words, tags=list("ABCDE"), heads=[1] * 5, deps=["dep"] * 5)
    doc.user_data["theirs"] = 1
    before = doc.to_json()
    assert nlp(doc).to_json() == before
    assert doc.user_data["theirs"] == 1 and len(doc._.trees) == 1


def test_benepars_names_are_taken_only_if_free_and_wanted():
    code = """
import spacy
from spacy.tokens import Span
spacy.blank("en").add_pipe("propbank_parser", config={"benepar_names": False})
Span.set_extension("labels", default="theirs")
nlp = spacy.blank("en")
nlp.add_pipe("propbank_parser")
print(nlp.make_doc("Go")[:]._.labels, Span.has_extension("parse_string"))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "theirs True\n"


def test_the_factory_loads_nothing_and_a_bare_initialize_keeps_the_packaged_model(nlp):
    other = spacy.blank("en")
    parser = other.add_pipe("propbank_parser")
    other.initialize()
    assert other.meta["labels"] == {"propbank_parser": []}
    assert annotation(other("Ana sang.")) == annotation(nlp("Ana sang."))
    assert {"A0", "AM-TMP", "R-A0"} <= set(parser.labels)


def test_another_language_is_refused():
    nlp = spacy.blank("de")
    nlp.add_pipe("propbank_parser")
    with pytest.raises(ModelError, match=r'for English.*"de"'):
        nlp("Anna singt.")


def test_a_bad_setting_is_named():
    with pytest.raises(PropBankError, match="beam_width must be at least 1"):
        spacy.blank("en").add_pipe("propbank_parser", config={"beam_width": 0})


def test_a_gpu_gives_the_cpus_trees_or_its_absence_is_named(nlp):
    other = spacy.blank("en")
    other.add_pipe("propbank_parser", config={"device": "cuda"})
    text = "Ana sold the piano."
    if torch.cuda.is_available():
        assert other(text)[:]._.propbank_string == nlp(text)[:]._.propbank_string
    else:
        with pytest.raises(ModelError, match="torch sees no GPU"):
            other(text)
