"""Training through spaCy's Python interface."""

import pickle
from dataclasses import replace

import pytest
import spacy
import torch
from spacy.training import Example
from tiny import SIZES, annotation, examples, trained

from spacy_propbank import AnnotationError, ModelError
from spacy_propbank.annotation import Coverage, Sentence
from spacy_propbank.pipeline.storage import read_sentences

TOK2VEC = {
    "@architectures": "spacy.HashEmbedCNN.v2",
    "width": 32,
    "depth": 1,
    "embed_size": 200,
    "window_size": 1,
    "maxout_pieces": 2,
    "subword_features": False,
    "pretrained_vectors": False,
}


@pytest.fixture(scope="module", params=["pretrained", "tok2vec"])
def overfit(request, sample, tiny_bert):
    return trained(sample[:6], 80, encoder=tiny_bert if request.param == "pretrained" else TOK2VEC)


def weights(nlp):
    return nlp.get_pipe("propbank_parser").shim.network.state_dict()


def test_it_overfits(overfit, sample):
    scores = overfit.evaluate(examples(overfit, sample[:6]))
    for key in ("tree_f", "roles_f", "rolesets_f", "derivation_f", "tree_tag_acc", "spans_roles_f"):
        assert scores[key] == 1


def test_the_papers_model_overfits_and_shows_its_own_roles(sample):
    nlp = trained(sample[:6], 150, encoder=None, min_word_count=1, linker_width=0, modify=True)
    nlp.get_pipe("propbank_parser").options = replace(nlp.pipeline[0][1].options, beam_width=20)
    assert nlp.evaluate(examples(nlp, sample[:6]))["role_tree_f"] == 1
    assert "(NP-A0 (DT The) (NN baker))" in nlp(sample[0].text)[:]._.propbank_string


def test_own_weights_are_restored_exactly(overfit, tmp_path):
    overfit.to_disk(tmp_path)
    from_bytes = spacy.util.load_model_from_config(overfit.config).from_bytes(overfit.to_bytes())
    sourced = spacy.blank("en")
    sourced.add_pipe("propbank_parser", source=spacy.load(tmp_path))
    text = "The neighbour sold her ladder at noon."
    for copy in (spacy.load(tmp_path), from_bytes, sourced, pickle.loads(pickle.dumps(overfit))):
        assert all(map(torch.equal, weights(copy).values(), weights(overfit).values()))
        assert annotation(copy(text)) == annotation(overfit(text))


def test_fine_tuning_the_packaged_model_learns_new_names(sample, tmp_path):
    def renamed(sentence):
        propositions = tuple(
            p._replace(
                roleset=p.roleset.replace(".01", ".99"),
                arguments=tuple(
                    a._replace(label=a.label.replace("TMP", "WHEN")) for a in p.arguments
                ),
            )
            for p in sentence.propositions
        )
        phrases = tuple(
            p._replace(category=p.category.replace("PP", "PX")) for p in sentence.tree.phrases
        )
        return replace(
            sentence, tree=replace(sentence.tree, phrases=phrases), propositions=propositions
        )

    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.add_pipe("propbank_parser")
    optimizer = nlp.resume_training()
    nlp.update(examples(nlp, sample[:2]), sgd=optimizer)  # the optimizer has state before they come
    gold = examples(nlp, map(renamed, sample[:2]))
    for _ in range(40):
        nlp.update(gold, sgd=optimizer)
    nlp.to_disk(tmp_path)
    doc = spacy.load(tmp_path)(sample[0].text)
    assert doc._.srl_frames[0].roleset == "open.99"
    assert "(PX-AM-WHEN (IN before)" in doc[:]._.propbank_string


def test_a_student_learns_bare_words_from_its_teacher(overfit, sample, tiny_bert, tmp_path):
    overfit.to_disk(tmp_path)
    nlp = spacy.blank("en")
    nlp.add_pipe(
        "propbank_parser",
        config={"model": {"encoder": tiny_bert, "n_layers": 1, "encoder_rate": 1.0, **SIZES}},
    )
    gold = examples(nlp, sample[:6])
    bare = examples(nlp, [Sentence(each.words, each.spaces) for each in sample[:6]])
    nlp.get_pipe("propbank_parser").initialize(lambda: bare, teacher=str(tmp_path))
    optimizer = nlp.create_optimizer()
    optimizer.learn_rate = 0.003
    for _ in range(80):
        nlp.update(bare, sgd=optimizer)
    assert nlp.evaluate(gold)["roles_f"] == 1
    assert len(nlp.get_pipe("propbank_parser").shim.network.encoder.layers) == 1


def test_averages_trail_the_weights_and_are_used_only_when_asked_for(sample, tiny_bert):
    nlp = trained(sample[:2], 0, encoder=tiny_bert)
    optimizer, seen = nlp.create_optimizer(), []
    optimizer.averages = {}
    for _ in range(2):
        nlp.update(examples(nlp, sample[:2]), sgd=optimizer)
        seen.append(weights(nlp)["ssn.move.bias"].clone())
    with nlp.use_params(optimizer.averages), nlp.use_params(optimizer.averages):
        saved = nlp.to_bytes()
    assert torch.equal(weights(nlp)["ssn.move.bias"], seen[1])
    assert torch.allclose(
        weights(nlp.from_bytes(saved))["ssn.move.bias"], seen[0].lerp(seen[1], 0.75)
    )


def test_data_without_gold_is_an_error(sample):
    nlp = spacy.blank("en")
    nlp.add_pipe("propbank_parser")
    bare = [Example.from_dict(nlp.make_doc(sentence.text), {}) for sentence in sample[:2]]
    treeless = examples(nlp, [replace(sentence, tree=None) for sentence in sample[:2]])
    with pytest.raises(AnnotationError, match="no trees or frames"):
        nlp.initialize(lambda: bare)
    with pytest.raises(AnnotationError, match="no trees or frames"):
        nlp.update(bare)
    with pytest.raises(AnnotationError, match="no gold tree"):
        nlp.initialize(lambda: treeless)


def test_a_rate_that_stays_at_zero_is_an_error(overfit, sample):
    optimizer = overfit.create_optimizer()
    optimizer.learn_rate, optimizer.schedules = 0.0, {"learn_rate": iter([0.001])}
    with pytest.raises(ModelError, match="step_schedules"):
        for _ in range(2):
            overfit.update(examples(overfit, sample[:1]), sgd=optimizer)


def test_fine_tuning_rehearses_the_frames_that_the_gold_leaves_open(nlp):
    ((full, _),) = read_sentences(nlp("Her decision to leave angered the board."))
    verbs = replace(full, propositions=full.propositions[2:], coverage=Coverage.VERBS)
    tuned = spacy.blank("en")
    parser = tuned.add_pipe("propbank_parser")
    parser.initialize(lambda: examples(tuned, [verbs]), fine_tune=True)
    (filled,) = parser.shim.learner.rehearsal([verbs])
    assert [full.words[each.predicate] for each in filled.propositions] == ["decision", "angered"]
