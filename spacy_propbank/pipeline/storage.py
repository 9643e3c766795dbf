"""Sentences on a Doc: one plain-data record each, in the place of an extension value.

A record finds its words by character offsets from that token. So it outlives saving, copying,
`Doc.from_docs`, `Span.as_doc` and retokenizing, and holds nothing that needs this package to load.
`as_doc` copies the records of all other sentences too, and `from_docs` may then land one on
another. So a record's key also has a checksum of its words.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import Any, NamedTuple, cast
from weakref import WeakKeyDictionary
from zlib import crc32

from spacy.tokens import Doc, Span, Token
from spacy.vocab import Vocab

from ..annotation import Coverage, Located, Phrase, Proposition, RoleSpan, Sentence, Tree
from ..errors import AnnotationError

FORMAT_VERSION = 2
_KEY_PREFIX = "propbank:"

_MISSING = (
    "no trees or frames. Run a pipeline that has the propbank_parser component over it. If it "
    "was saved, save it with its user data: DocBin(store_user_data=True). If it was cut from "
    "another Doc, cut whole sentences, with as_doc(copy_user_data=True)."
)


class _Index(NamedTuple):
    """Where a Doc's records lie, by characters, which no retokenizing changes."""

    keys: list[Any]
    starts: list[int]
    ends: list[int]
    sentences: list[Located]


_indexes: WeakKeyDictionary[Doc, _Index] = WeakKeyDictionary()


def write_sentences(doc: Doc, sentences: Iterable[Located]) -> None:
    """Replace the Doc's annotation. The sentences have words, and come in text order."""
    for key in _keys(doc):
        del doc.user_data[key]
    index = _Index([], [], [], [])
    for located in sentences:
        checksum = crc32(" ".join(located.sentence.words).encode())
        key = cast(Any, ("._.", f"{_KEY_PREFIX}{checksum:08x}", located.offsets[0], None))
        doc.user_data[key] = _to_record(located)
        _add(index, key, located)
    _indexes[doc] = index


def read_sentences(text: Doc | Span | Token) -> list[Located]:
    """The sentences that overlap `text`. Raises if any of its words has no annotation."""
    doc = text if isinstance(text, Doc) else text.doc
    span = doc[text.i : text.i + 1] if isinstance(text, Token) else text[:]
    if not len(span):
        return []
    index = _indexes.get(doc)
    if index is None or not index.keys or index.keys[0] not in doc.user_data:
        index = _indexes[doc] = _read_index(doc)
    first = bisect_right(index.ends, span.start_char)
    last = bisect_left(index.starts, span.end_char)
    gap_starts = [span.start_char, *index.ends[first:last]]
    gap_ends = [*index.starts[first:last], span.end_char]
    for start, end in zip(gap_starts, gap_ends, strict=True):
        gap = doc.char_span(start, end, alignment_mode="contract") if start < end else None
        if gap is not None and (words := gap.text.strip()):
            raise AnnotationError(f"The text at {words[:40]!r} has {_MISSING}")
    return index.sentences[first:last]


def has_annotation(doc: Doc) -> bool:
    return bool(_keys(doc))


def make_doc(vocab: Vocab, sentences: Iterable[Sentence], *, annotate: bool = True) -> Doc:
    """A Doc with the words and bounds of `sentences`, and their annotation if `annotate`."""
    words: list[str] = []
    spaces: list[bool] = []
    starts: list[bool | int | None] = []
    located = []
    offset = 0
    for sentence in sentences:
        if not sentence.words:
            continue
        own_spaces = [*sentence.spaces[:-1], True]
        widths = (len(w) + space for w, space in zip(sentence.words, own_spaces, strict=True))
        *offsets, offset = accumulate(widths, initial=offset)
        located.append(Located(sentence, offsets))
        words += sentence.words
        spaces += own_spaces
        starts += [True] + [False] * (len(offsets) - 1)
    if spaces:
        spaces[-1] = False
    doc = Doc(vocab, words=words, spaces=spaces, sent_starts=starts)
    if annotate:
        write_sentences(doc, located)
    else:
        doc.has_unknown_spaces = True  # as for Doc(vocab, words), whose words are parsed as given
    return doc


def _keys(doc: Doc) -> list[Any]:
    keys: Iterable[Any] = doc.user_data
    values = (key for key in keys if isinstance(key, tuple) and key[:1] == ("._.",))
    return [key for key in values if key[1].startswith(_KEY_PREFIX)]


def _add(index: _Index, key: Any, located: Located) -> None:
    start, end = located.characters(0, len(located.offsets))
    index.keys.append(key)
    index.starts.append(start)
    index.ends.append(end)
    index.sentences.append(located)


def _read_index(doc: Doc) -> _Index:
    """Decode the records. One whose words are not where it says belongs to other text."""
    text = doc.text
    found = {
        key: _from_record(doc.user_data[key], key[2])
        for key in _keys(doc)
        if 0 <= key[2] < len(text)
    }
    index = _Index([], [], [], [])
    for key in sorted(found, key=lambda key: (key[2], -len(found[key].sentence.text))):
        sentence, offsets = found[key]
        is_free = not index.ends or index.ends[-1] <= offsets[0]
        if is_free and all(map(text.startswith, sentence.words, offsets)):
            _add(index, key, found[key])
    return index


def _to_record(located: Located) -> dict[str, Any]:
    sentence, offsets = located
    return {
        "version": FORMAT_VERSION,
        "words": sentence.words,
        "offsets": [offset - offsets[0] for offset in offsets],
        "tree": _to_lists(sentence.tree),
        "guessed_tree": _to_lists(sentence.guessed_tree),
        "propositions": [
            (predicate, roleset, arguments and [tuple(each) for each in arguments], *rest)
            for predicate, roleset, arguments, *rest in sentence.propositions
        ],
        "coverage": sentence.coverage.name.lower(),
    }


def _from_record(record: dict[str, Any], anchor: int) -> Located:
    if record["version"] > FORMAT_VERSION:
        raise AnnotationError(
            f"This Doc's annotation has format version {record['version']}, and this release "
            f"reads up to version {FORMAT_VERSION}. Upgrade spacy-propbank."
        )
    words, offsets = tuple(record["words"]), record["offsets"]
    gaps = zip(words, offsets, offsets[1:], strict=False)
    spaces = (*(start + len(word) < following for word, start, following in gaps), True)
    # Version 1 has no guessed tree, and its propositions end with their score.
    tree, guessed_tree = _from_lists(record["tree"]), _from_lists(record.get("guessed_tree"))
    propositions = tuple(
        Proposition(word, name, None if found is None else tuple(map(RoleSpan._make, found)), *rest)
        for word, name, found, *rest in record["propositions"]
    )
    coverage = Coverage[record["coverage"].upper()]
    sentence = Sentence(words, spaces, tree, propositions, coverage, guessed_tree)
    return Located(sentence, [anchor + offset for offset in offsets])


def _to_lists(tree: Tree | None) -> Any:
    return tree and (tree.tags, [tuple(phrase) for phrase in tree.phrases], tree.tag_roles)


def _from_lists(lists: Any) -> Tree | None:
    if lists is None:
        return None
    tags, phrases, tag_roles = lists
    return Tree(
        tuple(tags),
        tuple(Phrase(name, start, end, tuple(roles)) for name, start, end, roles in phrases),
        tuple(map(tuple, tag_roles)),
    )
