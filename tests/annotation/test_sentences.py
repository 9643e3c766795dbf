from dataclasses import replace

import pytest

from spacy_propbank.annotation import Coverage, Proposition, RoleSpan, Sentence, Tree
from spacy_propbank.annotation.roles import from_ontonotes, to_ontonotes
from spacy_propbank.annotation.words import guess_spaces
from spacy_propbank.errors import PropBankError


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"words": ("Go", " ")}, "white space"),
        ({"spaces": (True,)}, "1 spaces"),
        ({"tree": Tree(("VB",), ())}, "1 tags"),
        ({"coverage": Coverage.VERBS}, "needs a tree"),
        ({"propositions": (Proposition(2, "go.02", ()),)}, "not a word here"),
        ({"propositions": (Proposition(0, "go.02", (RoleSpan("A4", 1, 3),)),)}, "does not lie"),
    ],
)
def test_check_names_the_fault(change, cause):
    with pytest.raises(PropBankError, match=cause):
        replace(Sentence(("Go", "home"), (True, True)), **change).check()


@pytest.mark.parametrize(
    ("long", "short"),
    [("ARG0", "A0"), ("ARGA", "AA"), ("R-ARGM-TMP", "R-AM-TMP"), ("C-ARG1", "C-A1"), ("C-V",) * 2],
)
def test_role_spellings(long, short):
    assert (from_ontonotes(long), to_ontonotes(short)) == (short, long)


def test_guessed_spacing():
    words = ("Ana", "'s", "lamp", "(", "$", "5", ")", "is", "n't", "here", ".")
    assert Sentence(words, guess_spaces(words)).text == "Ana's lamp ($5) isn't here."
