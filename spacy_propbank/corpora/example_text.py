"""The markup of the frame files' examples: a treebank's traces, indices and brackets."""

import re

from .spacing import detokenize

_TRACE = re.compile(
    r"""
    \[(?:0|PRO|\*[^][\s]*)\](?:-\d)?        # [0]  [*T*-1]  [*-1]-2
    | \*(?:[A-Za-z?0]+(?:-\d)?\*)?(?:-\d)?  # *  *-1  *trace*-1  *trace-1*
    | \bPRO-\d
    """,
    re.VERBOSE,
)
_INDEX = re.compile(r"(?<=\D)-\d(?![\w-]|[.,]\d)|(?<=\])-\d")
_SPLIT_HYPHEN = re.compile(r"(?<=\w) - (?=\w)")


def clean_example(text: str) -> str:
    """`[The ship]-1 was n't named *-1 .` as `The ship wasn't named.`"""
    text, n_traces = _TRACE.subn(" ", text)
    if n_traces:
        text = _INDEX.sub("", text)
    text = re.sub(r"[][]", "", text).replace("& ", " & ")
    if text.endswith(" ."):  # only in tokenized text is " - " a hyphen and not a dash
        text = _SPLIT_HYPHEN.sub("-", text)
    text = re.sub(r"``\s*", "`` ", text)
    return detokenize(re.sub(r"\s+(?=[.,;:?!]+(?:''|\")|''\W)", "", text))


def trace_indices(text: str) -> set[str]:
    """The index of each trace, as "-1", or "" for one that has none."""
    return {"".join(re.findall(r"-\d", trace)[-1:]) for trace in _TRACE.findall(text)}
