import random

import pytest
import spacy

from spacy_propbank.batch.tokenizing import tokenize


@pytest.fixture(scope="module")
def blank():
    return spacy.blank("en")


@pytest.mark.parametrize("marks", ["=", "😀", "(", ")", "_", "!?"])
def test_a_long_row_of_marks_is_a_few_tokens(blank, marks):
    doc = tokenize(blank, f"I can't{marks * (8000 // len(marks))} go.")
    assert [token.norm_ for token in (*doc[:3], *doc[-2:])] == ["i", "can", "not", "go", "."]
    assert [len(token) for token in doc[3:-2]] == [201] * 38 + [362]
    assert not doc.has_annotation("SENT_START")


def test_a_long_address_stays_whole(blank):
    address = "https://example.org/" + "chapter/" * 100
    assert [token.text for token in tokenize(blank, f"See {address}")] == ["See", address]


def test_the_text_is_kept_and_spacy_gets_few_marks_at_once(blank, monkeypatch):
    given = []
    monkeypatch.setattr(blank, "make_doc", lambda text: given.append(text) or blank.tokenizer(text))
    rng = random.Random(0)
    for _ in range(40):
        units = rng.choices(["=", "'s", "a:", " ", "\n", "word"], k=6)
        text = "".join(unit * rng.choice([1, 2, 200, 201, 450]) for unit in units)
        assert tokenize(blank, text).text == text
    words = (word for text in given for word in text.split())
    assert max(sum(not each.isalnum() for each in word) for word in words) == 200
