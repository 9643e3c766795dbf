import pytest
from spacy.tokens import Doc

from spacy_propbank.pipeline.sentences import segment, write_bounds


def sentences(doc):
    write_bounds(doc, segment(doc))
    return [sent.text.strip() for sent in doc.sents]


@pytest.mark.parametrize(
    "expected",
    [
        ["It rained.", "We stayed in!", "Did you?", "No."],
        ["Dr. Ruiz met Mrs. Lee at 5 p.m. on Friday.", "It took approx. two hours."],
        ["They moved to the U.S.", "The U.S. Senate met."],
        ["J. K. Moreno wrote it, e.g. The Well.", "See No. 5 and Fig. 2."],
        ['"Why?" she asked.', '"Stop!" Omar said.', '"Go home."', "He went."],
        ["\u201cIt is late.\u201d", "\u201cYes,\u201d I said."],
        ["He left (at last!) and slept.", "(It was dark.)", "We ate."],
        ["Oh! how it rained.", "Wait... what happened...", "Nobody knows."],
        [
            "great food!!",
            "loved it :)",
        ],
        ["He paid.\u200b", "Ana sang. \u200b", "Omar left."],
        ["1. Open the box.", "2. Take it out."],
    ],
)
def test_sentences_are_found(nlp, expected):
    assert sentences(nlp.make_doc(" ".join(expected))) == expected


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_blank_line_ends_a_sentence_and_a_line_break_does_not(nlp, newline):
    text = "\nA title\n \nThe clerk\nsigned it".replace("\n", newline)
    assert sentences(nlp.make_doc(text)) == ["A title", f"The clerk{newline}signed it"]


def test_preset_bounds_are_kept_and_missing_ones_found(nlp):
    starts = [True, True, None, False, None, None]
    doc = Doc(nlp.vocab, words=["Go", "Run", ".", "Sit", ".", "Eat"], sent_starts=starts)
    assert sentences(doc) == ["Go", "Run . Sit .", "Eat"]


def test_parsing_again_leaves_only_the_new_annotation(nlp):
    doc = nlp("Ana sang. Omar danced.")
    assert len(doc._.trees) == 2
    doc[3].is_sent_start = False
    assert [len(tree.tags) for tree in nlp(doc)._.trees] == [6]
    assert len(doc.user_data) == 1
