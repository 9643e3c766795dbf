"""The lemmas that an English word could be a form of."""

import re
from collections.abc import Iterator

# Each suffix with the tags that bear it, and what may have stood in its place.
_INFLECTIONS = [
    ("ies", ("VBZ", "NNS"), ("y", "ie")),
    ("es", ("VBZ", "NNS"), ("e", "")),
    ("s", ("VBZ", "NNS"), ("",)),
    ("ied", ("VBD", "VBN"), ("y", "ie")),
    ("ed", ("VBD", "VBN"), ("", "e")),
    ("ying", ("VBG",), ("y", "ie")),
    ("ing", ("VBG",), ("", "e")),
    ("in'", ("VBG",), ("", "e")),
    ("ier", ("JJR",), ("y",)),
    ("er", ("JJR",), ("", "e")),
    ("iest", ("JJS",), ("y",)),
    ("est", ("JJS",), ("", "e")),
]
_SUFFIXES = tuple(suffix for suffix, _, _ in _INFLECTIONS)
_PREFIXES = "a be for fore mis out over par pre re un under up with"
_IRREGULAR_VERBS = """
    be am are is was were been 'm 're, bear bore borne born, beat beaten, begin began begun,
    bend bent, bid bade bidden, bind bound, bite bit bitten, bleed bled, blow blew blown,
    break broke broken, breed bred, bring brought, build built, burn burnt, buy bought,
    catch caught, choose chose chosen, cling clung, come came, creep crept, deal dealt, dig dug,
    dive dove, do did done, draw drew drawn, dream dreamt, drink drank drunk,
    drive drove driven, dwell dwelt, eat ate eaten, fall fell fallen, feed fed, feel felt,
    fight fought, find found, flee fled,
    fling flung, fly flew flown, forsake forsook forsaken, freeze froze frozen, get got gotten,
    give gave given, go went gone, grind ground, grow grew grown, hang hung, have has had 've,
    hear heard, hew hewn, hide hid hidden, hold held, keep kept, kneel knelt, know knew known,
    lay laid, lead led, lean leant, leap leapt, learn learnt, leave left, lend lent, lie lay lain,
    light lit, lose lost, make made, mean meant, meet met, mow mown, pay paid, plead pled,
    prove proven, ride rode ridden, ring rang rung, rise rose risen, run ran, say said,
    see saw seen, seek sought, sell sold, send sent, sew sewn, shake shook shaken, shear shorn,
    shine shone, shoot shot, show shown, shrink shrank shrunk, sing sang sung, sink sank sunk,
    sit sat, slay slew slain, sleep slept, slide slid, sling slung, slink slunk, smell smelt,
    smite smote smitten, sneak snuck, sow sown, speak spoke spoken, speed sped, spell spelt,
    spend spent, spill spilt, spin spun, spit spat, spoil spoilt, spring sprang sprung,
    stand stood, steal stole stolen, stick stuck, sting stung, stink stank stunk, strew strewn,
    stride strode stridden, strike struck stricken, string strung, strive strove striven,
    swear swore sworn, sweep swept, swell swollen, swim swam swum, swing swung, take took taken,
    teach taught, tear tore torn, tell told, think thought, throw threw thrown, tread trod trodden,
    wake woke woken, wear wore worn, weave wove woven, weep wept, win won, wind wound, wring wrung,
    write wrote written
"""
_IRREGULAR = {
    prefix + form: prefix + lemma
    for lemma, *forms in map(str.split, _IRREGULAR_VERBS.split(","))
    for form in forms
    for prefix in (["", *_PREFIXES.split()] if lemma != "be" else [""])
}
_BRITISH = re.compile(r"(?<=..[iy])s(?=e$|ation$)|(?<=..o)u(?=r$)")


def stems(word: str, tag: str | None = None) -> Iterator[str]:
    """What a word in lower case could be an inflection of, under one tag or any."""
    if word in _IRREGULAR and tag in (None, "VBD", "VBN", "VBP", "VBZ"):
        yield _IRREGULAR[word]
    for suffix, tags, endings in _INFLECTIONS if word.endswith(_SUFFIXES) else ():
        if word.endswith(suffix) and len(word) > len(suffix) and (tag is None or tag in tags):
            stem = word[: -len(suffix)]
            yield from (stem + ending for ending in endings if len(stem + ending) > 1)
            if len(stem) > 2 and (stem[-1] == stem[-2] or stem.endswith("ick")):
                yield stem[:-1]


def spellings(word: str) -> list[str]:
    """The word and its stems, then each in the frame files' spelling: American, unhyphenated."""
    lemmas = [word, *stems(word)]
    if not any(map(word.__contains__, ("-", "is", "ys", "our"))):
        return lemmas
    american = (_BRITISH.sub(lambda s: "z" * (s[0] == "s"), lemma) for lemma in lemmas)
    return list(dict.fromkeys([*lemmas, *(lemma.replace("-", "") for lemma in american)]))
