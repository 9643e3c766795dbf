"""Natural spacing for text that was split into tokens, wholly or in part."""

import re

from ..annotation.words import guess_spaces, unescape

_LOOSE_CLITIC = re.compile(r"(?<=\w) ' (?=(?:s|d|m|t|ll|re|ve|clock)\b)")
_LOOSE_SLASH = re.compile(r"(?<=\w) / (?=\w)")


def detokenize(text: str) -> str:
    """`the " euro " ( EUR ) is n't Europe ' s .` as `the "euro" (EUR) isn't Europe's.`"""
    words = _LOOSE_CLITIC.sub("'", _LOOSE_SLASH.sub("/", text)).split()
    pairs = zip(words, guess_spaces(words, _quote_tags(words)), strict=True)
    return "".join(unescape(word) + " " * space for word, space in pairs).rstrip()


def _quote_tags(words: list[str]) -> list[str]:
    """The tags `` and '' for straight quotes that stand alone, and "" for other words."""
    tags = [""] * len(words)
    in_double = in_single = False
    for index, word in enumerate(words):
        if word == '"':
            is_last = index == len(words) - 1
            tags[index] = "''" if in_double or is_last else "``"
        elif word == "'":
            is_possessive = index > 0 and bool(re.search(r"\ws$", words[index - 1]))
            in_single = not (in_single or is_possessive) and "'" in words[index + 1 :]
            tags[index] = "``" if in_single else "''"
        in_double ^= word.count('"') % 2 == 1
    return tags
