"""Sentence bounds inside paragraphs of dev text, and their cost, beside two peers."""

import argparse
import time
from collections.abc import Callable, Iterable
from itertools import accumulate
from pathlib import Path

import sentencex
import spacy
from wasabi import table

from spacy_propbank.corpora.paragraphs import Paragraph, read_craft, read_ewt, read_masc, read_wsj
from spacy_propbank.pipeline.sentences import segment

Splitter = Callable[[list[str]], tuple[list[list[str]], float]]
"""From texts to the sentences of each, and the seconds that finding them took."""


def timed(split: Callable[[Iterable], Iterable[list[str]]], inputs: list) -> tuple[list, float]:
    started = time.process_time()
    return list(split(inputs)), time.process_time() - started


def make_splitters() -> dict[str, Splitter]:
    """Our time leaves out spaCy's tokenizer. That of en_core_web_sm is its whole pipeline's."""
    blank, small = spacy.blank("en"), spacy.load("en_core_web_sm")

    def ours(texts: list[str]) -> tuple[list[list[str]], float]:
        found, seconds = timed(lambda docs: map(segment, docs), list(blank.pipe(texts)))
        return [[s.text for s, _ in each.sentences] for each in found], seconds

    return {
        "spacy-propbank": ours,
        "sentencex": lambda texts: timed(lambda t: (sentencex.segment("en", x) for x in t), texts),
        "en_core_web_sm": lambda texts: timed(
            lambda t: ([sent.text for sent in doc.sents] for doc in small.pipe(t)), texts
        ),
    }


def inner_bounds(sentences: list[str]) -> set[int]:
    """Each is counted in the characters before it, without white space."""
    ends = list(accumulate(len("".join(sentence.split())) for sentence in sentences))
    return set(ends) - {0, *ends[-1:]}


def f1(gold: list[Paragraph], found: list[list[str]]) -> float:
    pairs = [(inner_bounds(g), inner_bounds(f)) for g, f in zip(gold, found, strict=True)]
    return 200 * sum(len(g & f) for g, f in pairs) / sum(len(g) + len(f) for g, f in pairs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path, help="holds EWT, MASC, the WSJ sample and CRAFT")
    assets = parser.parse_args().assets
    sets = {
        "EWT dev": list(read_ewt(assets, "dev")),
        "MASC dev": list(read_masc(assets, "dev")),
        "CRAFT dev": list(read_craft(assets, "dev")),
        "WSJ sample": list(read_wsj(assets)),
    }
    texts = {name: ["".join(each).rstrip() for each in gold] for name, gold in sets.items()}
    n_words = sum(len(doc) for own in texts.values() for doc in spacy.blank("en").pipe(own))
    rows = []
    for system, split in make_splitters().items():
        split(["It was late.--She went home."])
        results = {name: split(own) for name, own in texts.items()}
        scores = [f"{f1(sets[name], found):.1f}" for name, (found, _) in results.items()]
        seconds = sum(seconds for _, seconds in results.values())
        rows.append([system, *scores, f"{1e6 * seconds / n_words:.2f}"])
    print(table(rows, header=["F1", *sets, "Microseconds a word"], divider=True))


if __name__ == "__main__":
    main()
