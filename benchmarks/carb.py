"""Statements on CaRB (Bhardwaj, Aggarwal and Mausam, 2019), by that benchmark's metric."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc

from spacy_propbank import tokenized_doc
from spacy_propbank.pipeline.loading import load_pipeline

FORMS_OF_BE = {"be", "is", "am", "are", "was", "were", "been", "being"}
REPORTING = ("said", "told", "added", "adds", "says")


class Extraction(NamedTuple):
    """CaRB compares bags of words, and takes all objects as one."""

    relation: Counter[str]
    subject: Counter[str]
    objects: Counter[str] | None

    @classmethod
    def of(cls, relation: str, subject: str = "", *objects: str) -> "Extraction":
        rest = Counter(" ".join(objects).split()) if objects else None
        return cls(Counter(relation.split()), Counter(subject.split()), rest)


def system_rows(lines: Iterable[str], docs: Iterable[Doc]) -> Iterator[list[str]]:
    """CaRB's tabbed format: sentence, confidence, relation, subject and objects."""
    for line, doc in zip(lines, docs, strict=True):
        for statement in doc._.statements:
            parts = statement.relation, statement.subject, *statement.objects
            yield [line, str(statement.score), *(" ".join(part.words) for part in parts)]


def compare(gold: Extraction, found: Extraction) -> tuple[float, float]:
    """Precision and recall of one extraction's words."""
    shared = (gold.relation & found.relation).total()
    if found.relation["be"] > gold.relation["be"] and FORMS_OF_BE & gold.relation.keys():
        shared += 1
    if not shared or (gold.objects is not None and found.objects is None):
        return 0, 0
    orders = [(found.subject, found.objects)]
    if found.objects is not None and any(v in word for v in REPORTING for word in gold.relation):
        orders.append((found.objects, found.subject))
    results = []
    for order in orders:
        pairs = [(a, b) for a, b in zip(gold[1:], order, strict=True) if a is not None]
        right = shared + sum((a & b).total() for a, b in pairs)
        n_found = found.relation.total() + sum(b.total() for _, b in pairs)
        n_gold = gold.relation.total() + sum(a.total() for a, _ in pairs)
        results.append((right / n_found, right / n_gold))
    return max(results)


def credit(table: list[list[tuple[float, float]]]) -> tuple[float, float]:
    """Precision pairs rows (ours) with columns (gold) greedily. Recall takes each column's best."""
    cells = [
        (p, i, j)
        for j, column in enumerate(zip(*table, strict=True))
        for i, (p, _) in enumerate(column)
    ]
    precision = 0.0
    while cells:
        best, row, column = max(cells, key=lambda cell: cell[0])
        precision += best
        cells = [cell for cell in cells if cell[1] != row and cell[2] != column]
    return precision, sum(max(r for _, r in column) for column in zip(*table, strict=True))


def curve(gold_rows: list[list[str]], rows: list[list[str]]) -> list[tuple[float, ...]]:
    """F1, precision, recall and the threshold, for each confidence from the highest down."""
    gold = defaultdict(list)
    for sentence, relation, *arguments in gold_rows:
        kept = (each for each in arguments if "C: " not in each)  # a context, and no argument
        gold[_key(sentence)].append(Extraction.of(relation, *kept))
    tables, credits = defaultdict(list), defaultdict(lambda: (0.0, 0.0))
    ranked = sorted((row for row in rows if _key(row[0]) in gold), key=lambda row: -float(row[1]))
    points, n_found, precise, recalled = [], 0, 0.0, 0.0
    for threshold, tied in groupby(ranked, key=lambda row: float(row[1])):
        for sentence, _, *parts in tied:
            key, found = _key(sentence), Extraction.of(*parts)
            tables[key].append([compare(each, found) for each in gold[key]])
            before, credits[key] = credits[key], credit(tables[key])
            precise += credits[key][0] - before[0]
            recalled += credits[key][1] - before[1]
            n_found += 1
        p, r = precise / n_found, recalled / len(gold_rows)
        points.append((2 * p * r / (p + r or 1), p, r, threshold))
    return points


def _key(sentence: str) -> str:
    return "".join(char for char in sentence if char.isalnum())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("carb", type=Path, help="A copy of github.com/dair-iitd/CaRB.")
    parser.add_argument("--split", default="dev")
    parser.add_argument("--model")
    parser.add_argument("--output", type=Path, help="Where to write the extractions.")
    arguments = parser.parse_args()
    nlp = load_pipeline(arguments.model)
    lines = (arguments.carb / f"data/{arguments.split}.txt").read_text("utf-8").splitlines()
    gold = (arguments.carb / f"data/gold/{arguments.split}.tsv").read_text("utf-8").splitlines()
    docs = nlp.pipe(tokenized_doc(nlp.vocab, [line.split()]) for line in lines)
    rows = list(system_rows(lines, docs))
    if arguments.output:
        arguments.output.write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")
    points = curve([line.strip().split("\t") for line in gold], rows)
    for name, (f1, p, r, threshold) in ("Best threshold", max(points)), ("All", points[-1]):
        print(f"{name}: F1 {f1:.1%}, precision {p:.1%}, recall {r:.1%}, from {threshold:.2f} up")


if __name__ == "__main__":
    main()
