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
        ["Amb. Rice met U.S. Sen. Ana Ruiz in Oslo.", "That was all."],
        ["Use ``collections.abc.Mapping`` or socket.SOCK_RAW here."],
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
        ["The soil held Bacillus sp. and two kinds of mould.", "It was wet."],
        ["Add two tbsp. of oil to the pan.", "See Art. 5 and the 9th Cir. ruling."],
        ["The dept. bought 3 doz. eggs from Wrnt. Okafor.", "See para. 12 and Sched. 4 of it."],
        ["She was born in 1920.[3][4]", "Her father kept bees.[citation needed]", "He died."],
        ['"Run!" Omar bellowed.', '"Where to?"', "The others were already outside."],
        ["It takes a typing.Callable or a System.Action as its input."],
    ],
)
def test_sentences_are_found(nlp, expected):
    assert sentences(nlp.make_doc(" ".join(expected))) == expected


@pytest.mark.parametrize(
    "expected",
    [
        ["The mill closed in 1998.", "The town never recovered."],
        ["Did the bus come?", "We waited an hour."],
        ["Sales rose 5%.", "Nobody knew why!", "I did."],
        ["They moved to the U.S.", "The house was sold."],
        ["It was late.", "--She went home."],
        ["It was late.", '"Go home," she said.'],
        ['"Go home."', "She went."],
    ],
)
def test_a_sentence_needs_no_space_after_it(nlp, expected):
    assert sentences(nlp.make_doc("".join(expected))) == expected


@pytest.mark.parametrize(
    "expected",
    [
        ["Steps:", "1. Open the file", "2. Edit the header", "10) Save it"],
        ["# Install", "Run the installer.", "## 2. Use it ##", "pip does the rest."],
        ["You need", "- flour", "- two eggs, beaten\n  with a fork", "* brown ones"],
        ["Shopping:", "-milk", "-eggs"],
        ["Ingredients", "2 cups flour", "1 egg", "\u00bd tsp salt", "pepper"],
        ["It sold more than\n200 cars in May and\n300 in June."],
        ['The term "Operating\nAccount" means this one.'],
        ["\u2022 Fast setup", "\u2022Low cost", "The rest is up to you."],
        ["A. Scope", "B. Terms", "2.1 Fees", "2.2 Taxes"],
        ["Install\n=======", "run the installer."],
        ["**Results**", "Smith won."],
        ["Getting started", "The tool runs on any computer."],
        ["Early Life", "Moreno was born in a small town on the coast."],
        ["Yesterday we met\nJohn Moreno at the station."],
        ["All of the rules that apply here are set out on page\n12.", "They are short."],
        ["The plan that the council had put forward last spring\n- and lost - came back."],
        ["The book that we all had to read that year was by\nJ. Moreno, who taught us."],
        ["All of the fees that are owed under this lease by such\nEmployee are due in May."],
    ],
)
def test_headings_and_items_stand_alone_and_wrapped_lines_join(nlp, expected):
    assert sentences(nlp.make_doc("\n".join(expected))) == expected


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\r\n    "])
@pytest.mark.parametrize(
    "lines",
    [
        ["The Licensee shall not:", "(a) copy it;", "(b) sell it; or", "(c) remove any notice."],
        ["The fee covers", "1. the licence,", "2. support, and", "3. updates."],
        ["You may:", "- Read it;", "- Lend it;", "provided that you pay."],
        ["It ends if:", "(a) you either:", "(i) sell it; or", "(ii) die; or", "(b) we say so."],
    ],
)
def test_one_sentence_laid_out_as_a_list(nlp, lines, gap):
    text = gap.join(lines)
    assert sentences(nlp.make_doc(f"{text}\nThat is all.")) == [text, "That is all."]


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
