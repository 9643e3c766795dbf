"""The output of AllenNLP's semantic role labeller."""

from typing import Any

from ..annotation import Proposition, Sentence
from ..annotation.roles import to_ontonotes


def format_allennlp(sentence: Sentence) -> dict[str, Any]:
    verbs = [_verb(proposition, sentence.words) for proposition in sentence.propositions]
    return {"verbs": verbs, "words": list(sentence.words)}


def _verb(proposition: Proposition, words: tuple[str, ...]) -> dict[str, Any]:
    tags, marked = ["O"] * len(words), list(words)
    for label, start, end, _ in proposition.spans():
        label = to_ontonotes(label)
        tags[start:end] = [f"B-{label}"] + [f"I-{label}"] * (end - start - 1)
        marked[start] = f"[{label}: {marked[start]}"
        marked[end - 1] += "]"
    return {"verb": words[proposition.predicate], "description": " ".join(marked), "tags": tags}
