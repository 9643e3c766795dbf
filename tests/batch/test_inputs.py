from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_propbank.batch import cutting, inputs
from spacy_propbank.batch.cutting import MAX_PASSAGE_LENGTH, cut
from spacy_propbank.batch.inputs import find_inputs, read_passages
from spacy_propbank.errors import FileFormatError, PropBankError


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(name, content, lines=False):
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return [each.record for each in read_passages(Path(name), lines=lines, text_field="text")]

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
    records = read("a.txt", text, lines)
    assert "".join(record["text"] for record in records) == text
    assert max(len(record["text"]) for record in records) <= MAX_PASSAGE_LENGTH
    assert len({record["id"] for record in records}) == 1


def test_line_ends_and_a_byte_order_mark_change_nothing(read):
    assert read("a.txt", "\ufeffOne\r\n\r\ntwo") == [
        {"id": "a.txt", "offset": 0, "text": "One\n\ntwo"}
    ]


def test_lines_are_named_by_their_numbers(read):
    records = read("a.txt", "One\n \nTwo\u2028too", lines=True)
    assert [(each["id"], each["text"]) for each in records] == [
        ("a.txt:1", "One"),
        ("a.txt:3", "Two\u2028too"),
    ]


@pytest.mark.parametrize("name", ["a.jsonl", "unnamed"])
def test_records_keep_their_fields(read, name):
    records = read(name, '\n{"text": "One", "id": 7, "tags": [1]}\n\n{"text": ""}')
    assert records == [{"id": 7, "text": "One", "tags": [1]}, {"id": f"{name}:4", "text": ""}]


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
    monkeypatch.setattr(inputs, "MAX_RECORD_LENGTH", 15)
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
