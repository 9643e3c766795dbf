"""Lemmas: the pipeline's own, or else LemmInflect's for the tree's tags."""

from collections.abc import Callable
from functools import cache, lru_cache
from threading import Lock
from typing import Any

from spacy.tokens import Doc, Token

from ..annotation import Located
from ..annotation.words import plain_form
from ..meaning.verbs import BE
from .spans import to_token

_INFLECTED = {
    **dict.fromkeys(("VBD", "VBG", "VBN", "VBP", "VBZ"), "VERB"),
    **dict.fromkeys(("JJR", "JJS"), "ADJ"),
    "NNS": "NOUN",
}
_CLIPPED = dict.fromkeys(BE, "be") | {"gon": "go", "wan": "want", "ve": "have"}
_loading = Lock()


def get_lemma(doc: Doc, located: Located, word: int) -> str:
    token, sentence = to_token(doc, located, word), located.sentence
    if token.lemma and token.text == sentence.words[word]:
        return token.lemma_
    return _lemmatize(sentence.words[word], sentence.tree.tags[word] if sentence.tree else "")


@lru_cache(maxsize=8192)
def _lemmatize(word: str, tag: str) -> str:
    if tag.startswith("NNP"):
        return word
    form = plain_form(word).lower()
    if tag not in _INFLECTED or not form:
        return form
    if tag.startswith("VB") and form in _CLIPPED:
        return _CLIPPED[form]
    with _loading:
        lemmas = _library()(form, _INFLECTED[tag])
    return lemmas[0] if lemmas and lemmas[0] else form


@cache
def _library() -> Callable[[str, str], tuple[str, ...]]:
    """Importing it takes two names under `token._`, and fails if they are in use. They are kept."""
    names = [name for name in ("lemma", "inflect") if Token.has_extension(name)]
    taken = {name: Token.remove_extension(name) for name in names}
    import lemminflect

    for name, (default, method, getter, setter) in taken.items():
        given: dict[str, Any] = {"method": method, "getter": getter, "setter": setter}
        settings = {key: value for key, value in given.items() if value} or {"default": default}
        Token.set_extension(name, force=True, **settings)
    return lemminflect.getLemma
