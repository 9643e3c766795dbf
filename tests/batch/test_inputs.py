import csv
import gzip
import io
import json
import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_propbank.batch import cutting, json_records, records
from spacy_propbank.batch.cutting import MAX_PASSAGE_LENGTH, cut
from spacy_propbank.batch.inputs import find_inputs, read_passages
from spacy_propbank.errors import FileFormatError, PropBankError


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(name, content, lines=False, field="text"):
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return [each.record for each in read_passages(Path(name), lines=lines, text_field=field)]

    return read


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("One.\n \nTwo went. Three\nwent too", "One.\n \n"),
        ("He went. Mr. Li\nwent too, and so on", "He went. "),
        ("one two\nthree four five six seven", "one two\n"),
        ("one two three four five six", "one two three four "),
        ("x" * 21, "x" * 20),
        ("x " * 10, "x " * 10),
        ("x " * 9 + "x", "x " * 9 + "x"),
    ],
)
def test_a_text_is_cut_at_the_best_place(monkeypatch, text, first):
    monkeypatch.setattr(cutting, "MAX_PASSAGE_LENGTH", 20)
    assert next(cut([text])) == (0, first)


@given(st.lists(st.text("ab A.\n", max_size=30)))
def test_passages_make_up_the_text(parts):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cutting, "MAX_PASSAGE_LENGTH", 7)
        passages = list(cut(parts))
    whole = "".join(parts)
    assert "".join(text for _, text in passages) == whole
    assert all(len(text) <= 7 and whole.startswith(text, offset) for offset, text in passages)


@pytest.mark.parametrize("lines", [False, True])
def test_one_huge_line_is_read_in_passages(read, lines):
    text = "Cafés open. " * 100_000
    found = read("a.txt", text, lines)
    assert "".join(record["text"] for record in found) == text
    assert max(len(record["text"]) for record in found) <= MAX_PASSAGE_LENGTH
    assert len({record["id"] for record in found}) == 1


def test_line_ends_and_a_byte_order_mark_change_nothing(read):
    assert read("a.txt", "\ufeffOne\r\n\r\ntwo") == [
        {"id": "a.txt", "offset": 0, "text": "One\n\ntwo"}
    ]


def test_lines_are_named_by_their_numbers(read):
    found = read("a.txt", "One\n \nTwo\u2028too", lines=True)
    assert [(each["id"], each["text"]) for each in found] == [
        ("a.txt:1", "One"),
        ("a.txt:3", "Two\u2028too"),
    ]


@pytest.mark.parametrize("name", ["a.jsonl", "unnamed"])
def test_records_keep_their_fields(read, name):
    found = read(name, '\n{"text": "One", "id": 7, "tags": [1]}\n\n{"text": ""}')
    assert found == [{"id": 7, "text": "One", "tags": [1]}, {"id": f"{name}:4", "text": ""}]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"text": "One"', "Not JSON at column 15"),
        (b'["One"]', "is not an object"),
        (b'{"body": "One"}', "--text-field: it has body"),
        (b'{"text": null}', "is null, not a string"),
        (b'{"text": "caf\xe9"}', "0xe9 is not UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
    ],
    ids=range(6),
)
def test_a_bad_record_gets_its_file_line_and_cause(read, line, cause):
    with pytest.raises(FileFormatError, match=f"^a.jsonl, line 2: .*{cause}"):
        read("a.jsonl", b'{"text": "Fine"}\n' + line)


def test_the_longest_record(read, monkeypatch):
    monkeypatch.setattr(records, "MAX_RECORD_LENGTH", 15)
    assert len(read("a.jsonl", '{"text": "12"}\n{"text": "123"}\n')) == 2
    with pytest.raises(FileFormatError, match="line 1: The record is longer than 15"):
        read("a.jsonl", '{"text": "1234"}')


def test_folders_are_searched_in_order_without_hidden_files(tmp_path):
    for name in ("b.TXT", "a/c.jsonl", "._b.txt", ".git/d.txt", "pictures/e.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert find_inputs([tmp_path]) == [tmp_path / "a/c.jsonl", tmp_path / "b.TXT"]
    with pytest.raises(PropBankError, match="holds no file"):
        find_inputs([tmp_path / "pictures"])


def test_a_folder_gives_every_kind_of_input_and_names_data_without_text(tmp_path, capsys):
    files = {"a.md": "", "b.txt.gz": "", "c.csv": "body\nHi", "d.json": "[1]", "e.tsv": "id\tyear"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert [path.name for path in find_inputs([tmp_path], "body")] == ["a.md", "b.txt.gz", "c.csv"]
    skipped = capsys.readouterr().err.splitlines()
    assert len(skipped) == 2 and "d.json" in skipped[0] and "it has id, year" in skipped[1]
    for name in "a.md", "b.txt.gz":
        (tmp_path / name).unlink()
    with pytest.raises(PropBankError, match="it has body"):
        find_inputs([tmp_path])


ROWS = [{"id": "1", "text": 'He said "no", twice.', "by": "Zoë"}, {"id": "2", "text": "", "by": ""}]
CSV = 'id,text,by\n1,"He said ""no"", twice.",Zoë\n2,,\n'
TSV = 'id\ttext\tby\n1\tHe said "no", twice.\tZoë\n2\t\t\n'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", CSV),
        ("a.CSV", "\ufeff" + CSV.replace("\n", "\r\n").rstrip()),
        ("a.csv", "Quotes,,\n# by Ana, 2020\n\n" + CSV + ",,\n"),
        ("a.csv", CSV.replace("\n", ",\n")),
        ("a.csv", 'sep=;\nID;Text ;by\n1;"He said ""no"", twice.";Zoë\n2;\n'),
        ("a.csv", 'id, text, by\n1, "He said ""no"", twice.", Zoë\n2, , \n'),
        ("a.csv.gz", gzip.compress(CSV.encode())),
        ("unnamed", CSV),
        ("a.tsv", TSV),
        ("a.txt", TSV),
        ("a.json", json.dumps(ROWS)),
        ("a.json.gz", gzip.compress(json.dumps(ROWS).encode())),
        ("a.json", "\n".join(map(json.dumps, ROWS))),
        ("unnamed", json.dumps(ROWS, indent=2)),
        ("unnamed", "\n".join(json.dumps(row, indent=2) for row in ROWS)),
    ],
    ids=range(15),
)
def test_tables_and_json_give_the_same_records(read, name, content):
    assert read(name, content) == ROWS


def test_records_without_an_id_are_named_by_their_place(read):
    assert read("a.csv", ',body,n,n\n0,"One\ntwo",a,b\n1,Three,c,d', field="body")[1] == {
        "id": "a.csv:4", "column_1": "1", "body": "Three", "n": "c", "n_4": "d"
    }  # fmt: skip
    assert read("a", '[\n"One", "Two"]') == [
        {"id": "a[0]", "text": "One"},
        {"id": "a[1]", "text": "Two"},
    ]
    assert read("a", "body\nOne, two", field="body") == [{"id": "a:2", "body": "One, two"}]


@pytest.mark.parametrize(
    "text", ["Text, images and sound.", "text\nOne", "[1] A note.", '["So" it began]', "[ ] Milk"]
)
def test_prose_is_no_table_and_no_array(read, text):
    assert read("a", text) == [{"id": "a", "offset": 0, "text": text}]


def test_a_tsv_need_not_quote(read):
    rows = [('"No," he said.', "a"), ('"It opens', "b"), ('and closes."', "c"), ('"x', 'y"')]
    content = "text\tby\n" + "".join(f"{text}\t{by}\n" for text, by in rows) + '"Last\t'
    assert [(each["text"], each["by"]) for each in read("a.tsv", content)] == [*rows, ('"Last', "")]


def test_what_the_standard_library_writes_is_read_back(read, monkeypatch):
    monkeypatch.setattr(json_records, "_BLOCK_LENGTH", 1)
    monkeypatch.setattr("spacy_propbank.batch.inputs.MAX_PASSAGE_LENGTH", 3)
    rng = random.Random(0)
    for _ in range(100):
        texts = ["".join(rng.choices('a é😀,;"\\\n]}', k=rng.randrange(12))) for _ in range(4)]
        rows = [{"id": str(number), "text": text, "by": "x"} for number, text in enumerate(texts)]
        table = io.StringIO()
        writer = csv.DictWriter(table, rows[0], delimiter=rng.choice(",;\t"))
        writer.writeheader()
        writer.writerows(rows)
        assert read("a.csv", table.getvalue()) == rows
        rows = [row | {"by": [None, -1.5e-7, float("-inf"), True]} for row in rows]
        assert read("a.json", json.dumps(rows, indent=rng.choice([None, 1]))) == rows


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id,kind\n1,text", 'line 1: The header has no column "text".* it has id, kind'),
        ("a.csv", "id,text\n1,One\n2,One, two", "line 3: This row has 3 cells"),
        ("a.csv", "id,text\n1,One\ntwo", "line 3: This row has 1 cells"),
        ("a.csv", 'id,text\n1,"One\n2,Two', "line 2: A quoted cell does not end"),
        ("a.json", '[\n{"text": "One"},\n{"text":\n One}]', "line 4: Not JSON"),
        ("a.json", '[\n{"text": "One"}', "line 2: Not JSON: Expecting ','"),
        ("a.json", '[\n\n{"body": "One"}]', "line 3: .* it has body"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.jsonl", '["Ana", "sang"]\n["So", "did", "I"]', "line 2: .* is not an object"),
        ("a.txt.gz", gzip.compress(b"One")[:-5], "Damaged, or not gzip"),
        ("a.txt.gz", "One", "Damaged, or not gzip"),
    ],
    ids=range(11),
)
def test_a_bad_file_gets_its_line_and_cause(read, name, content, message):
    with pytest.raises(FileFormatError, match=message):
        read(name, content)


@pytest.mark.parametrize(("name", "start"), [("a.csv", 'id,text\n1,"'), ("a.json", "[\n[")])
def test_a_record_that_never_ends_is_refused(read, monkeypatch, name, start):
    monkeypatch.setattr(records, "MAX_RECORD_LENGTH", 15)
    with pytest.raises(FileFormatError, match="line 2: The record is longer than 15"):
        read(name, start + "1,\n" * 20)


@pytest.mark.parametrize("name", ["a.csv", "a.json"])
def test_the_first_record_comes_before_the_last_is_read(tmp_path, name):
    start, row = {"a.csv": (b"id,text\n", b"1,One\n"), "a.json": (b"[", b'{"text": "One"},')}[name]
    (tmp_path / name).write_bytes(start + row * 50_000 + b"\xff")
    assert next(read_passages(tmp_path / name, lines=False, text_field="text")).text == "One"
