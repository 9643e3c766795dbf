"""Hypothesis strategies for trees and sentences. `@seeded` makes a property repeatable."""

from itertools import pairwise

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from spacy_propbank.annotation import Coverage, Phrase, Proposition, RoleSpan, Sentence, Tree

seeded = settings(
    max_examples=60,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)

CATEGORIES = ("S", "NP", "VP", "PP", "SBAR", "ADVP", "PRT")
TAGS = ("NN", "VBD", "DT", "IN", "MD", "PRP$", "-LRB-", ",", ".")
ROLES = ("A0", "A1", "A2", "AA", "AM-TMP", "AM-LOC", "AM-MOD", "R-A0", "C-A1")

plain_words = st.sampled_from(["Nina", "sold", "the", "piano", "(", "]", "\\", "#", "*", "-", "é"])
any_words = st.text(min_size=1, max_size=6).filter(str.strip)


@st.composite
def trees(draw, *, max_words=10, roles=False):
    """Any tree: with unary chains, without phrases, or with several children under the root."""
    n_words = draw(st.integers(1, max_words))
    role_sets = st.just(())
    if roles:
        role_sets = st.sets(st.sampled_from(ROLES), max_size=2).map(sorted).map(tuple)
    phrases, spans = [], [(0, n_words)]
    while spans:
        start, end = spans.pop()
        for category in draw(st.lists(st.sampled_from(CATEGORIES), max_size=2)):
            phrases.append(Phrase(category, start, end, draw(role_sets)))
        if end - start > 1:
            middle = draw(st.integers(start + 1, end - 1))
            spans += [(middle, end), (start, middle)]
    tags = tuple(draw(st.sampled_from(TAGS)) for _ in range(n_words))
    tag_roles = tuple(draw(role_sets) for _ in range(n_words))
    return Tree(tags, tuple(phrases), tag_roles if any(tag_roles) else ())


@st.composite
def propositions(draw, n_words, predicate):
    """A proposition whose arguments overlap neither each other nor the predicate."""
    bounds = sorted(draw(st.sets(st.integers(0, n_words))) | {predicate, predicate + 1})
    labels = st.none() | st.sampled_from([*ROLES, "C-V"])
    arguments = tuple(
        RoleSpan(label, start, end)
        for start, end in pairwise(bounds)
        if start != predicate and (label := draw(labels))
    )
    roleset = draw(st.sampled_from(["sell.01", "give_up.08", "take.LV", "play.XX"]))
    return Proposition(predicate, roleset, arguments)


@st.composite
def sentences(draw, *, max_words=10, words=plain_words):
    """A sentence with a tree and all its propositions."""
    tree = draw(trees(max_words=max_words))
    n_words = len(tree.tags)
    predicates = sorted(draw(st.sets(st.integers(0, n_words - 1), max_size=3)))
    return Sentence(
        tuple(draw(words) for _ in range(n_words)),
        (*(draw(st.booleans()) for _ in range(n_words - 1)), True),
        tree,
        tuple(draw(propositions(n_words, predicate)) for predicate in predicates),
        Coverage.ALL,
    )
