"""What keeps a clause from being plain fact: "said", "if", "wants to", a question mark."""

from collections.abc import Callable, Iterator

from .coordination import coordinator
from .heads import content_head
from .links import CONDITIONAL, CONDITIONAL_NOUNS, UNREAL, Bond, Link
from .negation import is_negated
from .parts import Cue, Word, supplied, words_of
from .phrases import is_name
from .syntax import CLAUSES, Branch, Syntax, word_set
from .unspoken import is_command, is_speech_tag
from .verbs import BE, PROVISOS, Clause

REPORT, QUOTATION, COMPLEMENT = "report", "quotation", "complement"
CONDITION, SUPPOSITION = "condition", "supposition"
PURPOSE, CIRCUMSTANCE, QUESTION, COMMAND = "purpose", "circumstance", "question", "command"
ALTERNATIVE, RESTRICTION, HEDGE = "alternative", "restriction", "hedge"

Gist = Callable[[Clause], list[Word]]
"""A clause in short: "officials did not say", "It is possible"."""

_IMPLICATIVE = word_set("begin start continue keep manage proceed come happen")
_SEMI_MODALS = dict.fromkeys(("have", "has", "had", "having", "got"), "have to") | {
    "going": "going to",
    "gon": "going to",
    "ought": "ought to",
    "used": "used to",
}
_PROVISIONAL = (*CONDITIONAL_NOUNS, "subject to", "except ", "as long as", "so long as")
_TEMPORAL = word_set("when once until till after as_soon_as")
_TIMES = word_set("day date time moment minute instant")
_OPINIONS = word_set("view opinion judgment judgement estimation")
_SAYING = word_set(
    "allege argue assert believe claim insist maintain report say state suggest think"
)
_SEEKING = word_set("seek want need require look search")
_FACTUAL = frozenset({"because", "although", "though", "even though", "whereas", "since", "as"})
_DEFINITE = frozenset({"the", "this", "that", "these"})
_GENERIC = word_set(
    "any every each all anyone anybody anything everyone everybody everything those few"
)
_ADVERBS = dict.fromkeys(("allegedly", "reportedly", "supposedly", "purportedly"), REPORT)
_ADVERBS |= dict.fromkeys(
    word_set(
        "almost nearly hardly scarcely perhaps maybe possibly probably apparently presumably "
        "seemingly"
    ),
    HEDGE,
)
_DISJUNCTIONS = frozenset({"or", "either", "and / or", "and/or"})


def find_cues(clause: Clause, link: Link, above: tuple[Cue, ...], gist: Gist) -> tuple[Cue, ...]:
    """From the outermost in. `above` are the governor's."""
    if above:  # A condition is none of its own conditions.
        above = tuple(cue for cue in above if clause.syntax.words[clause.verb] not in cue.words)
    if clause.quoted or (link.outer.parent and is_speech_tag(link.outer.parent)):
        # The speaker spoke, whatever conditions or questions the speech holds.
        above = tuple(cue for cue in above if cue.kind == REPORT)
    if link.noun and _is_time_to_come(clause, link.noun, link.governor):
        above += (Cue(SUPPOSITION, tuple(words_of(clause.syntax, link.noun))),)
    elif link.noun:
        restricts = clause.syntax.tags[link.outer.start - 1] != ","
        above = noun_cues(clause.syntax, link.noun, above, link.governor if restricts else None)
    elif cue := _from_link(clause, link, gist):
        if above and above[-1].words and set(above[-1].words) <= set(cue.words):
            above = above[:-1]  # "He refused" and "He refused to say"
        above += (cue,)
    cues = above + tuple(cue for cue in _from_within(clause, link) if cue not in above)
    if not cues and clause.form == "VB" and not clause.subject:  # An infinitive states nothing.
        return (Cue(COMPLEMENT, ()),)
    return cues


def adverb_cues(syntax: Syntax, *phrases: Branch) -> tuple[Cue, ...]:
    """For an apposition, either side of which may open with one: "his illness, probably flu"."""
    found = ((_ADVERBS.get(syntax.forms[each.start]), each) for each in phrases)
    return tuple(
        Cue(kind, (syntax.words[each.start],))
        for kind, each in found
        if kind and each.children[:1] and each.children[0].category in ("RB", "ADVP")
    )


def noun_cues(
    syntax: Syntax, noun: Branch, above: tuple[Cue, ...], governor: Clause | None = None
) -> tuple[Cue, ...]:
    """For what is said of a noun. If the noun is definite, even a question takes that as given.

    `governor` is the verb over a noun that the clause restricts: "shall find a buyer who pays".
    """
    first = syntax.forms[noun.start]
    if first not in _GENERIC:
        if (
            first in _DEFINITE
            or syntax.tags[noun.start] in ("PRP$", "PRP")
            or is_name(syntax, noun)
        ):
            return tuple(cue for cue in above if cue.kind == REPORT)
        if above or not (governor and (_is_unreal(governor) or _lemma(governor) in _SEEKING)):
            return above
    return (*above, Cue(RESTRICTION, (*words_of(syntax, noun), *supplied("that"))))


def semi_modal(governor: Clause, clause: Clause) -> str | None:
    """Gives "have to", "going to", "ought to" or "used to", if the two make one."""
    forms = governor.syntax.forms
    is_plain = clause.form == "TO" and not governor.is_passive
    is_pending = "yet" in forms[governor.verb : clause.first]  # "has yet to"
    return _SEMI_MODALS.get(forms[governor.verb]) if is_plain and not is_pending else None


def _from_link(clause: Clause, link: Link, gist: Gist) -> Cue | None:
    syntax, governor, marker = clause.syntax, link.governor, link.marker
    if link.bond is Bond.RELATIVE or (link.bond is Bond.MAIN and clause.form != "TO"):
        return None
    opening = words_of(syntax, link.opening) if link.opening else []
    if not link.is_direct and (holder := link.outer.parent):
        for node in holder, holder.parent:  # "in the event that", "as long as"
            if (
                node
                and node.category not in CLAUSES
                and node.parent
                and _is_condition(syntax, node)
            ):
                return Cue(SUPPOSITION, (*syntax.words[node.start : link.outer.start], *opening))
        if link.bond is Bond.COMPLEMENT:  # of a noun or an adjective: "the claim that", "able"
            return Cue(COMPLEMENT, (*syntax.words[holder.start : link.outer.start], *opening))
    if link.bond is Bond.COMPLEMENT and governor:
        if _passes_through(governor, clause, link):
            return None
        if marker.endswith("ever"):
            return Cue(RESTRICTION, tuple(opening))
        is_told = clause.is_finite or is_command(clause, link)
        is_report = is_told and syntax.forms[governor.verb] not in BE
        words = gist(governor) + (opening if marker != "that" else [])
        return Cue(REPORT if is_report else COMPLEMENT, tuple(words))
    is_open = marker in CONDITIONAL or marker in UNREAL or marker.endswith("ever")
    if is_open or _is_condition(syntax, link.outer):
        return Cue(SUPPOSITION, tuple(opening or supplied("if")))
    if clause.form == "TO" or marker in ("so that", "in order that"):
        return Cue(PURPOSE, tuple(opening or supplied("in order to")))
    is_bound = (
        marker not in _FACTUAL and clause.tense != "past" and (marker or not clause.is_finite)
    )
    if governor and is_bound and _is_unreal(governor):  # "shall knock before entering"
        if clause.is_finite:
            return Cue(SUPPOSITION, tuple(opening))
        return Cue(CIRCUMSTANCE, tuple(gist(governor) + opening))
    # In the present, these say when a thing would hold: "It begins once the fee is paid".
    is_fronted_where = marker == "where" and governor and link.outer.end <= governor.verb
    if clause.tense == "present" and (marker in _TEMPORAL or is_fronted_where):
        return Cue(SUPPOSITION, tuple(opening))
    if governor and marker.endswith("before"):  # It may never come about: "died before finishing"
        return Cue(CIRCUMSTANCE, tuple(gist(governor) + opening))
    return None


def _is_time_to_come(clause: Clause, noun: Branch, governor: Clause | None) -> bool:
    """As in "We will celebrate the day he resigns"."""
    if not (governor and governor.form == "MD" and clause.subject and clause.tense == "present"):
        return False
    return clause.syntax.forms[content_head(clause.syntax, noun)] in _TIMES


def _from_within(clause: Clause, link: Link) -> Iterator[Cue]:
    """The cues among the clause's own dependents, and those that coordinated clauses share."""
    syntax = clause.syntax
    nodes = clause.dependents
    joined = [syntax.form(each) for each in clause.conjunctions]
    node = clause.top
    while node is not link.outer and (parent := node.parent):
        if parent.category in CLAUSES:
            joined.append(coordinator(syntax, parent))
            shared = (n for n in parent.children if n.end <= node.start or n.category == "PRN")
            nodes = [each for each in shared if each.category not in CLAUSES] + nodes
            first = parent.child("S")
            if first and first is not node and clause.form == "MD" and joined[-1] == "and":
                # "If it rains, we will stay and they will go", however the tree has it
                nodes = [each for each in first.children[:1] if each.category == "SBAR"] + nodes
        node = parent
    if clause.subject and (tag := clause.subject.child("PRN")):
        nodes = [tag, *nodes]
    for each in nodes:
        is_complement = each.category == "SBAR" and clause.role(each) and not clause.modifies(each)
        if not is_complement and (kind := _kind(syntax, each)):
            yield Cue(kind, tuple(words_of(syntax, each)))
    if clause.subject and syntax.forms[clause.subject.start] == "few":  # "a few" starts otherwise
        yield Cue(HEDGE, (syntax.words[clause.subject.start],))
    if not _DISJUNCTIONS.isdisjoint(joined) and not _holds_of_each(clause, link):
        yield Cue(ALTERNATIVE, tuple(supplied("or")))
    if is_command(clause, link):
        yield Cue(COMMAND, ())
    elif _is_question(clause, link):
        yield Cue(QUESTION, ())


def _kind(syntax: Syntax, node: Branch) -> str | None:
    first = syntax.forms[node.start]
    if node.end - node.start == 1:
        return _ADVERBS.get(first)
    if is_speech_tag(node) or _names_source(syntax, node) or _is_opinion(syntax, node):
        return REPORT
    return CONDITION if _is_condition(syntax, node) else None


def _names_source(syntax: Syntax, node: Branch) -> bool:
    """As in "according to her", "per the report" and "as police claim", but not "per day"."""
    first, second = syntax.forms[node.start : node.start + 2]
    if first == "per":
        return syntax.tags[node.start + 1] in ("DT", "PRP$", "NNP")
    if (first, node.category) == ("as", "SBAR") and second not in ("if", "though"):
        # A verb of saying that has no complement: the main clause is what was said.
        return any(
            node.start < word < node.end
            and roleset.partition(".")[0] in _SAYING
            and not any(
                label == "A1" and word < start < node.end for label, start, *_ in found or ()
            )
            for word, roleset, found, *_ in syntax.sentence.propositions
        )
    return first == "according" or (first, second) == ("as", "per")


def _is_opinion(syntax: Syntax, node: Branch) -> bool:
    """As in "in her view" and "in the opinion of the court", but not "in view of the cost"."""
    if node.category != "PP" or syntax.forms[node.start] != "in":
        return False
    head = content_head(syntax, node)
    is_held = not {"PRP$", "POS"}.isdisjoint(syntax.tags[node.start : head])
    return syntax.forms[head] in _OPINIONS and (is_held or syntax.forms[node.start + 1] == "the")


def _is_condition(syntax: Syntax, node: Branch) -> bool:
    """As in "if it rains", "should it rain", "provided that it rains", "in the event of rain"."""
    if node.category == "NP":
        return False
    opening = syntax.forms[node.start : min(node.start + 4, node.end)]
    if " ".join(opening).startswith(_PROVISIONAL) and node.category != "ADJP":
        return True
    if node.category != "SBAR":
        return opening[0] in PROVISOS and "that" in syntax.forms[node.start : node.start + 6]
    inner = node.child(*CLAUSES, "SBAR", "FRAG")
    while inner and inner.category == "SBAR" and inner.start == node.start:
        inner = inner.child(*CLAUSES, "SBAR", "FRAG")
    if inner is None or inner.start == node.start:
        return inner is not None and inner.category == "SINV"
    return " ".join(syntax.forms[node.start : inner.start]) in CONDITIONAL


def _is_question(clause: Clause, link: Link) -> bool:
    top, end = clause.top, link.outer.end
    if top.category in ("SQ", "SBARQ") or (top.parent and top.parent.category == "SBARQ"):
        return True
    tags = clause.syntax.tags
    is_quoted = tags[end - 1] == "''" and "``" in tags[clause.verb : end]  # He asked, "Why?"
    return link.bond is Bond.MAIN and "?" in clause.syntax.forms[end - 2 : end] and not is_quoted


def _holds_of_each(clause: Clause, link: Link) -> bool:
    """As "may copy or sell" allows both, and "shall not copy or sell" forbids both."""
    if clause.syntax.forms[clause.first] in ("may", "can") or _is_negated(clause):
        return True
    return link.governor is not None and not clause.is_finite and _is_negated(link.governor)


def _passes_through(governor: Clause, clause: Clause, link: Link) -> bool:
    """Whoever "began to sing" sang, and "has to sing" is a modal."""
    if clause.is_finite or clause.subject or link.marker or governor.child("NP"):
        return False
    is_implied = _lemma(governor) in _IMPLICATIVE and not governor.is_passive
    return is_implied or bool(semi_modal(governor, clause))


def _lemma(clause: Clause) -> str:
    return clause.proposition.roleset.partition(".")[0] if clause.proposition else ""


def _is_negated(clause: Clause) -> bool:
    return is_negated(clause.syntax, clause.proposition, clause)


def _is_unreal(clause: Clause) -> bool:
    return clause.form in ("MD", "TO", "VB") or _is_negated(clause)
