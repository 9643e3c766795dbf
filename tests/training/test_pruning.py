import numpy as np
import pytest
import torch
from tiny import examples, random_network, trained

from spacy_propbank import ModelError
from spacy_propbank.parsing.quantize import quantize, quantize_to_nibbles
from spacy_propbank.training.recipe import Pruning
from spacy_propbank.training.trainer import Trainer


def size(encoder):
    return sum(weights.numel() for weights in encoder.layers.parameters() if weights.ndim == 2)


def test_idle_units_go_first_and_nothing_else_changes(sample, tiny_bert):
    network = random_network(sample, tiny_bert)
    encoder = network.encoder
    with torch.no_grad():
        encoder.layers[0].attention_out.weight[:, :16] = 0
        encoder.layers[1].outer.weight[:, 1::2] = 0
    prepared = [encoder.prepare(sentence) for sentence in sample[:5]]
    before = encoder(prepared)
    trainer = Trainer(network, 1.0, Pruning(share=0.75, n_steps=1))
    trainer.loss(trainer.study(sample[:5]), 0.0).backward()
    trainer.step(rate=0.0, betas=(0.9, 0.99), epsilon=1e-8, decay=0.0, clip=0.0)
    assert encoder.to_dict()["kept"] == [(1, 64), (2, 32)]
    assert torch.allclose(encoder(prepared), before, atol=1e-5)


def test_a_pruned_model_has_its_share_learns_and_is_saved(sample, tiny_bert):
    nlp = trained(sample[:6], 80, encoder=tiny_bert, encoder_share=0.6, pruning_steps=40)
    nlp.from_bytes(nlp.to_bytes())
    encoder = nlp.get_pipe("propbank_parser").shim.network.encoder
    assert 0.45 < size(encoder) / encoder.unpruned_size <= 0.6
    assert not encoder.pieces.requires_grad
    assert nlp.evaluate(examples(nlp, sample[:6]))["roles_f"] == 1


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"encoder_share": 0.0}, "encoder_share must be"),
        ({"encoder_share": 1.5}, "encoder_share must be"),
        ({"pruning_steps": 0}, "pruning_steps must be"),
        ({"encoder_share": 0.5}, "BERT's or RoBERTa's"),
    ],
)
def test_bad_settings_are_named(sample, settings, cause):
    with pytest.raises(ModelError, match=cause):
        trained(sample[:2], 1, encoder=None, **settings)


@pytest.mark.parametrize("shrink", [quantize, quantize_to_nibbles])
def test_a_quantized_value_is_within_half_a_step(shrink):
    matrix = np.random.default_rng(0).normal(size=(1500, 6)).astype(np.float32)
    matrix[3] = 0
    packed = shrink(matrix)
    assert (abs(packed.restore() - matrix) <= 0.501 * packed.scales[:, None]).all()
