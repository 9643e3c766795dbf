import re

import pytest

from spacy_propbank.annotation import Phrase, Proposition, RoleSpan, Tree
from spacy_propbank.corpora.example_arguments import place_arguments, with_prepositions
from spacy_propbank.corpora.example_text import clean_example
from spacy_propbank.corpora.examples import find_predicate
from spacy_propbank.corpora.frames import Example, Role, Roleset, read_rolesets
from spacy_propbank.errors import FileFormatError, PropBankError
from spacy_propbank.formats.report import Report

FRAME_FILE = """<!DOCTYPE frameset SYSTEM "frameset.dtd">
<frameset><predicate lemma="mop_up"><roleset id="mop_up.02" name="clean">
  <aliases><alias pos="v">mop_up</alias><alias pos="n">mopping</alias></aliases>
  <roles><role n="0" f="pag" descr="cleaner"/><role n="m" f="loc" descr="place"/></roles>
  <example src="invented"><text>Al mopped
    it up.</text><rel>[mopped] [up]</rel>
    <arg n="0" f="">Al</arg><arg n="m" f="loc">there</arg></example>
</roleset></predicate></frameset>"""
MOP_UP = Roleset(
    "mop_up.02",
    "clean",
    (("mop_up", "v"), ("mopping", "n")),
    {"A0": Role("cleaner", "PAG")},
    (
        Example(
            "Al mopped it up.", "[mopped] [up]", "invented", (("A0", "Al"), ("AM-LOC", "there"))
        ),
    ),
)


def test_read_rolesets(tmp_path):
    (tmp_path / "mop.xml").write_text(FRAME_FILE)
    assert read_rolesets(tmp_path) == {"mop_up.02": MOP_UP}


def test_malformed_file_is_named_with_its_line(tmp_path):
    (tmp_path / "mop.xml").write_text(FRAME_FILE.replace("</aliases>", "</roles>"))
    with pytest.raises(FileFormatError, match=r"mop\.xml, line 3"):
        read_rolesets(tmp_path)


def test_folder_without_frames(tmp_path):
    with pytest.raises(PropBankError, match="fetch rolesets"):
        read_rolesets(tmp_path)


@pytest.mark.parametrize(
    ("example", "clean"),
    [
        ("[The ship]-1 was n't named *-1 .", "The ship wasn't named."),
        ("Al-1 tried [*-1]to sell [0] it *trace*-2.", "Al tried to sell it."),
        ("``We won *T*-1 ,'' she said -LRB- twice -RRB- .", '"We won," she said (twice).'),
        ("A two - year loan of $ 5 [*U*] .", "A two-year loan of $5."),
        ("It rose 2-3% - or so.", "It rose 2-3% - or so."),
    ],
)
def test_clean_example(example, clean):
    assert clean_example(example) == clean


@pytest.mark.parametrize(
    ("text", "relation", "position"),
    [
        ("Al mopped it up", "[mopped] [up]", 1),
        ("Mopping is dull", "mopping", 0),
        ("Al mopped and mopped", "mopped", None),
        ("Al was mopping", "was mopping", None),
        ("Al mopped", "", None),
    ],
)
def test_find_predicate(text, relation, position):
    assert find_predicate(text.split(), relation, MOP_UP) == position


def place(text, relation, arguments, report=None):
    """The arguments as "A0 the words; ..."."""
    example = Example(text, relation, "", tuple(each.split(" ", 1) for each in arguments))
    words = re.findall(r"Co\.|\w+|\S", clean_example(text))
    predicate = words.index(relation.split()[0].strip("[]"))
    spans = place_arguments(example, words, predicate, report or Report())
    return "; ".join(f"{label} {' '.join(words[start:end])}" for label, start, end, _ in spans)


@pytest.mark.parametrize(
    ("text", "relation", "arguments", "placed"),
    [
        ("The cat ate $5.", "ate", ["A1 $ 5 [*U*] .", "A0 the cat"], "A0 The cat; A1 $ 5"),
        ("We sued Ace Co. today", "sued", ["A1 Ace Co."], "A1 Ace Co."),
        ("Al mopped it up", "[mopped] [up]", ["AM-PNC it"], "AM-PRP it; C-V up"),
        ("Al is sure to win", "sure", ["A1 [Al] [to win]"], "A1 Al; C-A1 to win"),
        ("We fired Mr Bo", "fired", ["A1 [ Mr] [ Bo]"], "A1 Mr Bo"),
        ("[The old ship]-1 was sold *-1", "sold", ["A1 *-1"], "A1 The old ship"),
        ("[The old ship]-1 was sold *trace*-1", "sold", ["A1 *trace*"], "A1 The old ship"),
        ("Then she-2 tried [*-2] to go", "go", ["A0 [*-2]"], "A0 she"),
        ("Both men try * to go", "go", ["A0 * (= both men)"], "A0 Both men"),
        ("Men who *T* sing", "sing", ["A0 *T*", "AM-RCL who -> men"], "A0 Men; R-A0 who"),
    ],
)
def test_place_arguments(text, relation, arguments, placed):
    assert place(text, relation, arguments) == placed


def test_repeated_words_are_the_nearest_that_are_free():
    text = "it is so that he put it near it"
    example = Example(text, "put", "", (("A1", "it"), ("A2", "near it")))
    placed = place_arguments(example, text.split(), 5, Report())
    assert placed == (RoleSpan("A1", 6, 7), RoleSpan("A2", 7, 9))


@pytest.mark.parametrize(
    ("text", "argument", "cause"),
    [
        ("The old ship-1 was sold *-1", "A1 *-1", "no clear antecedent"),
        ("[Al]-1 said *-1 that * sold it", "A0 *", "no clear antecedent"),
        ("Alma sold it", "A0 Al", "not found"),
        ("Al sold it", "A1 sold it", "not found"),
        ("Al sold it", "AM- it", "no role"),
    ],
)
def test_what_cannot_be_placed_is_counted(text, argument, cause):
    report = Report()
    assert place(text, "sold", [argument], report) == ""
    [line] = report.lines()
    assert line.startswith("Left out 1 ") and cause in line


@pytest.mark.parametrize(
    ("given", "widened"),
    [
        ([("AM-TMP", 2, 3)], [("AM-TMP", 1, 3)]),
        ([("C-V", 1, 2), ("A1", 2, 3)], [("C-V", 1, 2), ("A1", 2, 3)]),
    ],
)
def test_a_phrase_gets_its_preposition_unless_that_is_taken(given, widened):
    tree = Tree(("VB", "IN", "NN"), (Phrase("VP", 0, 3), Phrase("PP", 1, 3), Phrase("NP", 2, 3)))
    proposition = Proposition(0, "go.02", tuple(RoleSpan(*each) for each in given))
    assert [each[:3] for each in with_prepositions(proposition, tree).arguments] == widened
