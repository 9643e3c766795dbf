"""Write .spacy corpora as the plain files that train_benepar.py and `spacy propbank score` read.

NAME.trees has a tree a line. NAME.spaces has a digit for each word: 1 if a space follows it.
"""

import argparse
from pathlib import Path

from spacy_propbank.corpora.docbin import read_corpus
from spacy_propbank.formats.brackets import format_tree


def write_trees(corpus: Path, folder: Path) -> None:
    with (
        (folder / f"{corpus.stem}.trees").open("w", encoding="utf-8") as trees,
        (folder / f"{corpus.stem}.spaces").open("w", encoding="utf-8") as spaces,
    ):
        for sentence in read_corpus(corpus):
            if sentence.tree is not None:
                print(format_tree(sentence.tree, sentence.words, root=True), file=trees)
                print(*map(int, sentence.spaces), sep="", file=spaces)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--output", type=Path, required=True, help="A folder.")
    options = parser.parse_args()
    options.output.mkdir(parents=True, exist_ok=True)
    for corpus in options.corpora:
        write_trees(corpus, options.output)


if __name__ == "__main__":
    main()
