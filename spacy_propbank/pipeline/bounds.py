"""Where English sentences start, judged by punctuation and letter case."""

import re
from collections.abc import Collection, Iterator, Sequence

from spacy.lang.en.stop_words import STOP_WORDS

from ..annotation.words import plain_form

_FINAL = tuple(".!?")
_STOP = re.compile(r"[.!?]+")
_CLOSER = re.compile(r"""[.!?"'_*)\]}]+""")
_OPENER = re.compile(r"""["'`_*(\[{]*""")
_EMOTICON = re.compile(r"[:;=]-?[()DPp]+")
_LIST_NUMBER = re.compile(r"\d{1,3}|[A-Za-z]|[IVXivx]+")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These stand before a name or a number, so their period ends nothing.
_TITLES = _words(
    "adm capt cf cmdr col cpl dr e.g eq fig figs ft gen gov hon i.e lt maj messrs mlle mme mr mrs "
    "ms mt pp pres prof pvt rep rev sen sgt st supt v viz vol vs"
)
# These may end a sentence too.
_ABBREVIATIONS = _words(
    "al approx assn ave blvd bros ca ch co corp dept esp esq est etc ext govt hr hrs inc incl jr "
    "lb lbs ltd max min misc no nos oz ph.d rd sec sr tel univ yr yrs"
)
_SPEECH_VERBS = _words(
    "added answered ask asked asks called cried demanded exclaimed inquired muttered replied said "
    "says screamed shouted thought whispered wondered yelled"
)


def find_starts(
    words: Sequence[str], spaces: Sequence[bool], paragraphs: Collection[int]
) -> Iterator[int]:
    """The words, after the first, that start a sentence. `paragraphs` are known to."""
    start = following = 0
    for index, word in enumerate(words):
        if index in paragraphs:
            start = index
        if index < following or not (word if word.isascii() else plain_form(word)).endswith(_FINAL):
            continue
        following = index + 1
        while following < len(words) and _trails(words[following], spaces[following - 1]):
            following += 1
        if following < len(words) and _ends_sentence(words, spaces, start, index, following):
            start = following
            yield start


def _trails(word: str, is_spaced: bool) -> bool:
    """Whether a word after a stop still belongs to the stop's sentence."""
    if word in ("\N{RIGHT DOUBLE QUOTATION MARK}", "''", ")", "]") or _EMOTICON.fullmatch(word):
        return True
    plain = plain_form(word)
    return not plain or bool((_STOP if is_spaced else _CLOSER).fullmatch(plain))


def _ends_sentence(
    words: Sequence[str], spaces: Sequence[bool], start: int, stop: int, following: int
) -> bool:
    """Judge the word `stop`, in a sentence that began at `start` and may end before `following`."""
    mark = plain_form(words[stop])
    ahead = [plain_form(word) for word in words[following : following + 5]]
    opening = next((word for word in ahead if not _OPENER.fullmatch(word)), "")
    is_capital, is_lower = opening[:1].isupper(), opening[:1].islower()
    if opening[:1] in (",", ";", ":") or not (spaces[following - 1] or is_capital):
        return False

    is_attached = stop > start and not spaces[stop - 1]
    stem = words[stop - 1] if mark == "." and is_attached else mark.rstrip(".!?")
    is_glued = not words[stop].endswith(mark[-1])  # by an invisible character, to its word
    if mark.endswith(".") and not mark.endswith("..") and stem and not is_glued:
        is_list_number = stop - (mark == ".") == start and _LIST_NUMBER.fullmatch(stem)
        if stem.lower() in _TITLES or is_list_number:
            return False
        if stem.lower() == "no":
            return not opening[:1].isdigit()
        if mark != "." or stem.lower() in _ABBREVIATIONS or (stem.isupper() and len(stem) == 1):
            return is_capital and opening.lower() in STOP_WORDS

    if mark.endswith("..") or (mark == "." and words[stop + 1] == "."):
        return is_capital and opening != "I"
    if any(word[-1] in "\"')]" for word in map(plain_form, words[stop + 1 : following]) if word):
        is_reported = mark != "." and not _SPEECH_VERBS.isdisjoint(ahead[:4])
        return not is_lower and not (is_reported and opening == ahead[0])
    # After "Oh!" a small letter goes on with the sentence, unless this writer uses no capitals.
    return mark == "." or not is_lower or words[start][:1].islower()
