import pytest

from spacy_propbank.corpora.examples import clean_example, find_predicate
from spacy_propbank.corpora.frames import Example, Role, Roleset, read_rolesets
from spacy_propbank.errors import FileFormatError, PropBankError

FRAME_FILE = """<!DOCTYPE frameset SYSTEM "frameset.dtd">
<frameset><predicate lemma="mop_up"><roleset id="mop_up.02" name="clean">
  <aliases><alias pos="v">mop_up</alias><alias pos="n">mopping</alias></aliases>
  <roles><role n="0" f="pag" descr="cleaner"/><role n="m" f="loc" descr="place"/></roles>
  <example src="invented"><text>Al mopped
    it up.</text><rel>[mopped] [up]</rel></example>
</roleset></predicate></frameset>"""
MOP_UP = Roleset(
    "mop_up.02",
    "clean",
    (("mop_up", "v"), ("mopping", "n")),
    {"A0": Role("cleaner", "PAG")},
    (Example("Al mopped it up.", "[mopped] [up]", "invented"),),
)


def test_read_rolesets(tmp_path):
    (tmp_path / "mop.xml").write_text(FRAME_FILE)
    assert read_rolesets(tmp_path) == {"mop_up.02": MOP_UP}


def test_malformed_file_is_named_with_its_line(tmp_path):
    (tmp_path / "mop.xml").write_text(FRAME_FILE.replace("</aliases>", "</roles>"))
    with pytest.raises(FileFormatError, match=r"mop\.xml, line 3"):
        read_rolesets(tmp_path)


def test_folder_without_frames(tmp_path):
    with pytest.raises(PropBankError, match="fetch frames"):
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
