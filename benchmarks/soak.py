"""Parse a folder of texts, check every tree and frame, and watch the memory.

Prints a Markdown table as it goes, and each fault to standard error. Exits with 1 if there was any.
"""

import argparse
import sys
from pathlib import Path
from time import perf_counter

from faults import find_faults
from machine import describe_machine, resident_megabytes
from spacy_propbank.pipeline.loading import load_pipeline
from texts import count_words, read_paragraphs


def soak(folder: Path, model: str | None, interval: int) -> int:
    """Returns the number of faults."""
    nlp = load_pipeline(model)
    start, n_words, n_frames, n_faults = perf_counter(), 0, 0, 0

    def report() -> None:
        figures = (n_words, n_frames, n_faults, perf_counter() - start)
        figures += (len(nlp.vocab.strings), resident_megabytes())
        print("|", " | ".join(f"{figure:,.0f}" for figure in figures), "|", flush=True)

    print(f"{describe_machine()}.\n")
    print("| Words | Frames | Faults | Seconds | Strings in the vocabulary | Resident MB |")
    print("| ---: " * 6 + "|")
    next_report = interval
    for doc in nlp.pipe(read_paragraphs(folder)):
        n_words += count_words(doc)
        n_frames += len(doc._.srl_frames)
        for fault in find_faults(doc):
            n_faults += 1
            print(fault, file=sys.stderr)
        if n_words >= next_report:
            next_report = n_words + interval - n_words % interval
            report()
    report()
    if not n_words:
        sys.exit(f"{folder} has no .txt file with any words.")
    return n_faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="Its .txt files are read, at any depth.")
    parser.add_argument("--model", help="A pipeline. Default: the packaged model.")
    parser.add_argument("--interval", type=int, default=100_000, help="Words between reports.")
    options = parser.parse_args()
    sys.exit(1 if soak(options.folder, options.model, options.interval) else 0)


if __name__ == "__main__":
    main()
