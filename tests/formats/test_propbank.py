import pytest

from spacy_propbank.annotation import Coverage
from spacy_propbank.errors import FileFormatError, PropBankError
from spacy_propbank.formats.propbank import read_propbank
from spacy_propbank.formats.report import Report

TREES = """\
( (NP (NP (DT the) (NN cook))
      (SBAR (WHNP-1 (WP who))
            (S (NP-SBJ (-NONE- *T*-1))
               (VP (VBD gave) (NP (PRP it)) (PRT (RP up)) (PP (IN for) (NP (NN good))))))))
( (S-1 (NP-SBJ (NNS Prices))
       (PRN (, ,) (S (NP-SBJ (PRP she)) (VP (VBD said) (S (-NONE- *T*-1)))) (, ,))
       (VP (VBD fell))))
"""
GAVE = "wsj/00/doc.mrg 0 4 gold give.08 vp--a "
SAID = "wsj/00/doc.mrg 1 3 gold say.01 vp--a 3:0-rel "


@pytest.fixture
def read(write):
    def read(pointers, report=None):
        files = [write(pointers, "prop.txt")], [write(TREES, "DOC.MRG")]
        return list(read_propbank(*files, report=report))

    return read


def arguments(sentences):
    return [
        f"{label} {' '.join(sentence.words[start:end])}"
        for sentence in sentences
        for proposition in sentence.propositions
        for label, start, end, _ in proposition.arguments
    ]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (GAVE + "4:0,6:1-rel 7:1-ARGM-TMP", ["C-V up", "AM-TMP for good"]),
        (GAVE + "7:1-ARG2-for", ["A2 for good"]),
        (GAVE + "0:1*2:1*3:1-ARG0", ["A0 the cook", "R-A0 who"]),
        (GAVE + "0:2*2:1*3:1-ARG0", ["A0 the cook", "R-A0 who"]),
        (GAVE + "2:1*3:1-ARG0", ["A0 who"]),
        (GAVE + "2:1*7:0-ARG1", ["A1 who", "C-A1 for"]),
        (GAVE + "5:1,7:1-ARG1", ["A1 it", "C-A1 for good"]),
        (GAVE + "7:1;5:1-ARG1", ["A1 it", "C-A1 for good"]),
        (GAVE + "0:0,1:0-ARG0", ["A0 the cook"]),
        (SAID + "0:2*4:1-ARG1 2:1-ARG0", ["A1 Prices", "A0 she", "C-A1 fell"]),
        (
            "nw/doc@0001@nw@en@on 0 4 gold give-v give.08 ----- 2:1*3:1-ARG0 0:1*2:1-LINK-SLC",
            ["A0 the cook", "R-A0 who"],
        ),
    ],
)
def test_chains_become_spans(read, line, expected):
    assert arguments(read(line)) == expected


def test_predicates_count_words_and_keep_unknown_senses(read):
    first, second = read(GAVE.replace(".08", ".XX") + "4:0-rel")
    (proposition,) = first.propositions
    assert (first.words[proposition.predicate], proposition.roleset) == ("gave", "give.XX")
    assert first.coverage is second.coverage is Coverage.VERBS


def test_what_is_left_out_is_counted(read):
    report = Report()
    lines = [
        GAVE + "3:1-ARG0 7:1-ARG2 8:1-ARG3 5:1-ARGM-with",
        GAVE + "4:0-rel",
        GAVE.replace("doc", "other") + "4:0-rel",
        SAID.replace("say", "do"),
    ]
    assert arguments(read("\n".join(lines), report)) == ["A3 good"]
    assert report.left_out == {
        "arguments that are only traces": 1,
        "arguments that overlap a shorter one": 1,
        "arguments with the unknown label ARGM-with": 1,
        "propositions of a word that already has one": 1,
        "propositions of other tree files": 1,
        "propositions of auxiliaries": 1,
    }


def test_file_without_pointers_has_unknown_predicates(read):
    assert {sentence.coverage for sentence in read("")} == {Coverage.NONE}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (GAVE + "9:0-ARG1", "past a sentence of 9 terminals"),
        (GAVE + "4:9-ARG1", "above the root"),
        (GAVE + "4:0-rel 5-ARG1", "not a pointer"),
        (GAVE.replace(" 0 4", " 0 3") + "3:0-rel", "is a trace"),
        (GAVE.replace(" 0 4", " 2 4") + "4:0-rel", "no sentence 2"),
        (GAVE.replace(" 0 4", " 4") + "4:0-rel", "Expected a tree file"),
    ],
)
def test_broken_line_is_named_or_skipped(read, line, cause):
    text = f"{SAID}2:1-ARG0\n{line}"
    with pytest.raises(FileFormatError, match=f"prop.txt, line 2: .*{cause}"):
        read(text)
    report = Report(skip_broken=True)
    assert arguments(read(text, report)) == ["A0 she"]
    assert len(report.broken) == 1


def test_tree_files_of_one_name_are_refused(write):
    with pytest.raises(PropBankError, match="cannot tell"):
        list(read_propbank([], [write(TREES, "doc.mrg"), write(TREES, "doc.parse")]))
