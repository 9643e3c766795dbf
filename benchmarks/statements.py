"""What statements cost, in CPU time, beside parsing and beside en_core_web_sm."""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import spacy
from wasabi import table

from machine import describe_machine
from spacy_propbank.pipeline.exports import to_statement_rows
from spacy_propbank.pipeline.loading import load_pipeline
from texts import shuffled_paragraphs, take_words

N_ROUNDS = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path, help="A folder of .txt files.")
    parser.add_argument("--words", type=int, default=10_000, help="In each round.")
    parser.add_argument("--model")
    arguments = parser.parse_args()
    nlp, peer = load_pipeline(arguments.model), spacy.load("en_core_web_sm")
    paragraphs = iter(shuffled_paragraphs(arguments.texts))
    texts, docs = [], []
    jobs: dict[str, Callable[[], object]] = {
        "en_core_web_sm": lambda: list(peer.pipe(texts)),
        "Parsing": lambda: docs.extend(nlp.pipe(texts)),
        "Statements": lambda: [doc._.statements for doc in docs],
        "Statements, read out as rows": lambda: to_statement_rows(docs),
    }
    costs = {name: [] for name in jobs}
    for _ in range(1 + N_ROUNDS):  # the first warms up
        texts[:], n_words = take_words(paragraphs, arguments.words)
        docs.clear()
        for name, job in jobs.items():
            start = time.process_time()
            job()
            costs[name].append((time.process_time() - start) / n_words)
    typical = {name: median(each[1:]) for name, each in costs.items()}
    rows = [
        (
            name,
            f"{cost * 1e6:.0f}",
            *(f"{cost / typical[n]:.0%}" for n in ("Parsing", "en_core_web_sm")),
        )
        for name, cost in typical.items()
    ]
    print(describe_machine())
    print(table(rows, header=("", "Microseconds a word", "Of parsing", "Of en_core_web_sm")))


if __name__ == "__main__":
    main()
