"""Tiny networks and pipelines, and the checks that every parse must pass."""

from itertools import pairwise
from pathlib import Path

import nltk
import spacy
import torch
from spacy.training import Example

from spacy_propbank.annotation.roles import NUMBERED
from spacy_propbank.derivation.grammar import Scheme
from spacy_propbank.formats.treebank import escape
from spacy_propbank.network.encoders.huggingface import load_pretrained
from spacy_propbank.network.encoders.vocabulary import Vocabulary
from spacy_propbank.network.sizes import Sizes
from spacy_propbank.parsing.lexicon import Lexicon
from spacy_propbank.pipeline.storage import make_doc, read_sentences
from spacy_propbank.training.induction import induce_network

ROOT = Path(__file__).parents[1]
SIZES = {"hidden_width": 48, "memory_width": 16, "linker_width": 48}


def save_encoder(folder, sentences, model_type):
    """A Hugging Face encoder with random weights, whose pieces are these words and letters."""
    import transformers

    words = sorted({word.lower() for sentence in sentences for word in sentence.words})
    letters = [prefix + letter for prefix in ("", "##") for letter in "abcdefghijklmnopqrstuvwxyz"]
    pieces = dict.fromkeys(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words, *letters])
    Path(folder).mkdir(exist_ok=True)
    Path(folder, "vocab.txt").write_text("\n".join(pieces))
    transformers.BertTokenizerFast.from_pretrained(folder).save_pretrained(folder)
    config = transformers.AutoConfig.for_model(
        model_type,
        vocab_size=len(pieces),
        hidden_size=32,
        intermediate_size=64,
        num_hidden_layers=2,
        num_attention_heads=2,
        pad_token_id=int(model_type == "roberta"),
        initializer_range=0.1,
    )
    torch.manual_seed(0)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    return str(folder)


def random_network(sentences, encoder=None, *, seed=0, scale=0.3, **switches):
    """With no `encoder`, the paper's kind of network. Its outputs are far from uniform."""
    torch.manual_seed(seed)
    words = (
        load_pretrained(encoder) if encoder else Vocabulary.induce(sentences, width=8, min_count=2)
    )
    scheme = Scheme(**{"min_label_count": 1, **switches})
    network = induce_network(sentences, words, Lexicon(), scheme, Sizes(**SIZES))
    with torch.no_grad():
        for weights in (*network.ssn.parameters(), *network.linker.parameters()):
            weights.normal_(std=scale)
    return network.eval()


def examples(nlp, sentences):
    return [
        Example(make_doc(nlp.vocab, [s], annotate=False), make_doc(nlp.vocab, [s]))
        for s in sentences
    ]


def trained(sentences, n_steps, **model):
    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.add_pipe(
        "propbank_parser",
        config={"model": {"min_label_count": 1, "encoder_rate": 1.0, **SIZES, **model}},
    )
    gold = examples(nlp, sentences)
    optimizer = nlp.initialize(lambda: gold)
    optimizer.learn_rate = 0.003
    for _ in range(n_steps):
        nlp.update(gold, sgd=optimizer)
    return nlp


def annotation(doc):
    """Trees and frames, without the places of the words."""
    return [(s.words, s.tree, s.propositions) for s, _ in read_sentences(doc)]


def structure(doc):
    """Trees and frames, without words or scores."""
    return [
        (s.tree.without_roles(), [(*p[:2], [a[:3] for a in p.arguments]) for p in s.propositions])
        for s, _ in read_sentences(doc)
    ]


def assert_frames_are_well_formed(sentence):
    for proposition in sentence.propositions:
        spans = proposition.spans()
        assert all(left.end <= right.start for left, right in pairwise(spans))
        labels = [argument.label for argument in proposition.arguments]
        assert all(labels.count(label) <= 1 for label in NUMBERED)
        for index, label in enumerate(labels):
            assert label == "C-V" or not label.startswith("C-") or label[2:] in labels[:index]


def assert_is_well_formed(doc):
    for sent in doc.sents:
        words = [word for sentence, _ in read_sentences(sent) for word in sentence.words]
        assert "".join("".join(words).split()) == "".join(sent.text.split())
        string = sent._.parse_string
        assert (nltk.Tree.fromstring(string).leaves() if string else []) == [*map(escape, words)]
    for sentence, _ in read_sentences(doc):
        sentence.check()
        assert_frames_are_well_formed(sentence)
    for span in doc._.srl_spans:
        assert not span[0].is_space and not span[-1].is_space
    for frame in doc._.srl_frames:
        for argument in frame.arguments:
            span = argument.span
            assert span._.predicate == frame.predicate
            if span.text.split() == argument.text.split():
                assert span._.is_constituent or len(argument.pieces) > 1
                assert not span.start <= frame.predicate.i < span.end
