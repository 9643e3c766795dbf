"""Which stops end a sentence: a logistic regression over the words around each."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import compress, count, filterfalse, repeat
from typing import NamedTuple

from .layout import leading_marker
from .model import BoundsModel
from .passage import Passage

_STOP_ENDS = frozenset(".!?:")
_EMOTICON = re.compile(r"[:;=]['-]?[()DPp/]+|<3|[\u2600-\u27bf\U0001f300-\U0001faff]+")
_NOTE = re.compile(
    r"\[ ?(?:[\d, -]+|[a-z]|[a-z]+ (?:\d+|needed)|\.\.\.)\](?::[\d-]+)?|:?\d[\d,-]* "
)
_CAN_OPEN = re.compile(r'[^\W\d_]|["(]|--')
_BEFORE_WORD = re.compile(r"\S?\w")
_CLOSERS = frozenset("\"'_*)]}")
_OPENERS = frozenset("\"'`_*([{-") | {"", "--"}
_MAX_OPENERS = 4
_MAX_BRACKETED = 25
_MAX_QUOTED = 100


class Stop(NamedTuple):
    """A place where a sentence may end."""

    mark: int
    """The word that ends in the stop."""
    following: int
    """The word that would start the next sentence, past closing quotes and the like."""
    trail: str
    """The kinds of word between the two."""


def find_starts(
    passage: Passage, known: Collection[int], markers: Collection[int], model: BoundsModel
) -> Iterator[int]:
    """The words that start a sentence after a stop.

    known: The words known to start one, and the passage's end.
    markers: The words that lay out its lines, next to which nothing is left to decide.
    """
    waiting = sorted(known, reverse=True)
    start = 0
    for stop in find_stops(passage):
        while waiting[-1] <= stop.mark:
            start = max(start, waiting.pop())
        if waiting[-1] <= stop.following or stop.mark in markers or stop.following in markers:
            continue
        body = leading_marker(passage, start, waiting[-1]).stop
        if stop.mark < body or _is_plain_abbreviation(passage, stop, model):
            continue
        if _is_in_name(passage, stop, model):
            continue
        if _is_plain_end(passage, stop, model) or (
            sum(map(model.weights.get, describe(passage, body, stop, model), repeat(0.0))) > 0
        ):
            start = stop.following
            yield start


def find_stops(passage: Passage) -> Iterator[Stop]:
    forms, spaces = passage.forms, passage.spaces
    following = 0
    marks = {form for form in filterfalse(str.isalpha, forms) if _is_mark(form)}
    for mark in compress(count(), map(marks.__contains__, forms)):
        form = forms[mark]
        if mark < following:
            continue
        if forms[mark - 1] in ("(", "[") and forms[mark + 1 : mark + 2] in ([")"], ["]"]):
            continue
        following, trail = _pass_trail(passage, mark + 1) if form != ":" else (mark + 1, "")
        if following == len(forms) or forms[following] in (",", ";", ":"):
            continue
        if spaces[following - 1] or (form != ":" and _CAN_OPEN.match(forms[following])):
            yield Stop(mark, following, trail)


def describe(passage: Passage, start: int, stop: Stop, model: BoundsModel) -> list[str]:
    """The features of a stop, in a sentence that began at `start`."""
    forms, spaces = passage.forms, passage.spaces
    index, following, trail = stop
    mark = forms[index]
    abbreviation = ""
    if mark[-1] in _STOP_ENDS and (stem := mark.rstrip(".!?:")):
        mark, abbreviation = mark[len(stem) :], "+"  # the tokenizer knows it
    elif index > start:
        index -= 1
        stem = forms[index]
    else:
        stem = ""
    if ".." in mark or (mark == "." == forms[stop.mark + 1] and "." in trail[1:]):
        mark = "..."
    elif mark not in _STOP_ENDS:
        mark = "!" if mark[-1] in _STOP_ENDS else ":)"
    elif mark == "." and index < stop.mark and spaces[index]:
        mark = ". "
    mark += "".join(dict.fromkeys(trail))

    first = following
    last = min(following + _MAX_OPENERS, len(forms) - 1)
    while first < last and forms[first] in _OPENERS:
        first += 1
    opener = forms[following][:1] if first > following else ""
    word, second, third, fourth = (*forms[first : first + 4], "", "", "")[:4]
    before = forms[index - 1] if index > start else "^"

    cases = model.cases
    shape, stem_shape, second_shape = _shape(word), _shape(stem), _shape(second)
    stem_lower = stem.lower()
    case = shape + cases.get(word.lower().rstrip("."), "")[:2]
    if len(stem) == 1 and stem.isalpha():
        stem_case, abbreviation = stem_shape + "1", "1"
    else:
        abbreviation += model.abbreviations.get(stem, "")
        stem_case = stem_shape + cases.get(stem_lower, "?")[::2] + abbreviation
    size = f"{stem_case}{min(len(stem), 7)}"
    style = "a" if forms[start].islower() or "i" in forms[max(index - 20, 0) : index + 20] else "A"
    is_spaced = spaces[following - 1] or opener == "-" or mark[0] != "."
    length = min((index - start).bit_length(), 4)
    features = [
        f"a {mark}",
        f"b {mark} {opener} {shape}",
        f"B {mark[0]} {shape}",
        f"c {mark} {case}",
        f"d {mark} {shape} {style}",
        f"e {mark} {shape} {length}",
        f"f {mark[0]} {shape} {second_shape}",
        f"g {mark[0]} {word}",
        f"h {opener} {case}",
        f"i {mark[0]} {is_spaced} {case[:2]}",
        f"j {mark[0]} {_bracket_state(forms, start, following)} {shape}",
    ]
    if mark[0] == ".":
        features += [
            f"k {stem_lower}",
            f"l {stem_lower} {shape}",
            f"m {size}",
            f"P {before[:1].isdigit()} {len(stem) < 4} {shape} {style}",
            f"Q {stem_case[-1]} {case[1:]}",
            f"O {stem_case[1:3]} {len(stem) < 6} {shape}",
            f"M {abbreviation[:1] == '+'} {case[:2]}",
            f"N {stem_shape}{min(len(stem), 7)} {case[:2]}",
            f"n {size} {shape}",
            f"o {stem_case} {case}",
            f"p {abbreviation} {case} {bool(trail)}",
            f"q {_shape(before)} {stem_case}",
            f"r {_shape(before)} {stem_shape}{min(len(stem), 5)} {shape}",
            f"s {before} {stem_shape}",
            f"t {stem_case} {shape} {second_shape}",
            f"u {stem_case} {is_spaced}",
            f"v {stem_case} {shape} {style}",
            f"R {stem_case} {_is_clipped(stem)} {shape}{case[2:]}",
        ]
    if '"' in trail:
        verbs = model.speech_verbs
        ahead = enumerate((word, second, third, fourth))
        tag = next((f"{n}{verbs[each]}" for n, each in ahead if each in verbs), "")
        if not tag and second.endswith("ed") and third in (",", "."):
            tag = "1after"
        features += [
            f"w {mark[0]} {opener} {tag}",
            f"W {mark[0] == '.'} {opener} {bool(tag)}",
            f"X {mark[0] == '.'} {opener} {case[:2]}",
            f"x {mark[0]} {opener} {tag} {case[:2]}",
            f"y {mark[0]} {opener} {shape} {second_shape} {_shape(third)} {tag}",
        ]
    return features


def _pass_trail(passage: Passage, index: int) -> tuple[int, str]:
    """The first word from `index` on that cannot belong to the stop before it, and those passed."""
    words, forms, _, spaces, breaks = passage
    trail = ""
    while index < len(forms) and not forms[index].isalpha() and index not in breaks:
        form, is_attached = forms[index], not spaces[index - 1]
        end = index + 1
        if not form.strip(".!?"):
            trail += form[:3]
        elif form in ")]" or words[index] in ("\N{RIGHT DOUBLE QUOTATION MARK}", "''"):
            trail += '"' if form == '"' else ")"
        elif is_attached and _CLOSERS.issuperset(form):
            is_glued = end < len(forms) and not spaces[index] and forms[end].isalpha()
            if form == '"' and is_glued and not _is_quoted(passage, index):
                break
            trail += '"' if form[0] in "\"'" else ""
        elif form.startswith("--") and not _is_before_word(passage, index):
            trail += "-"
        elif _EMOTICON.fullmatch(form):
            trail += ":"
        elif (form == "[" or (is_attached and len(forms[index - 2]) > 3)) and (
            match := _NOTE.match(passage.text(index, index + 12))
        ):
            end = passage.word_at(index, match.end())
        else:
            break
        index = end
    return index, trail[:8]


def _is_quoted(passage: Passage, index: int) -> bool:
    """Whether the last quote before a word is spaced as an opening one."""
    for quote in reversed(range(max(index - _MAX_QUOTED, 0), index)):
        if passage.forms[quote] == '"':
            return passage.spaces[quote - 1] and not passage.spaces[quote]
    return False


def _is_plain_end(passage: Passage, stop: Stop, model: BoundsModel) -> bool:
    """Half of all stops need no weighing: a period between a long small word and a capital."""
    stem, mark, word = passage.forms[stop.mark - 1], *passage.forms[stop.mark : stop.mark + 2]
    is_long = len(stem) > 5 and stem.islower() and stem not in model.abbreviations
    return mark == "." and is_long and word.istitle() and word.isalpha()


def _is_plain_abbreviation(passage: Passage, stop: Stop, model: BoundsModel) -> bool:
    """Whether the period is that of a known abbreviation, with a small word or a number next."""
    mark, word = passage.forms[stop.mark], passage.forms[stop.mark + 1]
    stem = passage.forms[stop.mark - 1] if mark == "." else mark.removesuffix(".")
    return stem in model.abbreviations and _shape(word) in ("a", "0")


def _is_in_name(passage: Passage, stop: Stop, model: BoundsModel) -> bool:
    """Whether a period without a space joins the parts of a name, as in typing.Callable."""
    forms, spaces, (mark, following, _) = passage.forms, passage.spaces, stop
    word = forms[following]
    is_glued = not spaces[mark] and following == mark + 1
    if not (is_glued and forms[mark].endswith(".") and word.isidentifier()):
        return False
    if forms[mark].endswith("..") or not forms[mark - 1].replace(".", "").isalpha():
        return False
    is_code = not spaces[following] and forms[following + 1][:1] in ("(", "`", ".", '"')
    return is_code or not word.istitle() or model.cases.get(word.lower(), "n0")[1] == "0"


def _is_before_word(passage: Passage, index: int) -> bool:
    """Whether a word follows, perhaps after an opening quote or a currency sign."""
    return _BEFORE_WORD.match(passage.text(index + 1, index + 4)) is not None


@lru_cache(maxsize=2**12)
def _is_mark(form: str) -> bool:
    return form[-1:] in _STOP_ENDS or _EMOTICON.fullmatch(form) is not None


def _is_clipped(word: str) -> bool:
    """Whether a word is spelt as most short titles are: "Amb", "Cpl", but not "Oslo"."""
    return len(word) < 5 and word.istitle() and word[-1] not in "aeiou"


def _shape(word: str) -> str:
    if word.isalpha():
        if word.islower():
            return "a"
        if len(word) > 1 and not word.strip("IVX"):
            return "0"
        return "I" if len(word) == 1 else "X" if word[:2].isupper() else "A"
    if word[:1].isdigit() or word == "$":
        return "0"
    if len(word) < 2 or not any(map(str.isalpha, word)):
        return word[:1]
    kind = "a" if word[0].islower() else "A"
    return kind + "." if word.replace(".", "").isalpha() else kind + "0"


def _bracket_state(forms: list[str], start: int, following: int) -> str:
    """Whether a bracket is open that this sentence's first word did not open, or opens next."""
    before = forms[max(start + 1, following - _MAX_BRACKETED) : following]
    if before.count("(") > before.count(")") or before.count("[") > before.count("]"):
        return "in"
    if forms[following] == "(":
        inside = forms[following : following + _MAX_BRACKETED]
        if ")" in inside:
            end = inside.index(")")
            return f"({inside[end - 1] in _STOP_ENDS} {_shape(''.join(inside[end + 1 : end + 2]))}"
    return ""
