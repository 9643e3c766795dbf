"""The share of dev sentences of each construction that a model gets right.

A sentence is right if the model, given its words, finds every argument that makes up the
construction, with its role. Punctuation is not judged, and "How far" may be A2 or AM-EXT.
"""

import argparse
from pathlib import Path

from wasabi import table

from spacy_propbank.annotation import RoleSpan, Sentence
from spacy_propbank.corpora.constructions import Example, read_examples
from spacy_propbank.pipeline.component import find_parser
from spacy_propbank.pipeline.loading import load_pipeline


def is_right(example: Example, parsed: Sentence) -> bool:
    def judged(predicate: int, span: RoleSpan) -> tuple[int, str, tuple[int, ...]]:
        words = (n for n in range(span.start, span.end) if any(map(str.isalnum, parsed.words[n])))
        is_extent = span.label == "AM-EXT" and parsed.words[span.start] in ("How", "By")
        return predicate, "A2" if is_extent else span.label, tuple(words)

    found = {judged(p.predicate, span) for p in parsed.propositions for span in p.arguments or ()}
    return all(judged(*target) in found for target in example.targets)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path, help="Where EWT was fetched.")
    parser.add_argument("--model")
    arguments = parser.parse_args()
    component = find_parser(load_pipeline(arguments.model))
    rows = []
    for kind, examples in read_examples(arguments.assets)["dev"].items():
        parses = component.parse([example.sentence for example in examples])
        n_right = sum(map(is_right, examples, parses))
        rows.append((kind, len(examples), f"{n_right / len(examples):.0%}"))
    print(table(rows, header=("Construction", "Sentences", "Right")))


if __name__ == "__main__":
    main()
