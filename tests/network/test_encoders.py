import numpy as np
import pytest
import torch
import transformers
from tiny import random_network, save_encoder

from spacy_propbank.annotation import Sentence
from spacy_propbank.network.encoders.huggingface import HuggingFaceEncoder, load_pretrained
from spacy_propbank.network.export import freeze, thaw
from spacy_propbank.network.operations import Dropout
from spacy_propbank.network.runtime import make_parser
from spacy_propbank.parsing.frozen import FrozenNetwork
from spacy_propbank.parsing.parser import Options
from spacy_propbank.parsing.pieces import MAX_PIECES_A_WORD, WINDOW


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
        make_parser(n, int8=True)
        for n in (network, thaw(FrozenNetwork.from_bytes(freeze(network).to_bytes())))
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


def test_dropout_drops_its_share_and_keeps_the_mean():
    torch.manual_seed(0)
    dropout, ones = Dropout(), torch.ones(301, 333)
    dropout.rate = 0.25
    dropped = dropout(ones)
    assert (dropped == 0).float().mean() == pytest.approx(0.25, abs=0.01)
    assert dropped.mean(0).min() > 0.8 and dropped.mean() == pytest.approx(1, abs=0.01)
    assert dropout.eval()(ones) is ones
