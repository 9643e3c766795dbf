"""Time the component beside its peers, and print Markdown tables."""

import argparse
import platform
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

from cases import CASES, Bench, Row
from jobs import Job
from machine import describe_machine

PACKAGES = ("spacy-propbank", "spacy", "numba", "onnxruntime")


def format_table(rows: list[Row]) -> str:
    header = list(rows[0])
    rule = ["---", *["---:"] * (len(header) - 1)]
    lines: list[Iterable[str]] = [header, rule, *(row.values() for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--cases", nargs="+", choices=CASES, default=list(CASES))
    add("--model", type=_absolute, help="A pipeline's folder. Default: the packaged model.")
    add("--peer-python", help="The peers' interpreter. Without it they are left out.")
    add("--words", type=int, default=20_000, help="The size that each case takes a share of.")
    add("--texts", type=_absolute, default="corpus/heldout", help="A folder of .txt files.")
    add("--corpus", type=_absolute, default="corpus/ewt-train.spacy", help="Gold sentences.")
    add("--frames", type=_absolute, default="assets/propbank-frames/frames", help="For training.")
    return parser.parse_args()


def _absolute(path: str) -> str:
    return str(Path(path).resolve())


def main() -> None:
    options = read_options()
    base = Job("", options.texts, options.corpus, options.frames, options.model, options.words)
    bench = Bench(base, options.peer_python)
    versions = ", ".join(f"{package} {version(package)}" for package in PACKAGES)
    print(f"{describe_machine()}. Python {platform.python_version()}, {versions}.")
    for name in options.cases:
        case = CASES[name]
        print(f"\n### {case.__doc__}\n\n{format_table(list(case(bench)))}", flush=True)


if __name__ == "__main__":
    main()
