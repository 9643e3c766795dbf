import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_propbank import AnnotationError, PropBankError, render
from spacy_propbank.annotation import Coverage, Phrase, Proposition, RoleSpan, Sentence, Tree
from spacy_propbank.display.layout import assign_lanes, column_edges, place_nodes
from spacy_propbank.display.markup import role_colour
from spacy_propbank.display.terminal import describe, without_colour
from spacy_propbank.pipeline.storage import make_doc

SVG = "{http://www.w3.org/2000/svg}"
SHARED = (RoleSpan("A0", 0, 1), RoleSpan("A1", 4, 6))
NINA = Sentence(
    ("Nina", "bought", "and", "resold", "the", "piano", "."),
    (True, True, True, True, True, False, False),
    Tree(
        ("NNP", "VBD", "CC", "VBD", "DT", "NN", "."),
        (Phrase("S", 0, 7), Phrase("NP", 0, 1), Phrase("VP", 1, 6), Phrase("NP", 4, 6)),
    ),
    (Proposition(1, "buy.01", SHARED), Proposition(3, "resell.01", SHARED)),
    Coverage.ALL,
)


def doc_of(*sentences):
    return make_doc(Vocab(), sentences)


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def marks(html):
    found = ElementTree.fromstring(f"<p>{html}</p>").iter("mark")
    return [(mark.text, mark[0].text) for mark in found]


def test_a_tree_shows_its_nodes_its_words_and_each_frame():
    svg = render(doc_of(NINA))
    assert " ".join(texts(svg)) == (
        "S NP A0 NNP VP VBD CC VBD NP A1 DT NN . Nina bought and resold the piano . "
        "A0 buy.01 A1 A0 resell.01 A1"
    )
    assert svg.count(role_colour("A0")) == 3


def test_sentences_share_one_svg():
    assert texts(render(doc_of(NINA, NINA))) == 2 * texts(render(doc_of(NINA)))


def test_a_span_gives_the_constituent_that_covers_it():
    doc = doc_of(NINA, NINA)
    assert texts(render(doc[11:13])) == ["NP", "A1", "DT", "NN", "the", "piano"]
    assert texts(render(doc[3:5]))[-4:] == ["buy.01", "A1", "resell.01", "A1"]


def test_roles_have_a_row_for_each_predicate_in_the_span():
    doc = doc_of(NINA)
    assert len(marks(render(doc, "roles"))) == 6
    expected = [("Nina", "A0"), ("resold", "V"), ("the piano", "A1")]
    assert marks(render(doc[2:4], "roles")) == expected


def test_a_row_leaves_out_far_context():
    words = tuple(f"w{number}" for number in range(40))
    frame = Proposition(20, "go.01", (RoleSpan("A0", 18, 20),))
    html = render(doc_of(Sentence(words, (True,) * 40, None, (frame,))), "roles")
    assert marks(html) == [("w18 w19", "A0"), ("w20", "V")]
    assert "… w12 " in html and " w26 …" in html


@pytest.mark.parametrize("style", ["tree", "roles"])
def test_markup_stays_text(style):
    words = ('<script>"', "&amp;\x1b{text}")
    frame = Proposition(1, "<i>.01", (RoleSpan("<u>", 0, 1),))
    tree = Tree(("<b>", "VB"), (Phrase("<q>", 0, 2),))
    picture = render(doc_of(Sentence(words, (True, True), tree, (frame,))), style)
    shown = "".join(ElementTree.fromstring(f"<p>{picture}</p>").itertext())
    assert not re.search("<(script|i|u|q)>", picture)
    assert all(text in shown for text in ('<script>"', "&amp;\ufffd{text}", "<i>.01", "<u>"))


@pytest.mark.parametrize("style", ["tree", "roles"])
def test_a_picture_shows_in_a_notebook_and_on_a_page(style):
    picture, page = render(doc_of(NINA), style), render(doc_of(NINA), style, page=True)
    assert picture in picture._repr_html_()
    assert page.startswith("<!DOCTYPE html>") and picture in page


def test_depth_meets_no_recursion_limit():
    tree = Tree(("NN",) * 1500, tuple(Phrase("NP", start, 1500) for start in range(1500)))
    assert texts(render(doc_of(Sentence(("a",) * 1500, (True,) * 1500, tree)))).count("NP") == 1500


def test_nothing_to_draw():
    assert texts(render(doc_of())) == []
    with pytest.raises(AnnotationError, match="no trees or frames"):
        render(Doc(Vocab(), words=["Hi"]))
    with pytest.raises(PropBankError, match="not 'dep'"):
        render(doc_of(NINA), "dep")


def test_wide_labels_do_not_meet():
    nodes = NINA.tree.nodes()
    widths = [200 if node.children else 10 for node in nodes]
    edges = column_edges(7, [(n.start, n.end, w) for n, w in zip(nodes, widths, strict=True)])
    labels = zip(place_nodes(nodes, widths, edges), widths, strict=True)
    for ((x, level), width), ((other_x, other_level), other_width) in combinations(labels, 2):
        assert level != other_level or abs(x - other_x) >= (width + other_width) / 2


def test_frames_share_a_row_only_when_apart():
    frames = [Proposition(word, "go.01", ()) for word in (0, 1, 2)]
    assert assign_lanes(frames) == [0, 1, 0]


def test_the_terminal_view():
    assert without_colour(describe(NINA).encode()).decode().splitlines()[:5] == [
        "Nina bought and resold the piano.",
        "  buy.01",
        "    A0       Nina",
        "    V        bought",
        "    A1       the piano",
    ]
    assert "\x1b[2J" not in describe(Sentence(("\x1b[2J",), (False,)))
