"""What a clause lacks and its sentence supplies: a subject, an antecedent, a quotation."""

from ..annotation.roles import is_numbered
from .analysis import Analysis
from .heads import content_head
from .links import RELATIVES, WH_PHRASES, Bond, Link, is_extraposed, wh_phrase
from .parts import Piece, supplied, trim, words_of
from .syntax import CLAUSES, PUNCTUATION, Branch
from .verbs import Clause
from .wording import nominative

_PREPOSITIONS = {"day": "on", "date": "on", "time": "at", "moment": "at", "point": "at"}


def find_subject(
    analysis: Analysis, clause: Clause, link: Link, above: Piece | None
) -> Piece | None:
    """The spoken subject, or the one that is understood. `above` is the governor's."""
    if clause.subject:
        return nominative(
            clause.syntax, analysis.piece(clause.subject, clause.role(clause.subject))
        )
    if is_command(clause, link):
        return Piece(supplied("you"), clause.top)
    if link.bond is Bond.RELATIVE:
        return _antecedent(analysis, clause, link)
    if clause.is_finite and (wh := wh_phrase(clause)):
        return analysis.piece(wh, clause.role(wh))
    node = _role_outside(clause, link)
    if node is None:
        governor = link.governor
        if not (governor and link.is_direct) or clause.is_finite or link.outer is governor.subject:
            return None
        is_agents = link.marker or clause.syntax.forms[clause.verb] == "using"
        if link.bond is Bond.COMPLEMENT and governor.child("NP"):
            node = governor.child("NP")  # "accused him of lying"
        elif link.bond is Bond.ADJUNCT and is_agents and governor.is_passive > clause.is_passive:
            node = next((n for n in governor.dependents if governor.role(n) == "A0"), None)
        elif above and not (is_extraposed(link) or link.marker.endswith("as")):
            return None if above.words[0][0].lower() == "there" else above._replace(role=None)
    if node is None:
        return None
    phrase = (node.category == "PP" and node.child("NP")) or node
    return nominative(clause.syntax, analysis.piece(phrase, clause.role(node)))


def add_object(analysis: Analysis, chain: list[Clause], link: Link, objects: list[Piece]) -> None:
    """Put among the objects an antecedent, a question word, or what a speech tag reports."""
    first, last = chain[0], chain[-1]
    if not first.subject:
        return
    if reported := _reported(analysis, first, link):
        objects.append(reported)
        return
    if link.bond is Bond.RELATIVE:
        gap = _antecedent(analysis, last, link)
    else:
        wh = wh_phrase(first)
        is_argument = wh and (link.bond is not Bond.ADJUNCT or wh.category == "WHNP")
        gap = analysis.piece(wh, last.role(wh)) if wh and is_argument else None
    if gap is None:
        return
    if gap.preposition or gap.node.category == "WHADVP":
        objects.append(gap)
        return
    for at, piece in enumerate(objects):
        if piece.preposition and len(piece.node.children) == 1:  # "the house he lives in"
            objects[at] = piece._replace(words=piece.words + gap.words, node=gap.node)
            return
    if gap.role or not last.child("SBAR", "S", "NP"):  # else the gap lies deeper
        objects.insert(last.child("NP") is not None and gap.role == "A1", gap)


def is_command(clause: Clause, link: Link) -> bool:
    if clause.subject or link.marker or clause.top.category == "VP":
        return False
    syntax, start = clause.syntax, link.outer.start
    is_bare = clause.form == "VB" or (clause.auxiliaries and syntax.forms[clause.first] == "do")
    is_quoted = link.is_direct and (start == 0 or syntax.tags[start - 1] in PUNCTUATION)
    return bool(is_bare) and (link.bond is Bond.MAIN or is_quoted)


def is_speech_tag(node: Branch) -> bool:
    """Whether it is a parenthesis whose verb lacks its complement: ", officials said,"."""
    clause = node.child("S", "SINV") if node.category == "PRN" else None
    phrase = clause and clause.child("NP") and clause.child("VP")
    while phrase and (inner := phrase.child("VP")):
        phrase = inner
    is_bracketed = node.child("-LRB-") is not None
    return phrase is not None and not is_bracketed and not phrase.child("S", "SBAR", "ADJP")


def _role_outside(clause: Clause, link: Link) -> Branch | None:
    """A numbered argument that the frame has beyond the clause."""
    syntax, top = clause.syntax, clause.top
    for label, start, end, _ in sorted(clause.roles.values()):
        if is_numbered(label) and label[0] == "A" and (end <= top.start or start >= top.end):
            node = syntax.over(start, end)
            # "a book to read", "This is hard to prove"
            is_object = label != "A0" and clause.form == "TO" and not link.is_direct
            if node.category not in (*CLAUSES, "SBAR", *WH_PHRASES) and (
                clause.is_passive or not is_object
            ):
                return node
    return None


def _antecedent(analysis: Analysis, clause: Clause, link: Link) -> Piece | None:
    """A relative phrase, in the words of what it refers to: "on the table", "the man's car"."""
    syntax, wh = analysis.syntax, link.opening
    if link.noun:
        piece = analysis.piece(link.noun, clause.role(link.noun))
    elif link.governor and (top := link.governor.top).start < link.outer.start:
        piece = Piece(trim(syntax, syntax.words[top.start : link.outer.start]), top)
    else:
        return None
    if wh is None:
        return piece
    words = []
    for word in words_of(syntax, wh):
        form = syntax.forms[word[1]]
        if form in ("where", "when", "whereby"):
            head = syntax.forms[content_head(syntax, piece.node)]
            words += supplied("by" if form == "whereby" else _PREPOSITIONS.get(head, "in"))
        words += piece.words if form in RELATIVES else [word]
        if form == "whose":
            words += supplied("'" if syntax.tags[words[-1][1]] == "NNS" else "'s")
    if wh.category not in ("WHPP", "WHADVP", "PP"):
        return piece._replace(words=words, node=wh if wh.end - wh.start > 1 else piece.node)
    role = (piece.role or clause.role(wh) or "AM-ADV").removeprefix("R-")
    return piece._replace(words=words, role=role, preposition=words[0][0].lower())


def _reported(analysis: Analysis, clause: Clause, link: Link) -> Piece | None:
    """The clause that a speech tag interrupts, or else what the roles give it."""
    syntax, tag = analysis.syntax, link.outer.parent
    if tag and is_speech_tag(tag):
        whole = next((node for node in tag.ancestors() if node.category in CLAUSES), syntax.root)
        runs = [range(whole.start, tag.start), range(tag.end, whole.end)]
    elif runs := clause.quoted:
        whole = syntax.over(runs[-1].start, runs[-1].stop)
    words = []
    for run in runs:
        words += trim(syntax, [syntax.words[i] for i in run if syntax.tags[i] not in ("``", "''")])
    return Piece(trim(syntax, words), whole, "A1") if words else None
