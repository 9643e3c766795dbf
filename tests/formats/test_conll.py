from dataclasses import replace

import pytest
from hypothesis import given
from strategies import seeded, sentences

from spacy_propbank.annotation import Coverage, Phrase, Proposition, RoleSpan, Sentence, Tree
from spacy_propbank.errors import FileFormatError, PropBankError
from spacy_propbank.formats.conll import format_conll2005, read_conll2005, read_conll2012
from spacy_propbank.formats.detect import Format, detect_format
from spacy_propbank.formats.report import Report

RELEASE = """\
a 0 0 Ana   NNP (TOP(S(NP*) -    -          *    (ARG0*)
a 0 1 has   VBZ (VP*        have have.01    (V*) *
a 0 2 given VBN (VP*        give give_up.08 *    (V*
a 0 3 up    RP  (PRT*)))    -    -          *    *)
a 0 4 .     .   *))         -    -          *    *
"""
ONTONOTES = """\
#begin document (a); part 000
a 0 0 Ana   NNP (TOP(S(NP*) -       -  - Bo (PERSON) *    (ARG0*) (1)
a 0 1 has   VBZ (VP*        have    01 - Bo *        (V*) *       -
a 0 2 given VBN (VP*        give_up 08 2 Bo *        *    (V*)    -
a 0 3 up    RP  (PRT*)))    up      -  1 Bo *        *    (C-V*)  -
a 0 4 /.    .   *))         -       -  - Bo *        *    *       -

#end document
"""
TREE = Tree(("NNP", "VBD"), (Phrase("S", 0, 2), Phrase("NP", 0, 1), Phrase("VP", 1, 2)))


@pytest.mark.parametrize("text", [RELEASE, ONTONOTES])
def test_conll2012_layouts(write, text):
    report = Report()
    assert detect_format(write(text)) is Format.CONLL2012
    (sentence,) = read_conll2012(write(text), report=report)
    assert sentence.text == "Ana has given up."
    assert [phrase.category for phrase in sentence.tree.phrases] == ["S", "NP", "VP", "VP", "PRT"]
    assert sentence.propositions == (
        Proposition(2, "give_up.08", (RoleSpan("A0", 0, 1), RoleSpan("C-V", 3, 4))),
    )
    assert sentence.coverage is Coverage.ALL
    assert report.left_out == {"propositions of auxiliaries": 1}


@pytest.mark.parametrize(
    ("text", "word", "tree", "roleset"),
    [
        ("- (A0*)\nsing (V*)", "[WORD]", None, "sing.XX"),
        ("- (A0*A0)\nsing (V*V)", "[WORD]", None, "sing.XX"),
        ("Ana - (A0*)\nsang sing (V*)", "Ana", None, "sing.XX"),
        ("Ana NNP - (A0*)\nsang VB sing (V*)", "Ana", None, "sing.XX"),
        ("Ana - - (A0*)\nsang 01 sing (V*)", "Ana", None, "sing.01"),
        ("Ana NNP (S1(S(NP*) (PER*) - (A0*)\nsang VBD (VP*))) * sing (V*)", "Ana", TREE, "sing.XX"),
        (
            "Ana NNP (S(NP*) (PER*) - - (A0*)\nsang VBD (VP*)) * 01 sing (V*)",
            "Ana",
            TREE,
            "sing.01",
        ),
        (
            "Ana (PER*) NNP (NP*) (S* (S(NP*) - - (A0*)\nsang * VBD (VP*) *) (VP*)) 01 sing (V*)",
            "Ana",
            TREE,
            "sing.01",
        ),
    ],
)
def test_conll2005_layouts(write, text, word, tree, roleset):
    (sentence,) = read_conll2005(write(text))
    assert (sentence.words[0], sentence.tree) == (word, tree)
    assert sentence.propositions == (Proposition(1, roleset, (RoleSpan("A0", 0, 1),)),)
    assert sentence.coverage is (Coverage.VERBS if tree else Coverage.NONE)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("Ana   NNP", "Ana", 1, "9 columns, and others of its sentence have 10"),
        ("(PRT*)))", "(PRT*)))))))", 4, "closes nothing"),
        ("(ARG0*)", "(ARG0)", 1, "Column 10 has '\\(ARG0\\)'"),
        ("(V*) *", "(V* *", 2, "never closed"),
        ("have.01", "-", 1, "1 predicates but 2 columns"),
    ],
)
def test_broken_sentence_is_named_or_skipped(write, old, new, line, cause):
    path = write(RELEASE.replace(old, new) + "\n" + RELEASE)
    with pytest.raises(FileFormatError, match=f"line {line}: .*{cause}"):
        list(read_conll2012(path))
    report = Report(skip_broken=True)
    assert [len(each.words) for each in read_conll2012(path, report=report)] == [0, 5]
    assert [error.line for error in report.broken] == [line]


@seeded
@given(sentence=sentences())
def test_written_columns_read_back(write, sentence):
    bare = replace(sentence, tree=None)
    path = write(format_conll2005(sentence) + format_conll2005(bare))
    assert detect_format(path) is Format.CONLL2005
    found = read_conll2005(path, coverage=Coverage.ALL)
    assert [replace(each, spaces=sentence.spaces) for each in found] == [sentence, bare]


def test_crossing_arguments_cannot_be_written():
    proposition = Proposition(3, "go.01", (RoleSpan("A0", 0, 2), RoleSpan("A1", 1, 3)))
    with pytest.raises(PropBankError, match="A1 over words 1 to 3"):
        format_conll2005(Sentence(tuple("abcd"), (True,) * 4, None, (proposition,)))
