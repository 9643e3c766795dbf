"""Role names, spelled as in CoNLL-2005: A0-A5, AA, AM-X, and those after R- or C-."""

import re

NUMBERED = frozenset({"A0", "A1", "A2", "A3", "A4", "A5", "AA"})

PARTICLE = "C-V"
"""Marks the further words of a predicate: "up" in "give it up". It is no argument."""

AUXILIARIES = frozenset({"be.03", "have.01", "do.01"})
"""Rolesets that get no frame."""

ROLE = re.compile(r"(?:[RC]-)?(?:A[0-5A]|AM-[A-Z]+)")

_NUMBERED_NAMES = {
    "A0": "agent, causer or experiencer",
    "A1": "patient or theme",
    "A2": "instrument, beneficiary or attribute",
    "A3": "starting point, beneficiary or attribute",
    "A4": "end point",
    "A5": "further argument",
    "AA": "secondary agent",
}
MODIFIER_NAMES = {
    "AM-ADJ": "adjectival modifier",
    "AM-ADV": "adverbial",
    "AM-CAU": "cause",
    "AM-COM": "companion",
    "AM-CXN": "construction",
    "AM-DIR": "direction",
    "AM-DIS": "discourse marker",
    "AM-EXT": "extent",
    "AM-GOL": "goal",
    "AM-LOC": "location",
    "AM-LVB": "light verb",
    "AM-MNR": "manner",
    "AM-MOD": "modal",
    "AM-NEG": "negation",
    "AM-PNC": "purpose, not cause",
    "AM-PRD": "secondary predication",
    "AM-PRP": "purpose",
    "AM-PRR": "true predicate of a light verb",
    "AM-REC": "reciprocal",
    "AM-TMP": "time",
}


def base_role(label: str) -> str:
    """The role that a reference or continuation points to: A0 for R-A0 and C-A0."""
    return label[2:] if label.startswith(("R-", "C-")) else label


def is_numbered(label: str) -> bool:
    return base_role(label) in NUMBERED


def is_modifier(label: str) -> bool:
    return base_role(label).startswith("AM-")


def explain_role(label: str) -> str | None:
    """A role in plain words. What a numbered role means in full depends on the roleset."""
    name = (_NUMBERED_NAMES | MODIFIER_NAMES).get(base_role(label))
    prefix = {"R-": "reference to: ", "C-": "continuation of: "}.get(label[:2], "")
    return name and prefix + name


def from_ontonotes(label: str) -> str:
    """ARG0 as A0 and R-ARGM-TMP as R-AM-TMP. A numbered role loses its suffix (ARG1-DSP)."""
    short = re.sub(r"^([RC]-)?ARG", r"\1A", label)
    return re.sub(r"^((?:[RC]-)?A[0-5A])-.*", r"\1", short)


def to_ontonotes(label: str) -> str:
    """A0 as ARG0 and R-AM-TMP as R-ARGM-TMP."""
    return re.sub(r"^([RC]-)?A(?=[0-5A]$|M-)", r"\1ARG", label)
