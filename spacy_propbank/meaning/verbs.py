"""A verb with all that the tree hangs on it: auxiliaries, subject and other dependents."""

from dataclasses import dataclass, field

from ..annotation import Proposition, RoleSpan
from .syntax import CLAUSES, CONJUNCTIONS, PAUSES, PUNCTUATION, VERBS, Branch, Syntax, word_set

NOT = frozenset({"not", "n't", "nt"})
BE = word_set("be am is are was were been being 'm 're 's m re s r ai `s art")
HAVE = word_set("have has had having 've ve 'd hath hast")
_GET = word_set("get gets got gotten getting become becomes became")
_AUXILIARIES = BE | HAVE | _GET | {"do", "does", "did", "doth", "dost", "need", "dare"}
PROVISOS = frozenset({"provided", "providing", "assuming", "supposing"})
"""Participles that serve as conjunctions before a clause."""
_FUTURE = frozenset({"will", "wo", "'ll", "ll", "shall", "sha"})
_TENSES = {"VBD": "past", "VBP": "present", "VBZ": "present"}
_FINITE = frozenset({*_TENSES, "MD"})
_HELPING = VERBS | {"MD", "TO"}
_SEPARATORS = CONJUNCTIONS | PAUSES
_SKIPPED = PUNCTUATION | {"LST", "LS", "SYM"}


@dataclass(slots=True, eq=False, repr=False)
class Clause:
    syntax: Syntax
    verb: int
    proposition: Proposition | None
    top: Branch
    """The clause's node, or the highest verb phrase if there is none."""
    roles: dict[tuple[int, int], RoleSpan]
    """The proposition's arguments, by their words."""
    subject: Branch | None = None
    auxiliaries: list[int] = field(default_factory=list)
    """In text order, with "to"."""
    dependents: list[Branch] = field(default_factory=list)
    """All else, in text order."""
    conjunctions: list[Branch] = field(default_factory=list)
    """For each coordination that the verb is in, its own conjunction: the one before, if any."""

    @property
    def first(self) -> int:
        """The first auxiliary, or else the verb: the word that bears any tense."""
        return self.auxiliaries[0] if self.auxiliaries else self.verb

    @property
    def form(self) -> str:
        """The tag of that word."""
        return self.syntax.tags[self.first]

    @property
    def is_finite(self) -> bool:
        return self.form in _FINITE

    @property
    def tense(self) -> str | None:
        is_future = self.form == "MD" and self.syntax.forms[self.first] in _FUTURE
        return "future" if is_future else _TENSES.get(self.form)

    @property
    def is_passive(self) -> bool:
        forms, tag = self.syntax.forms, self.syntax.tags[self.verb]
        if tag not in ("VBN", "VBD") or forms[self.verb] in BE:
            return False
        if not self.auxiliaries:
            # A participle with a subject of its own and no auxiliary is a past tense or a perfect.
            return tag == "VBN" and not (self.subject and self.child("NP"))
        last = forms[self.auxiliaries[-1]]
        if last in ("'s", "s"):  # "is" or "has"
            is_agent = self.subject and self.role(self.subject) == "A0"
            return not (is_agent or self.child("NP", "SBAR") or forms[self.verb] in _GET | HAVE)
        return last in BE or last in _GET

    @property
    def quoted(self) -> list[range]:
        """What a speech tag reports, where the roles find that outside the tag's own clause."""
        top, tags = self.top, self.syntax.tags
        if not (self.subject and self.is_finite and top.parent) or "SBAR" in top.parent.category:
            return []
        found = [
            range(start, end)
            for label, start, end, _ in self.roles.values()
            if label in ("A1", "C-A1") and (end <= top.start or start >= top.end)
        ]
        return found if any(tags[word] in VERBS for each in found for word in each) else []

    def escapes(self, word: int) -> bool:
        """Whether the word is a "not" that stops short of this verb: "not raise but lower"."""
        forms = self.syntax.forms
        return forms[word] in NOT and any(
            word < each.start < self.verb and forms[each.start] == "but"
            for each in self.conjunctions
        )

    def role(self, node: Branch) -> str | None:
        argument = self.roles.get((node.start, node.end))
        return argument.label if argument else None

    def child(self, *categories: str) -> Branch | None:
        """The first complement of one of these categories after the verb."""
        for node in self.dependents:
            if node.category in categories and node.start > self.verb and not self.modifies(node):
                return node
        return None

    def modifies(self, node: Branch) -> bool:
        role = self.role(node)
        return role is not None and role.startswith("AM-") and role != "AM-PRR"


def find_clause(syntax: Syntax, verb: int, proposition: Proposition | None) -> Clause | None:
    """The clause that a word heads. None for an auxiliary, and for a word outside verb phrases."""
    node = syntax.leaves[verb]
    parent = node.parent
    if parent is None or parent.category not in ("VP", "SQ", "SINV"):
        return None
    if parent.child("VP") and _is_auxiliary(syntax, node):
        return None
    arguments = (proposition and proposition.arguments) or ()
    clause = Clause(syntax, verb, proposition, node, {each[1:3]: each for each in arguments})
    while parent and (parent.category == "VP" or parent.category in CLAUSES):
        siblings = _own_siblings(clause, node, parent)
        helpers = [each for each in siblings if each.category in _HELPING and each.start < verb]
        if not all(_is_auxiliary(syntax, each) for each in helpers):
            break  # "help make"
        clause.auxiliaries[:0] = [each.start for each in helpers]
        others = [each for each in siblings if each not in helpers]
        clause.top = parent
        if parent.category != "VP":
            clause.subject = _subject(clause, node, others)
        clause.dependents += [each for each in others if each is not clause.subject]
        if parent.category != "VP":
            break
        node, parent = parent, parent.parent
    if not clause.auxiliaries and clause.form == "VB":
        _take_modal(clause)
    kept = (each for each in clause.dependents if not clause.escapes(each.start))
    clause.dependents = sorted(kept, key=lambda each: each.start)
    if syntax.forms[verb] in PROVISOS and not (clause.subject or clause.auxiliaries):
        return None if clause.child("SBAR") else clause
    return clause


def _take_modal(clause: Clause) -> None:
    """Go by the roles, where the tree has cut an item off from the "shall not" of its list."""
    syntax = clause.syntax
    found = {label: at for label, at, end, _ in clause.roles.values() if end <= clause.top.start}
    if "AM-MOD" in found and syntax.tags[found["AM-MOD"]] == "MD" and not clause.subject:
        clause.auxiliaries.append(found["AM-MOD"])
        clause.dependents += [syntax.leaves[found["AM-NEG"]]] if "AM-NEG" in found else []


def _is_auxiliary(syntax: Syntax, node: Branch) -> bool:
    return node.category in ("MD", "TO") or syntax.forms[node.start] in _AUXILIARIES


def _own_siblings(clause: Clause, node: Branch, parent: Branch) -> list[Branch]:
    """The node's siblings, less the conjuncts beside it and what belongs to those alone."""
    children = parent.children
    kinds = ("VP",) if node.children else VERBS
    peers = [i for i, child in enumerate(children) if child.category in kinds or child is node]
    if len(peers) > 1 and parent.child(*_SEPARATORS):
        start = end = children.index(node)
        while start > peers[0] and children[start - 1].category not in _SEPARATORS:
            start -= 1
        while end < peers[-1] and children[end + 1].category not in _SEPARATORS:
            end += 1
        links = [child for child in children if child.category in CONJUNCTIONS]
        earlier = [link for link in links if link.start < node.start]
        clause.conjunctions += earlier[-1:] or links[:1]
        kept = [*children[: peers[0]], *children[start : end + 1], *children[peers[-1] + 1 :]]
        inverted = children[peers[0] + 1]
        if parent.category == "SINV" and start > peers[0] and inverted.category == "NP":
            kept = [inverted, *children[start : end + 1]]  # '"No," said Ana, and left.'
        children = [each for each in kept if each.category not in CONJUNCTIONS]
    return [each for each in children if each is not node and each.category not in _SKIPPED]


def _subject(clause: Clause, verb_phrase: Branch, others: list[Branch]) -> Branch | None:
    nouns = [node for node in others if node.category == "NP"]
    nouns = [node for node in nouns if not clause.modifies(node)] or nouns[-1:] * clause.is_finite
    if clause.top.category != "S" and (after := [n for n in nouns if n.start > clause.first]):
        return after[0]
    before = [node for node in nouns if node.start < verb_phrase.start]
    if not before and clause.is_finite:
        clauses = (node for node in others if node.category in ("S", "SBAR"))
        before = [n for n in clauses if n.start < verb_phrase.start and not clause.modifies(n)]
    return before[-1] if before else None
