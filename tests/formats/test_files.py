import pytest

from spacy_propbank.errors import FileFormatError
from spacy_propbank.formats.files import atomic_write, read_lines


@pytest.mark.parametrize("text", ["a\né\n", "\ufeffa\r\né\r\n", "a\ré", "a\né"])
def test_line_ends_and_byte_order_mark(write, text):
    assert list(read_lines(write(text))) == [(1, "a"), (2, "é")]


@pytest.mark.parametrize(
    ("content", "line"),
    [("a\nb\né".encode("latin-1"), 3), ("a".encode("utf-16"), 1), ("a".encode("utf-16-le"), 1)],
)
def test_other_encodings_are_refused_at_their_line(write, content, line):
    with pytest.raises(FileFormatError, match=f"input, line {line}: .*UTF-8"):
        list(read_lines(write(content)))


def test_failed_write_leaves_the_old_file_and_nothing_else(write, tmp_path):
    path = write("old")
    with pytest.raises(KeyboardInterrupt), atomic_write(path) as draft:
        draft.write_text("new")
        raise KeyboardInterrupt
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_folder_replaces_folder(tmp_path):
    path = tmp_path / "new" / "model"
    for name in ("first", "second"):
        with atomic_write(path) as draft:
            draft.mkdir()
            (draft / name).touch()
    assert sorted(path.parent.rglob("*")) == [path, path / "second"]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf_16_is_named(write, encoding):
    with pytest.raises(FileFormatError, match="The file is UTF-16"):
        list(read_lines(write("(S (NN a))".encode(encoding))))
