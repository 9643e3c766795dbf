"""Frames and their arguments, as users read them."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from spacy.tokens import Doc, Span, Token

from ..annotation import Located, Proposition, RoleSpan
from ..annotation.roles import PARTICLE, base_role, explain_role, from_ontonotes
from ..annotation.rolesets import Roleset
from ..meaning.analysis import analyse
from ..meaning.heads import conjuncts, content_head, preposition
from ..meaning.negation import is_negated
from ..meaning.syntax import VERBS, Branch, Syntax
from ..meaning.verbs import Clause
from .lemmas import get_lemma
from .spans import PREDICATE_ID, to_span, to_token
from .storage import read_sentences


@dataclass(frozen=True, slots=True, repr=False)
class Frame:
    """A predicate, its roleset and its arguments."""

    _doc: Doc
    _located: Located = field(hash=False)
    _proposition: Proposition

    @property
    def predicate(self) -> Token:
        return to_token(self._doc, self._located, self._proposition.predicate)

    @property
    def roleset(self) -> str:
        return self._proposition.roleset

    @property
    def score(self) -> float:
        """The model's probability that the word is a predicate."""
        return self._proposition.score

    @property
    def roleset_score(self) -> float | None:
        """Its probability of the roleset. None for gold, and for Docs parsed by release 0.1.0."""
        return self._proposition.roleset_score

    @property
    def lemma(self) -> str:
        """The predicate's lemma, without any particle: the pipeline's own, if it has one."""
        return get_lemma(self._doc, self._located, self._proposition.predicate)

    @property
    def auxiliaries(self) -> list[Token]:
        """With modals and those that conjuncts share: "may", "have" and "been", but not "to"."""
        words = self._clause.auxiliaries if self._clause else ()
        tags = self._syntax.tags
        return [to_token(self._doc, self._located, word) for word in words if tags[word] != "TO"]

    @property
    def voice(self) -> str | None:
        """Either "active" or "passive" for a verb, and None for a noun or an adjective."""
        if clause := self._clause:
            return "passive" if clause.is_passive else "active"
        tag = self._syntax.tags[self._proposition.predicate]
        return "passive" if tag == "VBN" else "active" if tag in VERBS else None

    @property
    def tense(self) -> str | None:
        """Either "past", "present", or "future" after "will" and "shall". Otherwise None."""
        return self._clause.tense if self._clause else None

    @property
    def negated(self) -> bool:
        """By AM-NEG, "neither ... nor", "without", or a phrase such as "no one", "in no event"."""
        return is_negated(self._syntax, self._proposition, self._clause)

    @property
    def arguments(self) -> list["Argument"]:
        """In text order."""
        return [Argument(self, each) for each in self._pieces if each.label != PARTICLE]

    @property
    def particle(self) -> Span | None:
        """The rest of a phrasal verb: "up" in "give it up"."""
        particles = (Argument(self, each) for each in self._pieces if each.label == PARTICLE)
        return next((particle.span for particle in particles), None)

    def get(self, label: str) -> "Argument | None":
        """The first argument with this label, A0 or ARG0. Only an AM- role can come twice."""
        return next(iter(self.get_all(label)), None)

    def get_all(self, label: str) -> list["Argument"]:
        label = from_ontonotes(label)
        return [argument for argument in self.arguments if argument.label == label]

    def __getitem__(self, label: str) -> "Argument":
        if (argument := self.get(label)) is None:
            raise KeyError(f"{self!r} has no {label}")
        return argument

    def __contains__(self, label: str) -> bool:
        return self.get(label) is not None

    def to_dict(self) -> dict[str, Any]:
        """Plain data, with character offsets in the Doc."""
        word = self._proposition.predicate
        particles = [self._place(p.start, p.end) for p in self._pieces if p.label == PARTICLE]
        return {
            "predicate": self._place(word, word + 1),
            "particle": particles[0] if particles else None,
            "roleset": self.roleset,
            "score": self.score,
            "arguments": [argument.to_dict() for argument in self.arguments],
        }

    def __repr__(self) -> str:
        parts = [self.roleset, *(f"{each.label}={each.text!r}" for each in self.arguments)]
        return f"Frame({', '.join(parts)})"

    @property
    def _pieces(self) -> tuple[RoleSpan, ...]:
        return self._proposition.arguments or ()

    @property
    def _syntax(self) -> Syntax:
        return analyse(self._located.sentence).syntax

    @property
    def _clause(self) -> Clause | None:
        return analyse(self._located.sentence).clauses.get(self._proposition.predicate)

    def _place(self, start: int, end: int) -> dict[str, Any]:
        first, last = self._located.characters(start, end)
        return {"text": self._located.text(start, end), "start": first, "end": last}


@dataclass(frozen=True, slots=True, repr=False)
class Argument:
    frame: Frame
    _argument: RoleSpan

    @property
    def label(self) -> str:
        return self._argument.label

    @property
    def score(self) -> float:
        """The model's probability that these words have this label."""
        return self._argument.score

    @property
    def text(self) -> str:
        """The words, with one space wherever the text has white space."""
        return self.frame._located.text(self._argument.start, self._argument.end)

    @property
    def span(self) -> Span:
        frame, (label, start, end, _) = self.frame, self._argument
        distance = frame._located.offsets[frame._proposition.predicate]
        distance -= frame._located.offsets[start]
        span_id = f"{PREDICATE_ID}{distance:+}"
        return to_span(frame._doc, frame._located, start, end, label=label, span_id=span_id)

    @property
    def head(self) -> Token:
        """The content head, past a preposition, "that" or "to". A coordination's is its first."""
        return to_token(self.frame._doc, self.frame._located, content_head(*self._node))

    @property
    def conjuncts(self) -> list[Span]:
        """For "by men and women", "men" and "women". The whole, if it is no coordination."""
        doc, located = self.frame._doc, self.frame._located
        found = [to_span(doc, located, each.start, each.end) for each in conjuncts(*self._node)]
        return found or [self.span]

    @property
    def preposition(self) -> Span | None:
        """That is "by" in "by the senate", and "out of" in "out of town"."""
        words, frame = preposition(*self._node), self.frame
        return to_span(frame._doc, frame._located, words.start, words.stop) if words else None

    @property
    def pieces(self) -> list["Argument"]:
        """All of a split argument, from any piece of it: an A1, then each of its C-A1."""
        role = self.label.removeprefix("C-")
        wholes: list[list[Argument]] = []
        for argument in self.frame.arguments:
            if argument.label == f"C-{role}" and wholes:
                wholes[-1].append(argument)
            elif argument.label in (role, f"C-{role}"):
                wholes.append([argument])
        return next(whole for whole in wholes if self in whole)

    def explain(self, rolesets: Mapping[str, Roleset] | None = None) -> str | None:
        """The role in plain words: "time" or, given the frame files' `rolesets`, "buyer"."""
        roleset = rolesets.get(self.frame.roleset) if rolesets else None
        role = roleset.roles.get(base_role(self.label)) if roleset else None
        return role.description if role else explain_role(self.label)

    def to_dict(self) -> dict[str, Any]:
        label, start, end, score = self._argument
        return {"label": label, **self.frame._place(start, end), "score": score}

    def __repr__(self) -> str:
        return f"Argument({self.label}, {self.text!r})"

    @property
    def _node(self) -> tuple[Syntax, Branch]:
        syntax = self.frame._syntax
        return syntax, syntax.over(self._argument.start, self._argument.end)


def get_frames(text: Doc | Span) -> list[Frame]:
    """The frames whose predicates lie in `text`, in text order."""
    span = text[:]
    return [
        Frame(span.doc, located, proposition)
        for located in read_sentences(span)
        for proposition in located.sentence.propositions
        if span.start_char <= located.offsets[proposition.predicate] < span.end_char
    ]


def get_spans(text: Doc | Span) -> list[Span]:
    """The arguments of those frames, in text order, once for each of their predicates."""
    spans = [argument.span for frame in get_frames(text) for argument in frame.arguments]
    return sorted(spans, key=lambda span: (span.start, span.end))


def get_predicate(span: Span) -> Token | None:
    """The predicate of an argument's span, and None for any other span."""
    if not span.id_.startswith((f"{PREDICATE_ID}+", f"{PREDICATE_ID}-")):
        return None
    offset = span.start_char + int(span.id_.removeprefix(PREDICATE_ID))
    for located in read_sentences(span):
        word = bisect_left(located.offsets, offset)
        if word < len(located.offsets) and located.offsets[word] == offset:
            return to_token(span.doc, located, word)
    return None
