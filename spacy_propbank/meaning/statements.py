"""A sentence's statements: one for each verb and apposition, and then for each conjunct."""

from collections.abc import Container, Iterator
from itertools import pairwise
from math import prod

from ..annotation import Sentence
from ..annotation.roles import is_numbered
from .analysis import analyse
from .contexts import QUOTATION, REPORT, adverb_cues, find_cues, noun_cues, semi_modal
from .heads import content_head
from .links import Bond, continues, find_links
from .negation import is_excluded, is_negative
from .parts import Cue, Draft, Piece, Word, supplied
from .phrases import find_appositions
from .quotes import MARK_KINDS, find_marks, is_quoted
from .relations import Predication, predicate, take_preposition
from .splitting import split
from .syntax import NOMINALS
from .unspoken import add_object, find_subject, is_command
from .verbs import BE, Clause
from .wording import Lemmatize, copula, make_finite, negate

# What each step away from the text's own words leaves of a statement's score.
_APPOSITION = 0.7
_UNSPOKEN_SUBJECT = 0.8
_IN_CONTEXT = 0.8
_UNREALIZED = 0.3
_NO_OBJECT = 0.5

_MODALS = {"wo": "will", "'ll": "will", "ll": "will", "ca": "can", "sha": "shall", "'d": "would"}


def find_statements(
    sentence: Sentence, lemmatize: Lemmatize, open_kinds: Container[frozenset[str]]
) -> list[Draft]:
    """In the order of their anchors. `open_kinds` are the quotation marks open at its start."""
    reader = _Reader(sentence, lemmatize)
    marks = [(find_marks(sentence, kind), kind in open_kinds) for kind in MARK_KINDS]
    tags = [(run, clause) for clause in reader.links for run in clause.quoted]
    drafts: list[Draft] = []
    for draft in sorted([*reader.of_verbs(), *reader.of_nouns()], key=lambda each: each.anchor):
        if not any(cue.kind == REPORT for cue in draft.cues):
            outer = [
                Cue(REPORT, tuple(reader.gist(tag))) for run, tag in tags if draft.anchor in run
            ]
            if not outer and any(is_quoted(each, draft.anchor, is_open) for each, is_open in marks):
                outer = [Cue(QUOTATION, ())]
            draft = draft._replace(cues=(*outer, *draft.cues))
        drafts += map(take_preposition, split(draft, lemmatize))
    return drafts


class _Reader:
    """Goes through the clauses from the top down, since each takes much from its governor."""

    def __init__(self, sentence: Sentence, lemmatize: Lemmatize) -> None:
        self.analysis = analyse(sentence)
        self.syntax, self.lemmatize = self.analysis.syntax, lemmatize
        self.links = find_links(self.analysis)
        self.cues: dict[Clause | None, tuple[Cue, ...]] = {}
        self.subjects: dict[Clause | None, Piece | None] = {}
        self.chains: dict[Clause | None, list[Clause]] = {}
        """For "leave" in "tried to begin to leave", all three."""
        for clause, link in self.links.items():
            above = self.subjects.get(link.governor)
            if continues(clause, link):
                self.chains[clause] = [*self.chains[link.governor], clause]
                self.subjects[clause] = above
            else:
                self.chains[clause] = [clause]
                self.subjects[clause] = find_subject(self.analysis, clause, link, above)
            self.cues[clause] = find_cues(clause, link, self.cues.get(link.governor, ()), self.gist)

    def of_verbs(self) -> Iterator[Draft]:
        chains = [chain for chain in self.chains.values() if chain[-1].proposition]
        continued = {clause for chain in chains for clause in chain[:-1]}
        for chain in chains:
            subject, noun = self.subjects[chain[0]], self.links[chain[0]].noun
            # "No one who saw it left" says nothing of who saw it.
            is_empty = noun and is_negative(self.syntax, noun)
            if subject and chain[-1] not in continued and not is_empty:
                yield self.draft(chain, subject)

    def of_nouns(self) -> Iterator[Draft]:
        syntax, analysis = self.syntax, self.analysis
        for noun, description in find_appositions(syntax, analysis.asides):
            subject, other = analysis.piece(noun), analysis.piece(description)
            if not (subject.is_negative or other.is_negative):
                governor, anchor = analysis.governor(noun), content_head(syntax, description)
                cues = noun_cues(syntax, noun, self.cues.get(governor, ()))
                cues += adverb_cues(syntax, noun, description)
                relation = supplied(copula(syntax, subject))
                yield Draft(syntax, anchor, subject, relation, [other], cues, _APPOSITION)

    def draft(self, chain: list[Clause], subject: Piece) -> Draft:
        first, last = chain[0], chain[-1]
        parts = self.predications(chain, subject)
        objects = [piece for part in reversed(parts) for piece in part.objects]
        objects.sort(
            key=lambda each: each.node.start < first.verb and not is_numbered(each.role or "")
        )
        add_object(self.analysis, chain, self.links[first], objects)
        return Draft(
            self.syntax,
            last.verb,
            subject,
            [word for part in parts for word in part.relation],
            objects,
            self.cues[last],
            self.score(chain) * (1 if objects else _NO_OBJECT),
            tuple(part.verb for part in parts),
            last.proposition,
            self.modal(chain),
        )

    def predications(self, chain: list[Clause], subject: Piece | None) -> list[Predication]:
        parts: list[Predication] = []
        for clause, following in zip(chain, [*chain[1:], None], strict=True):
            relation, verb, objects = predicate(
                self.analysis, clause, self.links[following].outer if following else None
            )
            is_tensed = clause.is_finite or is_command(clause, self.links[clause])
            if subject and not parts and not is_tensed:
                relation = make_finite(clause, subject, relation, self.is_past(clause))
            if not verb.is_negated and is_excluded(clause):
                relation = negate(self.syntax, relation, clause.verb, self.lemmatize)
                verb = verb._replace(is_negated=True)
            if following and semi_modal(clause, following):
                verb = verb._replace(is_modal=True)
            parts.append(Predication(relation, verb, objects))
        return parts

    def gist(self, clause: Clause) -> list[Word]:
        """The subject and relation, with what completes "be" and with a negative object."""
        subject = self.subjects[clause]
        parts = self.predications(self.chains[clause], subject)
        words = [word for part in parts for word in part.relation]
        is_copula = self.syntax.forms[clause.verb] in BE
        for piece in parts[-1].objects:
            if piece.is_negative or (is_copula and piece.node is clause.child("ADJP", "NP")):
                words += piece.words
        return subject.words + words if subject and subject.node.category in NOMINALS else words

    def is_past(self, clause: Clause) -> bool:
        """A participle has its governor's tense, unless it tells when or by whom it was done."""
        labels = {each.label for each in clause.roles.values()}
        if clause.form == "VBN" and clause.is_passive and labels & {"A0", "AM-TMP"}:
            return True
        above: Clause | None = clause
        while above and not above.is_finite:
            above = self.links[above].governor
        return above is not None and above.tense == "past"

    def modal(self, chain: list[Clause]) -> str | None:
        first, forms = chain[0], self.syntax.forms
        form, link = forms[first.first], self.links[first]
        if first.auxiliaries and forms[first.first + 1] == "better" and form in ("had", "'d"):
            found = ["had better"]
        elif form == "should" and link.bond is Bond.ADJUNCT and first.first == link.outer.start:
            found = []  # "should it rain" is "if it rains"
        else:
            is_modal = first.form == "MD" or (first.auxiliaries and form in ("need", "dare"))
            found = [_MODALS.get(form, form)] if is_modal else []
        found += filter(None, (semi_modal(*pair) for pair in pairwise(chain)))
        return " ".join(found) or None

    def score(self, chain: list[Clause]) -> float:
        first, last = chain[0], chain[-1]
        scores = [each.score for each in last.roles.values() if is_numbered(each.label)]
        score = prod(scores) ** 0.5 * (last.proposition.score if last.proposition else 1)
        if self.cues[first]:
            score *= _IN_CONTEXT if first.is_finite else _UNREALIZED
        return score if first.is_finite else score * _UNSPOKEN_SUBJECT
