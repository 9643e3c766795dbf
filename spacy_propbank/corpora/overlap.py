"""Keeping the sentences of dev and test sets out of the training data."""

from collections.abc import Iterable, Iterator, Sequence

from ..annotation import Sentence
from ..formats.report import Report

_MIN_WORDS = 3
"""Shorter sentences ("Thank you.") recur by chance."""

_QUOTATION_LENGTH = 35
"""A run of this many letters and digits, some eight words, rarely recurs by chance."""


def fingerprint(words: Iterable[str]) -> str:
    """Lower-cased letters and digits: what stays the same under any tokenizer."""
    return "".join(filter(str.isalnum, "".join(words))).lower()


class HeldOut:
    """The words of the sentences that nothing may be trained on."""

    def __init__(self, sentences: Iterable[Sequence[str]]) -> None:
        self._whole = {fingerprint(words) for words in sentences if _is_distinctive(words)}
        self._runs = {run for sentence in self._whole for run in _runs(sentence)}
        self._short = [sentence for sentence in self._whole if len(sentence) < _QUOTATION_LENGTH]
        self._joined = " ".join(self._whole)

    def __contains__(self, words: Sequence[str]) -> bool:
        return fingerprint(words) in self._whole

    def is_quoted_by(self, words: Sequence[str]) -> bool:
        """Whether the words hold a sentence, lie within one, or share a long run with one."""
        text = fingerprint(words)
        if len(text) < _QUOTATION_LENGTH and _is_distinctive(words) and text in self._joined:
            return True
        return not self._runs.isdisjoint(_runs(text)) or any(map(text.__contains__, self._short))


def keep_new(sentences: Iterable[Sentence], seen: set[str], report: Report) -> Iterator[Sentence]:
    """Without those that came before, whose fingerprints gather in `seen`."""
    for sentence in sentences:
        if (key := fingerprint(sentence.words)) in seen and _is_distinctive(sentence.words):
            report.left_out["sentences that came before, here or in another split"] += 1
        else:
            seen.add(key)
            yield sentence


def _is_distinctive(words: Sequence[str]) -> bool:
    return sum(any(map(str.isalnum, word)) for word in words) >= _MIN_WORDS


def _runs(text: str) -> Iterator[str]:
    for end in range(_QUOTATION_LENGTH, len(text) + 1):
        yield text[end - _QUOTATION_LENGTH : end]
