import pytest

from spacy_propbank.corpora.overlap import HeldOut

LONG = "The ferry did n't leave the northern harbour until the fog had lifted on Sunday ."
HELD_OUT = HeldOut(text.split() for text in [LONG, "Owls hunt voles .", "Thank you ."])


def test_case_punctuation_and_tokens_do_not_matter():
    assert LONG.upper().replace(" N'T", "N'T").replace(".", "!").split() in HELD_OUT
    assert ["Owls", "hunt", "mice"] not in HELD_OUT
    assert ["Thank", "you", "."] not in HELD_OUT


@pytest.mark.parametrize(
    ("text", "is_quoted"),
    [
        ("the northern harbour", True),
        ("We know that owls hunt voles at night", True),
        ("Nobody could leave the northern harbour until the fog had lifted at noon", True),
        ("Nobody could leave the northern harbour in winter", False),
        ("Thank you for the fog", False),
        ("the fog", False),
    ],
)
def test_quotations(text, is_quoted):
    assert HELD_OUT.is_quoted_by(text.split()) == is_quoted
