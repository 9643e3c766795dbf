"""Any file gives valid sentences, or an error with its line. Limits hold exactly."""

import random
import re
import time

import pytest

from spacy_propbank.errors import FileFormatError
from spacy_propbank.formats.brackets import format_tree, read_trees
from spacy_propbank.formats.conll import read_conll2005, read_conll2012
from spacy_propbank.formats.files import MAX_LINE_LENGTH, read_lines
from spacy_propbank.formats.pointers import MAX_POINTERS, read_instances
from spacy_propbank.formats.propbank import read_propbank
from spacy_propbank.formats.report import Report
from spacy_propbank.formats.treebank import MAX_DEPTH, MAX_WORDS

TREES = "( (S (NP-1 (NN Ana))\n  (VP (VBD left) (NP (-NONE- *-1)))))\n" * 2
POINTERS = "a.mrg 1 1 gold leave.01 vp--a 0:1*2:1-ARG0 1:0-rel 0:0,2:0-ARGM-TMP\n" * 2
CONLL2005 = "Ana NN (S(NP*) - - (A0*)\nleft VBD (VP*)) 01 leave (V*)\n\n" * 2
CONLL2012 = "a 0 0 Ana NN (S(NP*) - - (ARG0*)\na 0 1 left VBD (VP*)) leave leave.01 (V*)\n\n" * 2
NOISE = [*"()*-:,;=#\n\t 0139", "", "", "\n\n", "-NONE-", "TOP", "V", "٣", "9" * 5000, "\udcff"]


@pytest.fixture
def readers(write):
    trees, pointers = write(TREES, "a.mrg"), write(POINTERS, "a.prop")
    return {
        "trees": (TREES, read_trees),
        "conll2005": (CONLL2005, read_conll2005),
        "conll2012": (CONLL2012, read_conll2012),
        "pointers": (POINTERS, lambda path, **kw: read_propbank([path], [trees], **kw)),
        "their trees": (TREES, lambda path, **kw: read_propbank([pointers], [path], **kw)),
    }


@pytest.mark.parametrize("name", ["trees", "conll2005", "conll2012", "pointers", "their trees"])
def test_damaged_files(write, readers, name):
    text, read = readers[name]
    generator = random.Random(0)
    n_refused = 0
    for attempt in range(400):
        pieces = re.findall(r"\w+|\W", text)
        for _ in range(generator.randint(1, 3)):
            pieces[generator.randrange(len(pieces))] = generator.choice(NOISE)
        path = write("".join(pieces).encode(errors="surrogateescape"), "a.damaged")
        try:
            for sentence in read(path, report=Report(skip_broken=bool(attempt % 2))):
                sentence.check()
        except FileFormatError as error:
            assert 1 <= error.line <= error.path.read_bytes().count(b"\n") + 1
            n_refused += 1
    assert 0 < n_refused < 400


@pytest.mark.parametrize(
    ("limit", "make", "read"),
    [
        (MAX_LINE_LENGTH, lambda n: "x" * n + "\n", read_lines),
        (MAX_DEPTH, lambda n: "(X " * n + "w" + ")" * n, read_trees),
        (MAX_DEPTH, lambda n: f"w X {'(X' * n}*{')' * n} - -", read_conll2005),
        (MAX_WORDS, lambda n: "(S " + "(X w)" * n + ")", read_trees),
        (MAX_WORDS, lambda n: "-\n" * n, read_conll2005),
        (
            MAX_POINTERS,
            lambda n: "a 0 0 gold go.01 -----" + " 0:0-rel" * n,
            lambda path: read_instances(path, Report()),
        ),
    ],
    ids=["line", "tree depth", "column depth", "tree words", "column words", "pointers"],
)
def test_limits(write, limit, make, read):
    for size in (limit - 1, limit):
        assert len(list(read(write(make(size))))) == 1
    with pytest.raises(FileFormatError, match=f"{limit:,}"):
        list(read(write(make(limit + 1))))


def test_cost_is_linear_in_depth(write):
    def seconds(depth):
        text = "(S (X w) " * depth + "(X w)" + ")" * depth
        path, start = write(text), time.process_time()
        (sentence,) = read_trees(path)
        assert format_tree(sentence.tree, sentence.words) == text
        return time.process_time() - start

    assert min(seconds(9000) for _ in range(3)) < 30 * seconds(900)
