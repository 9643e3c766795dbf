import csv
import gzip
import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from spacy.tokens import DocBin
from spacy.vocab import Vocab
from typer.testing import CliRunner

from spacy_propbank import to_allennlp, to_json
from spacy_propbank.batch import cutting, jobs, worker
from spacy_propbank.cli import app
from spacy_propbank.corpora.docbin import read_corpus
from spacy_propbank.pipeline.loading import load_pipeline

TEXT = "Nina gave up\nthe <b> piano (sadly).\n\nCafés sold it. Ana sang\n"
COMMAND = [sys.executable, "-m", "spacy", "propbank", "parse"]

load_once = cache(lambda model, **settings: load_pipeline(model, **settings))


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.setattr(worker, "load_pipeline", load_once)
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text(TEXT, encoding="utf-8")


@pytest.fixture(scope="module")
def doc():
    return load_once(None, beam_width=None, verbs_only=None, device=None)(TEXT)


def run(command, given=None):
    return CliRunner().invoke(app, command.split(), input=given)


def records(command, given=None):
    return [json.loads(line) for line in run(command, given).stdout.splitlines()]


def test_jsonl_is_the_default(doc):
    assert records("parse a.txt") == [{"id": "a.txt", "offset": 0} | to_json(doc)]


def test_offsets_point_into_a_file_that_was_cut(doc, monkeypatch):
    monkeypatch.setattr(cutting, "MAX_PASSAGE_LENGTH", 40)
    first, second = records("parse a.txt")
    assert second["offset"] == TEXT.index("Cafés")
    assert first["sentences"] + second["sentences"] == to_json(doc)["sentences"]


def test_records_from_standard_input_keep_their_fields():
    given = '{"id": 3, "body": "Ana sang\\u2028\\ud83d.", "year": 1999}\n{"body": " "}'
    first, second = records("parse - --text-field body", given)
    assert first.pop("sentences")[-1]["end"] == 11
    assert first == json.loads(given.splitlines()[0])
    assert second == {"id": "-:2", "body": " ", "sentences": []}


@pytest.mark.parametrize(
    ("option", "counts"), [("", [3]), ("--lines", [1, 1, 2]), ("--sentences", [1, 1, 1])]
)
def test_what_a_line_break_means(option, counts):
    assert [len(each["sentences"]) for each in records(f"parse a.txt {option}")] == counts


def test_formats_of_one_line_a_sentence(doc):
    assert records("parse a.txt -f allennlp") == to_allennlp(doc)
    for name, extension in ("trees", "parse_string"), ("propbank", "propbank_string"):
        lines = run(f"parse a.txt -f {name}").stdout.splitlines()
        assert lines == [sentence._.get(extension) for sentence in doc.sents]


def test_a_table_keeps_its_other_columns():
    Path("a.csv").write_text('year,body\n1999,"Ana sang, and left."')
    (record,) = records("parse a.csv --text-field body")
    assert [sentence["end"] for sentence in record.pop("sentences")] == [19]
    assert record == {"id": "a.csv:2", "year": "1999", "body": "Ana sang, and left."}


def test_the_name_of_the_output_tells_its_delimiter_and_compression():
    for name in "a.csv", "a.tsv.gz", "a.jsonl.gz":
        run(f"parse a.txt -o {name}")
    assert gzip.decompress(Path("a.jsonl.gz").read_bytes()) == run("parse a.txt").stdout_bytes
    rows = list(csv.reader(Path("a.csv").read_text("utf-8-sig").splitlines()))
    tsv = gzip.decompress(Path("a.tsv.gz").read_bytes()).decode()
    assert len(rows) > 1 and tsv == "".join("\t".join(row) + "\n" for row in rows)


def test_convert_and_score_read_conll_back(doc):
    run("parse a.txt -o a.conll")
    run("convert a.conll -o a.spacy")
    rolesets = [each.roleset for s in read_corpus("a.spacy") for each in s.propositions]
    assert rolesets == [frame.roleset for frame in doc._.srl_frames]
    run("parse a.txt -o a.trees")
    assert run("score a.conll a.conll").stdout.split()[-1] == "100.00"
    assert run("score a.conll a.trees").stdout.splitlines()[1].endswith("100.00")


def test_docbin_holds_the_annotation_and_the_ids(doc, monkeypatch):
    monkeypatch.setattr(jobs, "BATCH_BYTES", 1)
    run("parse a.txt a.txt -o a.spacy")
    docs = list(DocBin().from_disk("a.spacy").get_docs(Vocab()))
    assert [(each.user_data["id"], to_json(each)) for each in docs] == [("a.txt", to_json(doc))] * 2


def test_html_is_a_whole_page_in_which_text_stays_text():
    run("parse a.txt -o a.html")
    page = Path("a.html").read_text(encoding="utf-8")
    assert page.count("<svg") == 3 and page.endswith("</html>\n")
    assert "&lt;b&gt;" in page and "<b>" not in page


def test_the_readable_view_has_no_colour_in_a_pipe():
    assert run("parse - -f readable", "Ana sang.").stdout.startswith("# -\nAna sang.\n")


def test_settings_reach_the_component(monkeypatch):
    calls = []

    def load(model, **settings):
        calls.append((model, settings))
        return load_pipeline()

    monkeypatch.setattr(worker, "load_pipeline", load)
    run("parse - --model mine --beam-width 3 --verbs-only --device cpu", "")
    assert calls == [("mine", {"beam_width": 3, "verbs_only": True, "device": "cpu"})]


def test_processes_change_nothing(monkeypatch):
    monkeypatch.setattr(jobs, "BATCH_BYTES", 1)
    command = "parse a.txt a.txt a.txt --lines"
    found = records(f"{command} --n-process 2")
    assert len(found) == 9 and found == records(command)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a.txt bad.jsonl -o old", "bad.jsonl, line 1: Not JSON"),
        ("a.txt missing.txt -o old", "no file or folder missing.txt"),
        ("a.txt --model missing -o old", "Can't find model 'missing'"),
        ("a.txt --model blank:en -o old", "no propbank_parser"),
        ("a.txt --device gpu -o old", '"gpu" is not a device'),
        ("a.txt -o a.xlsx", "Cannot write .xlsx files"),
        ("a.txt -o a.SVG.gz", "Cannot write .svg files"),
        ("a.txt -f csv -o a.csv.zip", "Cannot write .zip files"),
        (". -o a.txt", "a.txt is both an input and the output"),
    ],
)
def test_bad_input_changes_no_file(arguments, message):
    Path("bad.jsonl").write_text("{")
    Path("old").write_text("finished")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = run(f"parse {arguments}")
    assert result.exit_code == 1 and message in result.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress_and_a_kill_leaves_no_output():
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    command = [*COMMAND, "-", "-o", "out.jsonl"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=terminal) as process:
        shown = os.read(screen, 1000)
        process.kill()
    os.close(screen)
    os.close(terminal)
    assert b"B/s" in shown
    assert [path.suffix for path in sorted(Path().iterdir())] == [".partial", ".txt"]


def test_csv_has_a_row_a_frame_and_no_formula(tmp_path):
    source, output = tmp_path / "in.jsonl", tmp_path / "out.csv"
    source.write_text(json.dumps({"id": "=1+1", "text": "Ana did not\nsell the piano, sadly."}))
    assert CliRunner().invoke(app, ["parse", str(source), "-o", str(output)]).exit_code == 0
    (row,) = csv.DictReader(output.read_text("utf-8-sig").splitlines())
    assert [row[name] for name in ("id", "offset", "roleset", "A0", "AM-NEG", "sentence")] == [
        "'=1+1", "12", "sell.01", "Ana", "not", "Ana did not sell the piano, sadly."
    ]  # fmt: skip


def test_statements_are_a_table_with_every_field(tmp_path, nlp):
    text = "The council did not approve the plan. Critics said that it failed."
    (tmp_path / "a.txt").write_text(text)
    arguments = [tmp_path / "a.txt", "--format", "statements", "-o", tmp_path / "out.tsv"]
    assert CliRunner().invoke(app, ["parse", *map(str, arguments)]).exit_code == 0
    with (tmp_path / "out.tsv").open(newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert [(row["triple_relation"], row["asserted"]) for row in rows] == [
        ("not approve", "True"),
        ("say", "True"),
        ("fail", "False"),
    ]
    assert text[int(rows[2]["start"]) :] == "failed."
    assert rows[0].keys() == {"id", "sentence_text", *nlp(text)._.statements[0].to_dict()}
