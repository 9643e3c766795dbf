"""The rules, on stored parses, so that a new model does not move them."""

import random
import sys
from dataclasses import replace

import pytest
from spacy.tokens import Doc, Token
from spacy.vocab import Vocab
from tiny import ROOT

from spacy_propbank import AnnotationError
from spacy_propbank.annotation import Coverage, Phrase, Proposition, RoleSpan, Sentence, Tree
from spacy_propbank.formats.conll import read_conll2005
from spacy_propbank.pipeline import lemmas
from spacy_propbank.pipeline.exports import to_statement_rows
from spacy_propbank.pipeline.statements import QUOTATION_REACH
from spacy_propbank.pipeline.storage import make_doc

STORED = list(read_conll2005(ROOT / "tests/fixtures/statements.conll", coverage=Coverage.ALL))
BY_TEXT = {sentence.text: sentence for sentence in STORED}
VOCAB = Vocab()


def parsed(*texts):
    return make_doc(VOCAB, [BY_TEXT[text] for text in texts])


def frame_of(text, word):
    return next(frame for frame in parsed(text)._.srl_frames if frame.predicate.text == word)


# Each sentence with its statements. A negated one starts with "-".
TABLE = """\
We will neither raise taxes nor cut benefits.
    -We will not raise taxes
    -We will not cut benefits

Neither the mayor nor the council approved it.
    -the mayor did not approve it
    -the council did not approve it

He neither smokes nor drinks.
    -He does not smoke
    -He does not drink

He did not call, nor did he write.
    -He did not call
    -he did not write

They will not raise but lower taxes.
    -They will not raise taxes
    They will lower taxes

He sold the house, but not the barn.
    He sold the house
    -He did not sell the barn

He not only sings but also dances.
    He sings
    He dances

Never have I seen such a storm.
    -I have never seen such a storm

She left without paying the bill.
    She left without paying the bill
    -She was not paying the bill

The Licensee shall not: (a) copy the Software; (b) sell the Software; or (c) remove any notice.
    -The Licensee shall not copy the Software
    -The Licensee shall not sell the Software
    -The Licensee shall not remove any notice

Ana and Ben sing.
    Ana sings
    Ben sings

Ana and Ben met in Paris.
    Ana and Ben met in Paris

Ana and Ben are friends.
    Ana and Ben are friends

Ana and Ben bought a car and a boat.
    Ana and Ben bought a car and a boat

She will buy a car or a boat.
    She will buy a car or a boat

He must not sell the car or the boat.
    -He must not sell the car
    -He must not sell the boat

She thanked the men and women.
    She thanked the men
    She thanked the women

The man whose car was stolen left.
    The man's car was stolen
    The man whose car was stolen left

She sold the house that Jack built.
    She sold the house that Jack built
    Jack built the house

She left the town where he was born.
    She left the town where he was born
    he was born in the town

Nobody who saw it left.
    -Nobody who saw it left

Prices rose, which worried the bank.
    Prices rose
    Prices rose worried the bank

She read the bill before signing it.
    She read the bill before signing it
    She was signing it [She read before]

"My dear fellow!" said Syme, and strolled away.
    Syme said My dear fellow
    Syme strolled away

He has yet to sign the bill.
    He has yet to sign the bill

He had health problems, reportedly colon cancer.
    He had health problems
    health problems are reportedly colon cancer

Having finished the book, she slept.
    she had finished the book
    she slept

Ada, a mathematician, wrote it.
    Ada is a mathematician
    Ada wrote it

He lives in Salt Lake City, Utah.
    He lives in Salt Lake City, Utah

She wants to leave the firm.
    She wants to leave the firm

She asked him to leave.
    She asked him to leave
    he was to leave [She asked]

The plan, officials said, would cut taxes.
    officials said the plan would cut taxes
    The plan would cut taxes [officials said]

She neither confirmed nor denied that he resigned.
    -She did not confirm that he resigned
    -She did not deny that he resigned
    he resigned [She did not deny]

If it rains, we will stay.
    it rains [If]
    we will stay if it rains

Close the door.
    you close the door [command]
"""
READINGS = {text: rest for text, *rest in (b.strip().split("\n    ") for b in TABLE.split("\n\n"))}


@pytest.mark.parametrize("text", READINGS)
def test_statements_read_as_clauses(text):
    found = ["-" * each.negated + each.text for each in parsed(text)._.statements]
    assert found == READINGS[text]


@pytest.mark.parametrize(
    ("text", "verb", "kinds"),
    [
        ("He denied that he took the money.", "denied", ""),
        ("He denied that he took the money.", "took", "report"),
        ("According to police, the driver fled.", "fled", "report"),
        ("As police claim, the driver fled.", "fled", "report"),
        ("Per the report, the bridge failed.", "failed", "report"),
        ("She earns ten dollars per hour.", "earns", ""),
        ("As he said his prayers, the bell rang.", "rang", ""),
        ("Few senators supported the bill.", "supported", "hedge"),
        ("A few senators supported the bill.", "supported", ""),
        ("She wants to leave the firm.", "leave", "complement"),
        ("She began to sing.", "sing", ""),
        ("The claim that he lied is false.", "lied", "complement"),
        ("It is possible that prices will rise.", "rise", "complement"),
        ("If it rains, we will stay.", "rains", "supposition"),
        ("If it rains, we will stay.", "stay", "condition"),
        ("Had he known, he would have stayed.", "known", "supposition"),
        ("He shall pay, provided that the goods arrive.", "pay", "condition"),
        ("He shall pay, provided that the goods arrive.", "arrive", "supposition"),
        ("He left because it rained.", "rained", ""),
        ("He went to Paris to study art.", "study", "purpose"),
        ("She must knock before entering.", "entering", "circumstance"),
        ("Either the tenant pays or the landlord sues.", "sues", "alternative"),
        ("Any person who copies it shall pay.", "copies", "restriction"),
        ("He almost fell.", "fell", "hedge"),
        ("Did you see the man who left?", "see", "question"),
        ("Did you see the man who left?", "left", ""),
        ("Police said the man, who was 40, had fled.", "was", "report"),
        (
            "In the event Ubisoft identifies any bugs, Ubisoft shall report them.",
            "identifies",
            "supposition",
        ),
        ("Once the fee is paid, the licence begins.", "paid", "supposition"),
        ("Where the Licensee breaches it, the Licensor terminates it.", "breaches", "supposition"),
        ("We will celebrate the day he resigns.", "resigns", "supposition"),
        ("He smiled when she arrived.", "arrived", ""),
        ("He died before finishing the book.", "finishing", "circumstance"),
        ("In his view, the senate ignored the voters.", "ignored", "report"),
        ("In view of the cost, the senate waited.", "waited", ""),
        ("They are looking for a nurse who speaks French.", "speaks", "restriction"),
        ("He hardly touched the food.", "touched", "hedge"),
        ("He has yet to sign the bill.", "sign", "complement"),
        ('He asked, "Did it come?"', "asked", ""),
        ('"If it rains," she said, "we will stay."', "said", ""),
    ],
)
def test_contexts(text, verb, kinds):
    (statement,) = (s for s in parsed(text)._.statements if s.frame.predicate.text == verb)
    assert " ".join(context.kind for context in statement.contexts) == kinds
    assert statement.asserted == (not kinds)


@pytest.mark.parametrize(
    ("text", "triple"),
    [
        ("The governor signed the bills.", ("governor", "sign", "bill")),
        ("The bill was signed by the governor.", ("governor", "sign", "bill")),
        ("John gave Mary a book.", ("john", "give", "book")),
        ("Mary was given a book by John.", ("john", "give", "book")),
        ("Ada Lovelace relied on them.", ("ada lovelace", "rely on", "they")),
        ("She gave the habit up.", ("she", "give up", "habit")),
        ("He saw nothing.", ("he", "not see", "anything")),
        ("He didn't see anything.", ("he", "not see", "anything")),
        ("She wants to leave the firm.", ("she", "want to leave", "firm")),
        ("She will buy a car or a boat.", ("she", "buy", "car or boat")),
        ("The game has to be approved by the maker.", ("maker", "approve", "game")),
        ("He pleaded not guilty.", ("he", "plead", "not guilty")),
        ("The jury found him not guilty.", ("jury", "find", "not guilty")),
    ],
)
def test_triples(text, triple):
    assert [statement.triple for statement in parsed(text)._.statements] == [triple]


@pytest.mark.parametrize(
    ("text", "verb", "negated"),
    [
        ("We will neither raise taxes nor cut benefits.", "raise", True),
        ("We will neither raise taxes nor cut benefits.", "cut", True),
        ("In no event shall the Licensor be liable.", "be", True),
        ("No one signed it.", "signed", True),
        ("He saw nothing.", "saw", True),
        ("He no longer works here.", "works", True),
        ("They provide support at no cost.", "provide", False),
        ("He paid no more than ten dollars.", "paid", False),
        ("Nobody who saw it left.", "saw", False),
        ("They will not raise but lower taxes.", "lower", False),
    ],
)
def test_negation(text, verb, negated):
    assert frame_of(text, verb).negated == negated


def test_modals():
    doc = parsed("They have to pay.", "She won't try.", "He almost fell.")
    assert [statement.modal for statement in doc._.statements] == ["have to", "will", None]


@pytest.mark.parametrize(
    ("text", "modals"),
    [
        ("The Licensee need not pay.", ["need"]),
        ("You had better leave.", ["had better"]),
        ("He has yet to sign the bill.", [None]),
        ("Should it rain, we should stay.", [None, "should"]),
    ],
)
def test_modals_by_use_and_not_by_tag(text, modals):
    assert [statement.modal for statement in parsed(text)._.statements] == modals


def test_an_adverb_hedges_an_apposition():
    main, apposition = parsed("He had health problems, reportedly colon cancer.")._.statements
    assert main.asserted and apposition.contexts == (("report", "reportedly"),)


def test_a_bare_infinitive_is_not_asserted():
    sentence = BY_TEXT["Close the door."]
    frame = Proposition(0, "close.01", (RoleSpan("A0", 1, 3),))
    cut = Tree(sentence.tree.tags, (Phrase("VP", 0, 1), Phrase("NP", 1, 3)))
    doc = make_doc(VOCAB, [replace(sentence, tree=cut, propositions=(frame,))])
    assert [statement.asserted for statement in doc._.statements] == [False]


def test_single_quotation_marks_pair_up_on_their_own():
    def is_last_asserted(*texts):
        return parsed(*texts)._.statements[-1].asserted

    opening, closing, plain = "'I took the money.", "I hid it in the barn.'", "They have to pay."
    assert not is_last_asserted(opening, plain)
    assert is_last_asserted(opening, closing, plain)
    assert not is_last_asserted('"We won.', opening, closing, plain)
    assert not is_last_asserted(opening, "The boys' dog barked.", plain)


def test_members_of_frames_and_arguments():
    frame = frame_of("The bill has not been signed by the mayor or the governor.", "signed")
    assert (frame.lemma, frame.voice, frame.tense) == ("sign", "passive", "present")
    assert [token.text for token in frame.auxiliaries] == ["has", "been"]
    assert frame.roleset_score is None
    agent, patient = frame["A0"], frame["A1"]
    assert (agent.preposition.text, agent.head.text) == ("by", "mayor")
    assert [span.text for span in agent.conjuncts] == ["the mayor", "the governor"]
    assert (patient.preposition, patient.conjuncts) == (None, [patient.span])

    flat = frame_of("She thanked the men and women.", "thanked")["A1"]
    assert ([span.text for span in flat.conjuncts], flat.head.text) == (["the men", "women"], "men")
    assert frame_of("He denied that he took the money.", "denied")["A1"].head.text == "took"
    assert frame_of("She wants to leave the firm.", "wants")["A1"].head.text == "leave"
    noun = frame_of("The claim that he lied is false.", "claim")
    assert (noun.voice, noun.tense, noun.auxiliaries) == (None, None, [])


def test_roles_have_two_spellings():
    frame = frame_of("He didn't see anything.", "see")
    assert frame.get("ARG0") == frame["A0"]
    assert frame.get_all("ARGM-NEG") == [frame["ARGM-NEG"]] == [frame["AM-NEG"]]
    assert "ARG1" in frame and "ARG2" not in frame


def test_lemmas_follow_the_pipeline():
    doc = parsed("The governor signed the bills.")
    doc[2].lemma_, doc[4].lemma_ = "ink", "Law"
    assert doc._.statements[0].frame.lemma == "ink"
    assert doc._.statements[0].triple == ("governor", "ink", "law")


def test_loading_lemmas_keeps_a_users_extension():
    lemmas._library()
    saved = Token.get_extension("lemma")
    Token.set_extension("lemma", getter=lambda token: "mine", force=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.delitem(sys.modules, "lemminflect")
        lemmas._library.__wrapped__()
    assert parsed("He almost fell.")[0]._.lemma == "mine"
    Token.set_extension("lemma", method=saved[1], force=True)


def test_parts_have_their_places():
    apposition, main = parsed("Ada, a mathematician, wrote it.")._.statements
    assert (apposition.frame, apposition.relation.words, apposition.relation.spans) == (
        None,
        ("is",),
        [],
    )
    assert (main.subject.role, [(s.start, s.end) for s in main.subject.spans]) == ("A0", [(0, 1)])
    second = parsed("We will neither raise taxes nor cut benefits.")._.statements[1]
    assert [span.text for span in second.relation.spans] == ["will", "cut"]


def test_a_quotation_runs_over_sentences_and_ends():
    texts = (
        '"We won.',
        "He almost fell.",
        "They have to pay.",
        'It was easy," she said.',
        "No one signed it.",
    )
    doc = parsed(*texts)
    kinds = [s.contexts[0].kind if s.contexts else "" for s in doc._.statements]
    assert kinds == ["quotation", "quotation", "quotation", "report", "", ""]
    assert [each for sent in doc.sents for each in sent._.statements] == doc._.statements

    doc = parsed(texts[0], *[texts[2]] * (QUOTATION_REACH // len(texts[2]) + 1))
    assert not doc._.statements[1].asserted and doc._.statements[-1].asserted
    assert [each for sent in doc.sents for each in sent._.statements] == doc._.statements


def test_a_span_has_the_statements_of_its_verbs():
    doc = parsed("He denied that he took the money.")
    assert [statement.clause for statement in doc[3:]._.statements] == ["he took the money"]
    assert doc[:0]._.statements == []


def test_rows():
    docs = [parsed("He almost fell."), parsed("They have to pay.", "No one signed it.")]
    rows = to_statement_rows(docs)
    assert [(row["doc"], row["sentence"]) for row in rows] == [(0, 0), (1, 0), (1, 1)]
    assert (rows[0]["asserted"], rows[0]["context_kinds"]) == (False, "hedge")
    assert docs[1].text[rows[2]["start"] :] == "signed it."
    assert (rows[2]["subject"], rows[2]["objects"], rows[2]["negated"]) == ("No one", "it", True)


def test_a_doc_without_trees_says_so():
    with pytest.raises(AnnotationError, match="propbank_parser"):
        _ = Doc(VOCAB, ["Dogs", "bark"])._.statements
    with pytest.raises(AnnotationError, match="no tree"):
        _ = make_doc(VOCAB, [replace(STORED[0], tree=None)])._.statements


def test_depth_meets_no_recursion_limit():
    n_words = 1200
    phrases = [Phrase(c, at, n_words) for at in range(0, n_words, 2) for c in ("NP", "PP")]
    phrases = [p._replace(start=p.start + (p.category == "PP")) for p in phrases]
    tree = Tree(("NN", "IN") * (n_words // 2), tuple(phrases))
    whole = Tree.join([Tree(("PRP", "VBD"), ()), tree])
    top = (Phrase("S", 0, n_words + 2), Phrase("NP", 0, 1), Phrase("VP", 1, n_words + 2))
    words = ("She", "saw", *("part", "of") * (n_words // 2))
    frame = Proposition(1, "see.01", (RoleSpan("A1", 2, len(words)),))
    sentence = Sentence(
        words, (True,) * len(words), Tree(whole.tags, top + whole.phrases), (frame,)
    )
    assert make_doc(VOCAB, [sentence])._.statements[0].triple == ("she", "see", "part")


def garbled(rng):
    """A stored sentence with some words, tags, categories and roles taken from the others."""
    sentence = rng.choice(STORED)
    words, tags = list(sentence.words), list(sentence.tree.tags)
    for at in rng.sample(range(len(words)), 2):
        other = rng.choice(STORED)
        place = rng.randrange(len(other.words))
        words[at], tags[at] = other.words[place], other.tree.tags[place]
    phrases = tuple(
        each._replace(category=rng.choice(rng.choice(STORED).tree.phrases).category)
        if rng.random() < 0.15
        else each
        for each in sentence.tree.phrases
        if rng.random() < 0.95
    )
    propositions = tuple(
        each._replace(
            arguments=tuple(a._replace(start=rng.randrange(a.end)) for a in each.arguments)
        )
        if rng.random() < 0.2
        else each
        for each in sentence.propositions
    )
    tree = Tree(tuple(tags), phrases)
    return replace(sentence, words=tuple(words), tree=tree, propositions=propositions)


def test_any_tree_gives_whole_statements():
    rng, n_statements = random.Random(0), 0
    for _ in range(1500):
        doc = make_doc(VOCAB, [garbled(rng)])
        for frame in doc._.srl_frames:
            assert frame.negated in (True, False)
            for argument in frame.arguments:
                assert argument.span.start <= argument.head.i < argument.span.end
                assert all(argument.span.start <= each.start for each in argument.conjuncts)
        for statement in doc._.statements:
            n_statements += 1
            parts = statement.subject, statement.relation, *statement.objects
            assert all(part.words and all(part.spans) for part in parts)
            assert statement.triple[1] and statement.text.startswith(statement.clause)
            assert 0 < statement.score <= 1
    assert n_statements > 1000
