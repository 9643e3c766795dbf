"""The parser's words, where spaCy's tokens glue them together or only lay the text out."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc
from strategies import seeded
from tiny import annotation, assert_is_well_formed, structure

import spacy_propbank
from spacy_propbank.pipeline.tokens import split_token

GLUED = "It rose 5%\u2014analysts cheered."
PARTS = [
    *"\n\n  .,;:?!-#*`\"'()[]\u2014\u2013\u200b\ufeff\uff0c\u00b4\u2026",
    "--",
    "\n- ",
    "\n1. ",
]
PARTS += ["\n(a) ", "\n(b) ", "; or", "We", "The", " sold it", " go", "DON'T", "1998", "U.S."]
TYPED = st.lists(st.sampled_from(PARTS), max_size=25).map("".join)


def texts(items):
    return [each.text for each in items]


def arguments(doc):
    return [(f.roleset, a.label, a.text) for f in doc._.srl_frames for a in f.arguments]


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("It was late.--She went home.", "It was late. -- She went home."),
        (GLUED, "It rose 5% -- analysts cheered."),
        ("She waited,\u2014and he came.", "She waited, -- and he came."),
        ("I don't--I can't--say it;he knows.", "I don't -- I can't -- say it; he knows."),
        ("After lunch\uff0cwe cleaned the boat.", "After lunch, we cleaned the boat."),
        ('\ufeff"Go home," he said.', '"Go home," he said.'),
        ("It closed in 1998.The town shrank.", "It closed in 1998. The town shrank."),
        ("He didn\u00b4t call, and I can`t go.", "He didn't call, and I can't go."),
        ("She isn\u02bct here\u3002We left.", "She isn't here. We left."),
        ("I saw it (the dog).Then I ran.", "I saw it (the dog). Then I ran."),
        ("Did it come?we waited.", "Did it come? we waited."),
        ("``Go home,'' he said.", '"Go home," he said.'),
    ],
)
def test_glued_text_parses_as_spaced_ascii(nlp, typed, clean):
    doc = nlp(typed)
    assert_is_well_formed(doc)
    assert (doc.text, len(doc)) == (typed, len(nlp(clean)))
    assert structure(doc) == structure(nlp(clean))


@pytest.mark.parametrize(
    "text", ["I DON'T like it.", "He didn\u00b4t call.", "WE CAN\u2019T GO.", "You CANNOT stay."]
)
def test_odd_contractions_negate(nlp, text):
    assert "AM-NEG" in nlp(text)._.srl_frames[-1]


@pytest.mark.parametrize(
    "word",
    [
        *("https://example.com/a--b?Id=3,x", "example.com/Find?Q=1", "Ana.Ruiz@example.com"),
        *("1,000.50", "1990\u20131995", "3:30", "v2.1.0", "U.S.A.", "Ph.D.", "AT&T", "--verbose"),
        *("and/or", "O'Brien", "n't", "'ve", ":-)", "notes.txt", "ASP.NET"),
    ],
)
def test_these_stay_whole(word):
    assert split_token(word) == (word,)


def test_splitting_keeps_what_the_doc_holds(nlp):
    doc = nlp.make_doc(f"I can't go.  {GLUED}")
    first, doc.cats, doc.user_data["id"] = doc[0], {"news": 1.0}, 7
    ((parsed, context),) = nlp.pipe([(doc, "context")], as_tuples=True)
    assert parsed is doc and texts(doc[-7:-2]) == ["rose", "5", "%", "\u2014", "analysts"]
    assert (context, doc.cats, doc.user_data["id"]) == ("context", {"news": 1.0}, 7)
    assert (first.text, doc[2].norm_) == ("I", "not")


@pytest.mark.parametrize(
    "annotate",
    [
        lambda doc: setattr(doc[0], "tag_", "PRP"),
        lambda doc: setattr(doc[1], "is_sent_start", False),
        lambda doc: doc.spans.update(found=[doc[:1]]),
        lambda doc: doc.user_data.update({("._.", "mine", 0, None): True}),
    ],
)
def test_annotated_tokens_stay_and_spans_widen(nlp, annotate):
    doc = nlp.make_doc(GLUED)
    tokens = texts(doc)
    annotate(doc)
    assert texts(nlp(doc)) == tokens
    assert annotation(doc) == annotation(nlp(GLUED))
    cheered = doc._.srl_frames[-1]
    assert (cheered["A0"].text, cheered["A0"].span.text) == ("analysts", "5%\u2014analysts")
    assert cheered["A0"].span._.predicate.text == "cheered"


def test_supplied_words_stay(nlp):
    words = ["A", "well-known", "critic", "left.--She", "waved"]
    spaced = Doc(nlp.vocab, words, [True] * 4 + [False])
    assert texts(nlp(spaced)) == words
    for doc in (Doc(nlp.vocab, words), spacy_propbank.tokenized_doc(nlp.vocab, [words])):
        assert texts(nlp(doc)) == nlp(doc)._.trees[0].to_nltk().leaves() == words


def test_named_predicates_keep_their_tokens(nlp):
    doc = nlp.make_doc("Oh\u2014stop it, he said.")
    nlp.get_pipe("propbank_parser").label_predicates(doc, [4])
    assert [frame.predicate for frame in doc._.srl_frames] == [doc[4]]


@settings(seeded, max_examples=25)
@given(bounds=st.lists(st.integers(0, 14), min_size=2, max_size=4, unique=True).map(sorted))
def test_any_merge_before_or_after_keeps_the_arguments(nlp, bounds):
    def merge(doc):
        with doc.retokenize() as retokenizer:
            for start, end in zip(bounds[::2], bounds[1::2], strict=False):
                retokenizer.merge(doc[start:end])
        return doc

    text = "The board's decision to sell New York shops didn't raise $5."
    for doc in (merge(nlp(text)), nlp(merge(nlp.make_doc(text)))):
        assert_is_well_formed(doc)
        assert arguments(doc) == arguments(nlp(text))
        for span in (*doc[:]._.constituents, *(doc[i : i + 1] for i in range(len(doc)))):
            assert all(len(child) < len(span) for child in span._.children)
            assert len(span) == len(doc) or len(span._.parent) > len(span)


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("1. Ana opens it\n2. Omar edits it", "Ana opens it\n\nOmar edits it"),
        (
            "## Prices fell ##\n- Ana left\n* [x] Omar stayed",
            "Prices fell\n\nAna left\n\nOmar stayed",
        ),
        ("(1) Ana sang. (2) Omar danced.", "Ana sang. Omar danced."),
        ("You may not:\n(a) copy it; or\n(b) sell it.", "You may not: copy it; or sell it."),
    ],
)
def test_markers_are_leaves_and_change_no_argument(nlp, marked, plain):
    assert_is_well_formed(nlp(marked))
    assert arguments(nlp(marked)) == arguments(nlp(plain))


def test_an_argument_over_several_items_is_split_at_their_markers(nlp):
    frame = nlp("We sell:\n(a) red lamps;\n(b) old chairs; and\n(c) rugs.")._.srl_frames[0]
    assert texts(frame["A1"].pieces) == ["red lamps", "old chairs", "rugs"]


@seeded
@given(text=TYPED)
def test_any_typed_text_keeps_its_characters_and_parses_the_same_again(nlp, text):
    doc = nlp(text)
    assert doc.text == text
    assert_is_well_formed(doc)
    first = [words for words, *_ in annotation(doc)]
    assert [word for words in first for word in words] == [t.text for t in doc if not t.is_space]
    assert [words for words, *_ in annotation(nlp(doc))] == first
