import os
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_propbank.annotation import Coverage, Phrase, Proposition, RoleSpan
from spacy_propbank.cli import app
from spacy_propbank.corpora import craft, ewt, examples, masc
from spacy_propbank.corpora.docbin import read_corpus
from spacy_propbank.corpora.sources import DATA_SETS

MASC_TREES = "masc/1/original-annotations/Penn_Treebank"
MASC_SKELETONS = "propbank-release/data/oanc/masc/written/00"
CRAFT_TREES = "CRAFT/structural-annotation/treebank/penn"
NLTK = "nltk_data/corpora"


def tree(text):
    subject, verb, thing = text.split()
    return f"( (S (NP-SBJ (NNS {subject})) (VP (VBP {verb}) (NP (NNS {thing})))))\n"


def skeleton(lemma):
    return (
        "doc 0 0 [WORD] NNS (TOP(S(NP*) - - (ARG0*)\n"
        f"doc 0 1 [WORD] VBP (VP* {lemma} {lemma}.01 (V*)\n"
        "doc 0 2 [WORD] NNS (NP*)))) - - (ARG1*)\n\n"
    )


def conllu(*rows):
    return "".join("\t".join([number, word, *"_" * 7, misc]) + "\n" for number, word, misc in rows)


def plain_conllu(text):
    return conllu(*((str(n), word, "_") for n, word in enumerate(text.split(), 1))) + "\n"


def example(text, relation, source="", more=""):
    return f'<example src="{source}"><text>{text}</text><rel>{relation}</rel>{more}</example>'


FILES = {
    "propbank-release/docs/evaluation/ewt.train.txt": "web/00/a.xml\n",
    "propbank-release/docs/evaluation/ewt.dev.txt": "web/00/b.xml.conllu\n",
    "propbank-release/docs/evaluation/ewt.test.txt": "web/00/c.xml\n",
    "propbank-release/data/google/ewt/web/00/a.xml.gold_skel": skeleton("like") * 2,
    "propbank-release/data/google/ewt/web/00/b.xml.gold_skel": skeleton("hunt"),
    "UD_English-EWT/not-to-release/sources/web/a.xml.conllu": "# text = Weve tea\n"
    + conllu(("1-2", "Weve", "_"), ("1", "We", "_"), ("2", "ve", "_"), ("2.1", "got", "_"))
    + conllu(("3", "tea", "SpaceAfter=No"))
    + "\n"
    + plain_conllu("Too short"),
    "UD_English-EWT/not-to-release/sources/web/b.xml.conllu": plain_conllu("Owls hunt voles"),
    "UD_English-EWT/not-to-release/sources/web/c.xml.conllu": plain_conllu("Cats hunt mice"),
    f"{MASC_SKELETONS}/lw1.gold_skel": skeleton("hunt"),
    f"{MASC_TREES}/lw1.mrg": tree("Bats hunt moths"),
    f"{MASC_SKELETONS}/letter.gold_skel": skeleton("eat")
    + "doc 1 0 [WORD] VB (TOP(VP*)) - -\n\n"
    + skeleton("hunt"),
    f"{MASC_TREES}/letter.mrg": tree("Cows eat oats")
    + "( (VP (VB Go)))\n"
    + tree("cats hunt mice"),
    "masc/1/ptb/ch5.mrg": tree("Bees make combs"),
    "masc-raw/masc/annotations/Penn_Treebank/MASC2and3/blog.mrg": tree("Bats hunt moths")
    + tree("Cows eat oats"),
    "masc-raw/masc/annotations/Penn_Treebank/MASC2and3/wsj_0006.mrg": tree("Banks buy bonds"),
    "CRAFT/articles/ids/craft-ids-dev.txt": "1\n",
    "CRAFT/articles/ids/craft-ids-train.txt": "2\n",
    "CRAFT/articles/txt/1.txt": "Genes make proteins",
    "CRAFT/articles/txt/2.txt": "Mice lack\N{NO-BREAK SPACE}tails\n\nGenes make proteins 1 +2",
    f"{CRAFT_TREES}/1.tree": tree("Genes make proteins"),
    f"{CRAFT_TREES}/2.tree": f"( (HEADING {tree('Mice lack tails')[2:]})\n"
    + tree("Genes make proteins")
    + "( (NP (CD 1) (SYM +) (CD 2)))",
    "propbank-frames/frames/hunt.xml": '<frameset><roleset id="hunt.01">'
    + example("Deer-1 are n't hunted *-1 .", "hunted", more='<arg n="1">*-1</arg>')
    + example("They say owls hunt voles.", "hunt")
    + example("Bats hunt moths!", "hunt")
    + example("Funds hunt yields.", "hunt")
    + example("Men hunt boar.", "hunt", "BOLT")
    + "</roleset></frameset>",
    f"{NLTK}/treebank/combined/wsj_0001.mrg": tree("Banks buy bonds"),
    f"{NLTK}/treebank/combined/wsj_0160.mrg": tree("Funds hunt yields"),
    f"{NLTK}/treebank/combined/wsj_0180.mrg": tree("Firms sell shares"),
    f"{NLTK}/propbank/prop.txt": "wsj/00/wsj_0001.mrg 0 1 gold buy.01 ----- 0:1-ARG0 1:0-rel\n",
    f"{NLTK}/state_union/README": "About this corpus",
    f"{NLTK}/state_union/1970-Nixon.txt": b"Peace\xa1Xat last.\n \nGood night.\n",
    f"{NLTK}/state_union/2001-GWBush-1.txt": "Held out.\n",
    f"{NLTK}/inaugural/2021-Biden.txt": "Unity — now.\n",
    f"{NLTK}/europarl_raw/english/ep.en": " \nIt is Spain ' s turn .\n",
    f"{NLTK}/gutenberg/austen-emma.txt": "She was _very\r\nglad_.\r\n\r\n* * *\r\n\r\nHe was  not.",
    f"{NLTK}/gutenberg/blake-poems.txt": "Verse",
    f"{NLTK}/gutenberg/carroll-alice.txt": "Held _out_,\r\nas it is.",
}


def write(folder, files):
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)


@pytest.fixture(autouse=True)
def in_project(tmp_path, monkeypatch):
    write(tmp_path / "assets", FILES)
    monkeypatch.chdir(tmp_path)


def prepare(name, *options, assets="assets", status=0):
    result = CliRunner().invoke(app, ["prepare", name, assets, "corpus", *options])
    assert result.exit_code == status, result.output
    return result.output


def read(name):
    return list(read_corpus(f"corpus/{name}.spacy"))


def texts(name):
    return [sentence.text for sentence in read(name)]


def test_ewt():
    output = prepare("ewt")
    [sentence] = read("ewt-train")
    assert (sentence.text, sentence.coverage) == ("Weve tea", Coverage.ALL)
    arguments = (RoleSpan("A0", 0, 1), RoleSpan("A1", 2, 3))
    assert sentence.propositions == (Proposition(1, "like.01", arguments),)
    assert (texts("ewt-dev"), texts("ewt-test")) == (["Owls hunt voles"], [])
    assert "differ in length" in output
    assert "that PropBank lacks" in output


def test_a_speech_tag_gets_its_quotation_in_training_data_only():
    rows = (
        "doc 0 0 [WORD] NNS (TOP(S(NP*) - - *\n"
        "doc 0 1 [WORD] NNP (PRN(S(NP*) - - (ARG0*)\n"
        "doc 0 2 [WORD] VBD (VP*))) say say.01 (V*)\n"
        "doc 0 3 [WORD] VBP (VP*))) - - *\n"
    )
    for name in "ab":
        files = {
            f"propbank-release/data/google/ewt/web/00/{name}.xml.gold_skel": rows,
            f"UD_English-EWT/not-to-release/sources/web/{name}.xml.conllu": plain_conllu(
                "Owls Al said hunt"
            ),
        }
        write(Path("assets"), files)
    prepare("ewt")
    found = [read(name)[0].propositions[0].arguments for name in ("ewt-train", "ewt-dev")]
    assert [[each.label for each in own] for own in found] == [["A1", "A0", "C-A1"], ["A0"]]


def test_masc():
    assert "EWT dev or test" in prepare("masc")
    assert texts("masc-dev") == ["Bats hunt moths"]
    assert texts("masc-roles-train") == ["Cows eat oats", "Go"]
    assert [each.coverage for each in read("masc-roles-train")] == [Coverage.VERBS, Coverage.NONE]
    assert texts("masc-trees-train") == ["Bees make combs"]
    assert read("masc-trees-train")[0].coverage is Coverage.NONE


def test_craft():
    assert "1 sentences that came before" in prepare("craft")
    assert texts("craft-dev") == ["Genes make proteins"]
    assert texts("craft-train") == ["Mice lack tails", "1 +2"]
    assert read("craft-train")[0].tree == read("craft-dev")[0].tree


def test_craft_needs_the_text_of_its_trees():
    write(Path("assets"), {"CRAFT/articles/txt/1.txt": "Genes make nothing"})
    assert "1.txt lacks 'Genes make proteins'" in prepare("craft", status=1)


def test_frames(nlp, monkeypatch):
    monkeypatch.setattr(examples, "load_pipeline", lambda: nlp)
    prepare("frames")
    [sentence] = read("frames-train")
    assert (sentence.text, sentence.tree) == ("Deer aren't hunted.", None)
    assert Phrase("NP", 0, 1) in sentence.guessed_tree.phrases
    arguments = (RoleSpan("A1", 0, 1),)
    assert sentence.propositions == (Proposition(3, "hunt.01", arguments, is_partial=True),)


@pytest.mark.parametrize(
    ("missing", "message"), [("", "fetch wsj-sample"), ("combined", "none of the train files")]
)
def test_frames_are_not_prepared_unchecked_against_the_wsj(missing, message):
    shutil.rmtree(f"assets/{NLTK}/treebank/{missing}")
    assert message in prepare("frames", status=1)


def test_text():
    prepare("text")
    assert {path.stem: path.read_text("utf-8") for path in Path("corpus/text").iterdir()} == {
        "state_union": "Peace—at last.\nGood night.\n",
        "inaugural": "Unity — now.\n",
        "europarl": "It is Spain's turn.\n",
        "gutenberg": "She was very glad.\nHe was not.\n",
    }
    assert Path("corpus/heldout/carroll-alice.txt").read_bytes() == b"Held _out_,\r\nas it is."
    assert Path("corpus/heldout/state_union/2001-GWBush-1.txt").exists()


def test_wsj_sample():
    prepare("wsj", "--treebank", "", "--propbank", "")
    assert read("wsj-train")[0].propositions == (Proposition(1, "buy.01", (RoleSpan("A0", 0, 1),)),)
    assert texts("wsj-dev") + texts("wsj-test") == ["Funds hunt yields", "Firms sell shares"]


def test_wsj_sections():
    numbers = ["0199", "0200", "2199", "2200", "2300", "2400"]
    write(Path("ptb"), {f"{n[:2]}/WSJ_{n}.MRG": tree(f"Files hold {n}") for n in numbers})
    prepare("wsj", "--treebank", "ptb", "--propbank", f"assets/{NLTK}/propbank")
    splits = [[each.words[2] for each in read(f"wsj-{name}")] for name in ("train", "dev", "test")]
    assert splits == [["0200", "2199"], ["2400"], ["2300"]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ewt"], "fetch ewt --output empty"),
        (["text"], "fetch text"),
        (["wsj"], "fetch wsj-sample"),
        (["wsj", "--treebank", "assets"], "both"),
        (["wsj", "--treebank", "assets", "--propbank", "empty"], "no prop.txt"),
        (["wsj", "--treebank", "assets", "--propbank", "assets"], "wsj_0200.mrg to wsj_2199.mrg"),
        (["ewt", "--treebank", "assets"], "wsj only"),
        (["brown"], "Choose from"),
    ],
)
def test_errors_say_what_is_needed(arguments, message):
    assert message in prepare(*arguments, assets="empty", status=1)
    assert not Path("corpus").exists()


DATA = Path(os.environ["PROPBANK_DATA"]).resolve() if os.environ.get("PROPBANK_DATA") else None
needs_corpora = pytest.mark.skipif(DATA is None, reason="PROPBANK_DATA is not set")


def sizes(splits):
    return {
        name: (len(sentences), sum(len(sentence.words) for sentence in sentences))
        for name, sentences, _ in splits
    }


@needs_corpora
def test_pinned_checksums():
    for source in {source for sources in DATA_SETS.values() for source in sources}:
        assert source.compute_checksum(DATA / source.folder) == source.checksum, source.folder


@needs_corpora
def test_sizes_of_ewt():
    expected = {"train": (12_542, 204_550), "dev": (1_974, 24_969), "test": (2_062, 25_009)}
    assert sizes(ewt.read_splits(DATA)) == expected


@needs_corpora
def test_size_of_masc_dev():
    assert sizes([next(masc.read_splits(DATA))]) == {"dev": (661, 12_150)}


@needs_corpora
def test_size_of_craft_dev():
    assert sizes([next(craft.read_splits(DATA))]) == {"dev": (2_706, 66_603)}
