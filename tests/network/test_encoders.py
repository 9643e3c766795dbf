import numpy as np
import pytest
import torch
import transformers
from tiny import random_network, save_encoder

from spacy_propbank.annotation import Sentence
from spacy_propbank.network import export
from spacy_propbank.network.encoders.huggingface import HuggingFaceEncoder, load_pretrained
from spacy_propbank.network.encoders.pieces import MAX_PIECES_A_WORD, WINDOW
from spacy_propbank.network.operations import Dropout
from spacy_propbank.network.parser import Options, Parser
from spacy_propbank.network.runtimes import Int8Runtime, TorchRuntime
from spacy_propbank.network.weights import network_from_bytes, network_to_bytes


def of(*words):
    return Sentence(words, (True,) * len(words))


@pytest.mark.parametrize("model_type", ["bert", "roberta", "electra"])
@torch.no_grad()
def test_a_packed_batch_gives_the_vectors_of_transformers(sample, tmp_path, model_type):
    folder = save_encoder(tmp_path, sample, model_type)
    encoder = load_pretrained(folder).eval()
    theirs = transformers.AutoModel.from_pretrained(folder).eval()
    prepared = [encoder.prepare(sentence) for sentence in (*sample[:9], of("zigzags", "sold"))]
    expected = [
        theirs(torch.tensor(window.pieces)[None]).last_hidden_state[0, window.rows]
        for (window,) in prepared
    ]
    assert isinstance(encoder, HuggingFaceEncoder) == (model_type == "electra")
    assert torch.allclose(encoder(prepared), torch.cat(expected), atol=1e-4)


def test_another_architecture_is_saved_whole(sample, tmp_path):
    network = random_network(sample, save_encoder(tmp_path, sample, "electra"))
    parsers = [
        Parser(n, int8=True) for n in (network, network_from_bytes(network_to_bytes(network)))
    ]
    assert parsers[0](sample[:5], Options()) == parsers[1](sample[:5], Options())


@pytest.mark.parametrize("n_words", [WINDOW - 3, WINDOW - 2, WINDOW - 1, 410, 411, 412, 1000])
def test_windows_hold_each_word_once(tiny_bert, n_words):
    splitter = load_pretrained(tiny_bert).splitter
    (short,) = splitter(of("the", "dog", "sold"))
    windows = splitter(of(*(("the", "dog", "sold") * n_words)[:n_words]))
    pieces = np.concatenate([window.pieces[window.rows] for window in windows])
    first, *words, last = short.pieces.tolist()
    assert pieces.tolist() == [first, *(words * n_words)[:n_words], last]
    assert max(len(window.pieces) for window in windows) <= WINDOW
    assert (len(windows) == 1) == (n_words <= WINDOW - 2)


@pytest.mark.parametrize("excess", [-1, 0, 1])
def test_a_word_has_a_limit_of_pieces(tiny_bert, excess):
    (window,) = load_pretrained(tiny_bert).splitter(of("q" * (MAX_PIECES_A_WORD + excess)))
    assert len(window.pieces) - 2 == MAX_PIECES_A_WORD + min(excess, 0)


def test_a_special_piece_in_the_text_is_text(tiny_bert):
    (window,) = load_pretrained(tiny_bert).splitter(of("[SEP]"))
    assert window.pieces[-1] not in window.pieces[1:-1]


@pytest.mark.parametrize("signed", [True, False])
def test_the_int8_graph_computes_what_torch_does(sample, tiny_bert, monkeypatch, signed):
    if not signed:
        monkeypatch.setattr(export, "_signed_weights_work", lambda: False)
    network = random_network(sample, tiny_bert, scale=0.1)
    sentences = [*sample[:3], of(*["dog", "sold"] * 200)]
    readings = [runtime(network).read(sentences) for runtime in (Int8Runtime, TorchRuntime)]
    for fast, exact in zip(*readings, strict=True):
        for ours, theirs in zip(fast, exact, strict=True):
            assert np.linalg.norm(ours - theirs) < 0.05 * np.linalg.norm(theirs)


def test_dropout_drops_its_share_and_keeps_the_mean():
    torch.manual_seed(0)
    dropout, ones = Dropout(), torch.ones(301, 333)
    dropout.rate = 0.25
    dropped = dropout(ones)
    assert (dropped == 0).float().mean() == pytest.approx(0.25, abs=0.01)
    assert dropped.mean(0).min() > 0.8 and dropped.mean() == pytest.approx(1, abs=0.01)
    assert dropout.eval()(ones) is ones
