"""Time TreePattern against nltk.tgrep on a treebank, and compare how many nodes they find.

python benchmarks/search.py assets/nltk_data/corpora/treebank/combined
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import nltk
from nltk.tgrep import tgrep_compile, tgrep_nodes

from machine import describe_machine
from spacy_propbank import TreePattern
from spacy_propbank.formats.detect import Format, find_files
from spacy_propbank.search.trees import read_written

# Each means the same in both languages.
PATTERNS = (
    "NP < PP",
    "/^NP/ < (PP < (IN < of))",
    "VP << /^NN/ !<< SBAR",
    "/^S/ < (/^NP/ $.. VP)",
    "DT . (JJ . NN)",
    "MD .. VBN",
)

_Result = TypeVar("_Result")


def timed(work: Callable[[], _Result]) -> tuple[_Result, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def compare(pattern: str, texts: list[str], trees: list[nltk.ParentedTree]) -> str:
    """Our time includes reading the trees from their strings. That of tgrep does not."""
    ours, theirs = TreePattern(pattern), tgrep_compile(pattern)
    n_ours, our_time = timed(lambda: sum(len(ours.findall(text, unique=True)) for text in texts))
    n_theirs, their_time = timed(lambda: sum(map(len, tgrep_nodes(theirs, trees))))
    return f"| `{pattern}` | {n_ours:,} | {n_theirs:,} | {our_time:.2f} | {their_time:.2f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path, help="A file of bracketed trees, or a folder.")
    files = find_files([parser.parse_args().treebank], Format.TREES)
    top = TreePattern("_ROOT_")
    texts = [str(match) for path in files for match in top.findall(path.read_text("utf-8"))]
    n_words, our_time = timed(lambda: sum(len(t.leaves) for t in read_written(texts, "")))
    trees, their_time = timed(lambda: [nltk.ParentedTree.fromstring(text) for text in texts])
    print(f"{describe_machine()}\n{len(texts):,} trees, {n_words:,} leaves")
    print(f"Reading them takes us {our_time:.2f} s of CPU time, and NLTK {their_time:.2f} s.\n")
    print("| Pattern | Nodes | tgrep's nodes | Seconds, with reading | tgrep's seconds, without |")
    print("| --- | --- | --- | --- | --- |")
    for pattern in PATTERNS:
        print(compare(pattern, texts, trees), flush=True)


if __name__ == "__main__":
    main()
