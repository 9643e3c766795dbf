"""The frozen network's programs compute what torch does, whatever the batch."""

import os
from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from strategies import seeded
from tiny import random_network
from torch.nn import functional

from spacy_propbank.annotation import Proposition, Sentence
from spacy_propbank.arrays import MASKED, starts
from spacy_propbank.network import operations
from spacy_propbank.network.export import freeze
from spacy_propbank.network.runtime import TorchRuntime
from spacy_propbank.parsing import format_1
from spacy_propbank.parsing.int8 import kernels, products
from spacy_propbank.parsing.int8.attention import attend
from spacy_propbank.parsing.int8.linear import Linear
from spacy_propbank.parsing.int8.runtime import Int8Runtime
from spacy_propbank.parsing.links import Links
from spacy_propbank.parsing.quantize import quantize
from spacy_propbank.training.lessons import make_lesson


def normal(seed, *shape):
    return np.random.default_rng(seed).normal(size=shape).astype(np.float32)


def outputs(runtime, network, sentences):
    """The words' vectors, their views, and the logits of predicates, senses and labels."""
    reading = runtime.read(sentences)
    lessons = [make_lesson(network, each, network.grammar.derive(each)) for each in sentences]
    first_rows = starts([len(lesson.classes) for lesson in lessons])
    links = Links.of([lesson.links.question for lesson in lessons], first_rows)
    senses, labels = runtime.link(reading.words, links)
    return [*reading, senses[senses > MASKED], labels]


def errors(network, sentences):
    """Each output's error in int8, in standard deviations of the columns of its float32 value."""
    runtimes = Int8Runtime(freeze(network)), TorchRuntime(network)
    pairs = zip(*(outputs(runtime, network, sentences) for runtime in runtimes), strict=True)
    return [np.sqrt(np.mean(((fast - exact) / exact.std(0)) ** 2)) for fast, exact in pairs]


def test_a_tiny_network_in_int8_is_near_float32(sample, tiny_bert):
    assert max(errors(random_network(sample, tiny_bert, scale=0.1), sample[:20])) < 0.05


def test_the_packaged_network_in_int8_is_near_float32(nlp, sample):
    shim = nlp.get_pipe("propbank_parser").shim
    assert max(errors(shim.thaw(shim.frozen), sample[:12])) < 0.04


def test_a_whole_pretrained_encoder_in_int8_is_near_float32(sample):
    """RoBERTa's activations have outliers. With one scale a sentence, the error is about 0.8."""
    if not (name := os.environ.get("PROPBANK_ENCODER")):
        pytest.skip("PROPBANK_ENCODER is unset")
    assert max(errors(random_network(sample, name, scale=0.1), sample[:12])) < 0.12


def test_windows_are_read_as_torch_reads_them(sample, tiny_bert):
    network = random_network(sample, tiny_bert)
    sentences = [sample[0], Sentence(("dog", "sold") * 200, (True,) * 400), sample[1]]
    fast, exact = Int8Runtime(freeze(network)), TorchRuntime(network)
    assert abs(fast.read(sentences).words - exact.read(sentences).words).max() < 0.1


def test_no_bit_depends_on_the_batch(sample, tiny_bert):
    network = random_network(sample, tiny_bert)
    unknown = (Proposition(1, "zorbify.01", ()),)
    words = [(each.words[0], "zorbifies", *each.words[2:]) for each in sample[:30]]
    batch = sample[:30] + [
        replace(s, words=w, propositions=unknown) for s, w in zip(sample, words, strict=False)
    ]
    for number in range(1, 8):
        network.lexicon.add_form("opened", network.lexicon.rolesets.items[number])
    runtime = Int8Runtime(freeze(network))
    alone = zip(*(outputs(runtime, network, [each]) for each in batch), strict=True)
    for parts, together in zip(alone, outputs(runtime, network, batch), strict=True):
        assert np.array_equal(np.concatenate(parts), together)


def test_the_migration_of_format_1_gives_the_programs_that_export_does(sample, tiny_bert):
    network = random_network(sample, tiny_bert)
    frozen = freeze(network)
    migrated = type(frozen)(frozen.tensors, format_1.migrate(dict(frozen.description)))
    results = (outputs(Int8Runtime(each), network, sample[:5]) for each in (frozen, migrated))
    assert all(map(np.array_equal, *results))


@pytest.mark.parametrize(("signed", "peak"), [(None, 255), (False, 255), (True, 127)])
def test_products_are_exact_at_the_extremes(signed, peak):
    generator = np.random.default_rng(0)
    weights = generator.choice([-127, 126, 127], (70, 33)).astype(np.int8)
    inputs = generator.choice([0, peak - 1, peak], (9, 70)).astype(np.uint8)
    expected = inputs.astype(int) @ weights.astype(int)
    assert np.array_equal(products.Product(weights, signed=signed)(inputs), expected)


def test_outliers_do_not_coarsen_the_rest_of_their_row():
    weight, bias, inputs = quantize(normal(0, 40, 770)), normal(1, 40), normal(2, 6, 770)
    inputs[1, 769], inputs[2, [0, 7, 8]], inputs[3], inputs[4] = 500, (-300, 400, 300), 0, 2
    error = Linear(weight, bias)(inputs) - (inputs @ weight.restore().T + bias)
    assert abs(error).max() < 1  # a step of 500 / 255 would give about 40


@seeded
@given(
    lengths=st.lists(st.integers(1, 40), min_size=1, max_size=3),
    head_width=st.sampled_from([4, 16, 26, 64]),
    scale=st.sampled_from([1, 10]),
)
def test_attention_stays_within_each_window(lengths, head_width, scale):
    projected = scale * normal(0, sum(lengths), 3 * 2 * head_width)
    owners = torch.tensor(np.repeat(range(len(lengths)), lengths))
    mask = owners[:, None] == owners
    expected = operations.attend(torch.from_numpy(projected)[None], mask, head_width)[0]
    found = attend(projected, starts([*lengths, 0]), head_width)
    assert abs(found - expected.numpy()).max() < 2e-4 * scale**2


def test_gelu_is_torchs():
    values = np.linspace(-30, 30, 6000, dtype=np.float32).reshape(3, -1)
    expected = functional.gelu(torch.from_numpy(values)).numpy()
    assert abs(kernels.gelu(values) - expected).max() < 1e-5
