"""Sentences back from the JSON Lines that `spacy propbank parse` wrote."""

from collections.abc import Iterable, Iterator
from typing import Any

from ..annotation import Coverage, Located, Phrase, Proposition, RoleSpan, Sentence, Tree
from ..batch.inputs import Passage
from ..errors import PropBankError
from ..formats.treebank import escape
from .trees import read_written


def is_parsed(passage: Passage) -> bool:
    """Whether the record has its trees. Other records may have a field "sentences" too."""
    match passage.record.get("sentences"):
        case [{"tree": _, "frames": _}, *_]:
            return True
    return not passage.text.strip()


def read_record(passage: Passage) -> list[Located]:
    if not (text := passage.text.strip()):
        return []
    sentences = passage.record["sentences"]
    try:
        # The offsets count from the start of the whole text, of which this may be a later passage.
        return [_read_sentence(each, text, sentences[0]["start"]) for each in sentences]
    except (LookupError, TypeError, ValueError, AttributeError):
        raise PropBankError(
            f"The trees and frames of the record {passage.record['id']} do not fit its text. "
            'Remove its "sentences" to have it parsed again.'
        ) from None


def _read_sentence(data: dict[str, Any], text: str, shift: int) -> Located:
    (written,) = read_written([data["tree"]], "")
    written = written.with_root()
    leaves = [written.labels[leaf] for leaf in written.leaves]
    places = list(_locate(leaves, text, data["start"] - shift))
    starts = {start + shift: word for word, (start, _) in enumerate(places)}
    ends = {end + shift: word for word, (_, end) in enumerate(places, 1)}
    if ends[data["end"]] != len(leaves):
        raise ValueError("The tree has too many words.")
    tree = Tree(
        tuple(written.labels[written.parents[leaf]] for leaf in written.leaves),
        tuple(
            Phrase(label, *written.bounds(node))
            for node, label in enumerate(written.labels)
            if node and written.ends[node] > node + 2
        ),
    )
    propositions = tuple(
        Proposition(
            starts[frame["predicate"]["start"]],
            frame["roleset"],
            tuple(
                RoleSpan(a["label"], starts[a["start"]], ends[a["end"]]) for a in frame["arguments"]
            ),
        )
        for frame in data["frames"]
    )
    words = tuple(text[start:end] for start, end in places)
    spaces = tuple(text[end : end + 1].isspace() for _, end in places)
    sentence = Sentence(words, spaces, tree, propositions, Coverage.ALL)
    sentence.check()
    return Located(sentence, list(starts))


def _locate(leaves: Iterable[str], text: str, end: int) -> Iterator[tuple[int, int]]:
    """The characters of each word, from `end` on. A leaf is longer where it has an escape."""
    for leaf in leaves:
        while text[end].isspace():
            end += 1
        start, n_left = end, len(leaf)
        if text.startswith(leaf, start):
            end, n_left = start + len(leaf), 0
        while n_left > 0:
            end, n_left = end + 1, n_left - len(escape(text[end]))
        yield start, end
