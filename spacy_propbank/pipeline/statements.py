"""Statements, as users read them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

from ..annotation import Located
from ..errors import AnnotationError
from ..meaning.parts import SUPPLIED, Draft, Word, spell
from ..meaning.quotes import MARK_KINDS, find_marks
from ..meaning.statements import find_statements
from ..meaning.triples import make_triple
from .frames import Frame
from .lemmas import get_lemma
from .spans import to_span
from .storage import read_sentences

QUOTATION_REACH = 2000
"""For how many characters a quotation mark that nothing closes marks the sentences after it."""


@dataclass(frozen=True, slots=True, repr=False)
class Part:
    """A statement's subject, its relation or one of its objects."""

    _doc: Doc
    _located: Located = field(hash=False)
    _words: tuple[Word, ...]
    role: str | None = None
    """Its label in the frame, if it has one."""

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(word for word, _ in self._words)

    @property
    def text(self) -> str:
        return spell(self._located.sentence, self._words)

    @property
    def spans(self) -> list[Span]:
        """A Span for each run of the text's words. A supplied word, such as "is", has none."""
        places = [index for _, index in self._words if index != SUPPLIED]
        runs = groupby(enumerate(places), key=lambda each: each[1] - each[0])
        bounds = ([index for _, index in run] for _, run in runs)
        return [to_span(self._doc, self._located, run[0], run[-1] + 1) for run in bounds]

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Part({self.text!r})"


class Context(NamedTuple):
    """One reason why a statement is not plain fact."""

    kind: str
    text: str
    """The words that show it: "officials said", "If it rains". Empty if there are none."""


@dataclass(frozen=True, slots=True, repr=False)
class Statement:
    """One thing that a text says, as subject, relation and objects."""

    _doc: Doc
    _located: Located = field(compare=False)
    _draft: Draft = field(compare=False)
    _place: tuple[int, int]
    """Its sentence's character offset, and its number in that sentence."""

    @property
    def subject(self) -> Part:
        return self._part(self._draft.subject.words, self._draft.subject.role)

    @property
    def relation(self) -> Part:
        return self._part(self._draft.relation)

    @property
    def objects(self) -> tuple[Part, ...]:
        return tuple(self._part(each.words, each.role) for each in self._draft.objects)

    @property
    def clause(self) -> str:
        """Subject, relation and objects, read out."""
        return spell(self._located.sentence, self._draft.words)

    @property
    def text(self) -> str:
        """The clause, and in brackets each context that it does not show by itself."""
        sentence, words = self._located.sentence, self._draft.words
        text = spell(sentence, words)
        if not self._draft.cues:
            return text
        shown = {index for _, index in words} - {SUPPLIED}
        hidden = (
            cue
            for cue in self._draft.cues
            if not (cue.words and shown.issuperset(i for _, i in cue.words))
        )
        return text + "".join(f" [{spell(sentence, cue.words) or cue.kind}]" for cue in hidden)

    @property
    def triple(self) -> tuple[str, str, str]:
        """Lemmas in lower case, the same for active and passive: ("governor", "sign", "bill")."""
        return make_triple(self._draft, partial(get_lemma, self._doc, self._located))

    @property
    def negated(self) -> bool:
        return self._draft.is_negated

    @property
    def modal(self) -> str | None:
        """In lower case and in full: "shall", "will" for "won't", "have to"."""
        return self._draft.modal

    @property
    def contexts(self) -> tuple[Context, ...]:
        """From the outermost in."""
        sentence = self._located.sentence
        return tuple(Context(kind, spell(sentence, words)) for kind, words in self._draft.cues)

    @property
    def asserted(self) -> bool:
        """Whether the text itself puts this forward, with its modal and negation: no contexts."""
        return not self._draft.cues

    @property
    def score(self) -> float:
        """From 0 to 1, to rank by. It is no probability."""
        return self._draft.score

    @property
    def frame(self) -> Frame | None:
        """That of the relation's last verb. None for an apposition."""
        proposition = self._draft.proposition
        return proposition and Frame(self._doc, self._located, proposition)

    @property
    def sent(self) -> Span:
        return to_span(self._doc, self._located, 0, len(self._located.offsets))

    def to_dict(self) -> dict[str, Any]:
        """Flat, plain data. `start` is the character offset of the verb or apposition."""
        sentence, draft = self._located.sentence, self._draft
        doer, action, done = self.triple
        contexts = self.contexts
        return {
            "start": self._located.offsets[draft.anchor],
            "text": self.text,
            "subject": spell(sentence, draft.subject.words),
            "relation": spell(sentence, draft.relation),
            "objects": " | ".join([spell(sentence, each.words) for each in draft.objects]),
            "triple_subject": doer,
            "triple_relation": action,
            "triple_object": done,
            "negated": self.negated,
            "modal": draft.modal,
            "asserted": not contexts,
            "context_kinds": " | ".join([each.kind for each in contexts]),
            "contexts": " | ".join([each.text for each in contexts]),
            "roleset": draft.proposition and draft.proposition.roleset,
            "score": draft.score,
        }

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Statement({self.text!r})"

    def _part(self, words: Sequence[Word], role: str | None = None) -> Part:
        return Part(self._doc, self._located, tuple(words), role)


def get_statements(text: Doc | Span) -> list[Statement]:
    """The statements whose verbs or appositions lie in `text`, in text order."""
    span = text[:]
    statements: list[Statement] = []
    doc, sentences = span.doc, read_sentences(span)
    opened: dict[frozenset[str], int] = {}
    for located in _preceding(doc, sentences) + sentences:
        sentence, offsets = located
        if offsets[-1] >= span.start_char:
            open_kinds = [kind for kind, at in opened.items() if offsets[0] - at <= QUOTATION_REACH]
            drafts = find_statements(sentence, partial(get_lemma, doc, located), open_kinds)
            statements += (
                Statement(doc, located, draft, (offsets[0], number))
                for number, draft in enumerate(drafts)
                if span.start_char <= offsets[draft.anchor] < span.end_char
            )
        for kind in MARK_KINDS:
            for word, opens in find_marks(sentence, kind):
                if opens:
                    opened[kind] = offsets[word]
                else:
                    opened.pop(kind, None)
    return statements


def _preceding(doc: Doc, sentences: list[Located]) -> list[Located]:
    """The sentences that could open a quotation which the first of these lies in."""
    if not sentences or not (start := sentences[0].offsets[0]):
        return []
    before = doc.char_span(max(start - QUOTATION_REACH, 0), start, alignment_mode="expand")
    try:
        return [each for each in read_sentences(before or doc[:0]) if each.offsets[0] < start]
    except AnnotationError:  # only a part of the Doc was parsed
        return []
