from dataclasses import replace

import pytest
from hypothesis import given
from strategies import seeded, sentences

from spacy_propbank.annotation import Coverage, Phrase, Proposition, RoleSpan, Sentence, Tree
from spacy_propbank.scoring import Counts, Scores


def sentence(text, phrases=None, propositions=(), coverage=Coverage.ALL):
    words, tags = zip(*(token.split("/") for token in text.split()), strict=True)
    tree = None if phrases is None else Tree(tags, tuple(Phrase(*each) for each in phrases))
    return Sentence(words, (True,) * len(words), tree, tuple(propositions), coverage)


def proposition(predicate, roleset, *arguments):
    return Proposition(predicate, roleset, tuple(RoleSpan(*each) for each in arguments))


def document(sentences):
    offset = 0
    for each in sentences:
        offsets = []
        for word in each.words:
            offsets.append(offset)
            offset += len(word)
        yield each, offsets


def compare(gold, system, **settings):
    scores = Scores(**settings)
    scores.add(document(gold), document(system))
    return scores


TEXT = "Ana/NNP made/VBD an/DT offer/NN ./."
PHRASES = [("S", 0, 5), ("NP", 0, 1), ("VP", 1, 4), ("NP", 2, 4)]
MADE = proposition(1, "make.01", ("A0", 0, 1), ("A1", 2, 4))
OFFER = proposition(3, "offer.01", ("A2", 0, 1))
FULL = sentence(TEXT, PHRASES, [MADE, OFFER])


@seeded
@given(gold=sentences())
def test_gold_scores_perfectly_against_itself(gold):
    scores = compare([gold], [gold]).to_dict()
    own = [key for key in scores if key.startswith("derivation") or key == "roles_per_type"]
    assert {value for key, value in scores.items() if key not in own} <= {1.0, None}


def test_punctuation_goes_by_the_gold_tags():
    gold = sentence("go/VB up/RP ./.", [("S", 0, 3), ("S", 0, 2), ("PRT", 1, 2)])
    system = sentence("go/. up/RP ./NN", [("S", 0, 3), ("ADVP", 1, 3), ("NP", 2, 3)])
    scores = compare([gold], [system])
    assert scores.tree == Counts(matched=2, gold=3, system=2)
    assert scores.to_dict()["tree_tag_acc"] == pytest.approx(1 / 3)


def test_tokens_and_sentence_bounds_may_differ():
    system = [
        sentence("A/NNP na/NNP", [("NP", 0, 2)]),
        sentence(
            "made/VBD anoffer/NN ./.",
            [("VP", 0, 2), ("NP", 1, 2)],
            [proposition(0, "make.01", ("A1", 1, 2))],
        ),
    ]
    scores = compare([FULL], system)
    assert scores.tree == Counts(matched=3, gold=4, system=3)
    assert scores.roles == Counts(matched=1, gold=3, system=1)
    assert (scores.verb_roles.gold, scores.nonverb_roles.gold) == (2, 1)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ([("A1", 0, 1), ("C-A1", 2, 3), ("C-V", 3, 4)], Counts(1, 1, 1)),
        ([("C-A1", 0, 1), ("C-A1", 2, 3)], Counts(1, 1, 1)),
        ([("A1", 0, 1)], Counts(0, 1, 1)),
        ([("A1", 0, 1), ("R-A1", 2, 3)], Counts(0, 1, 2)),
    ],
)
def test_split_argument_is_all_or_nothing(arguments, expected):
    gold = sentence(TEXT, None, [proposition(1, "make.01", ("A1", 0, 1), ("C-A1", 2, 3))])
    system = sentence(TEXT, None, [proposition(1, "make.01", *arguments)])
    assert compare([gold], [system]).roles == expected


@pytest.mark.parametrize(
    ("coverage", "n_excess", "role_tree"),
    [
        (Coverage.ALL, 2, Counts(3, 4, 4)),
        (Coverage.VERBS, 0, Counts(4, 4, 4)),
        (Coverage.NONE, 0, Counts()),
    ],
)
def test_predicate_is_spurious_only_where_the_gold_would_have_it(coverage, n_excess, role_tree):
    scores = compare([sentence(TEXT, PHRASES, [MADE], coverage)], [FULL])
    assert scores.roles.excess + scores.predicates.excess == n_excess
    assert scores.role_tree == role_tree


def test_spurious_verb_counts_under_verb_coverage():
    scores = compare([sentence(TEXT, PHRASES, [], Coverage.VERBS)], [FULL])
    assert scores.roles == scores.verb_roles == Counts(0, 0, 2)


def test_unknown_senses_and_arguments_are_left_out():
    gold = sentence(TEXT, None, [MADE._replace(roleset="make.XX"), OFFER._replace(arguments=None)])
    scores = compare([gold], [FULL])
    assert (scores.rolesets, scores.roles) == (Counts(1, 1, 1), Counts(2, 2, 2))
    flat = scores.to_dict()
    assert flat["roles_per_type"] == {role: {"p": 1, "r": 1, "f": 1} for role in ("A0", "A1")}
    assert flat["tree_f"] is flat["verb_roles_f"] is flat["tree_tag_acc"] is None


def test_bare_tree_says_nothing_of_roles_unless_told_to():
    gold = sentence(TEXT, PHRASES, [], Coverage.NONE)
    known = {key for key, value in compare([gold], [FULL]).to_dict().items() if value is not None}
    assert known == {"tree_p", "tree_r", "tree_f", "tree_tag_acc"}
    assert compare([gold], [FULL], trees_bear_roles=True).role_tree == Counts(2, 4, 4)


def test_derivation_is_scored_on_its_own_labels():
    own = sentence(TEXT, [("S", 0, 5), ("NP", 0, 1, ("A2", "A0")), ("VP", 1, 4), ("NP", 2, 4)])
    scores = compare([FULL], [replace(FULL, tree=own.tree)])
    assert (scores.tree.f, scores.role_tree.f, scores.derivation.f) == (1, 1, 0.75)


@pytest.mark.parametrize(
    ("found", "counts"),
    [
        ([("A0", 0, 1), ("A1", 2, 4), ("AM-TMP", 4, 5)], Counts(1, 1, 1)),
        ([("A1", 3, 4)], Counts(0, 1, 1)),
        ([("A2", 2, 4), ("A1", 0, 1)], Counts(0, 1, 2)),
        ([("A0", 0, 1)], Counts(0, 1, 0)),
    ],
)
def test_partial_gold_judges_only_what_it_confirms_or_rules_out(found, counts):
    partial = proposition(1, "make.01", ("A1", 2, 4))._replace(is_partial=True)
    system = sentence(TEXT, PHRASES, [proposition(1, "make.01", *found)])
    scores = compare([sentence(TEXT, PHRASES, [partial])], [system])
    assert (scores.roles, scores.role_tree) == (counts, Counts())
