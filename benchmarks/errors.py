"""Why a model misses the roles that it misses, and whether its scores mean what they say."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from wasabi import table

from spacy_propbank.annotation import Sentence
from spacy_propbank.annotation.roles import PARTICLE
from spacy_propbank.corpora import ewt
from spacy_propbank.corpora.docbin import read_corpus
from spacy_propbank.pipeline.component import find_parser
from spacy_propbank.pipeline.loading import load_pipeline
from spacy_propbank.pipeline.storage import make_doc, read_sentences
from spacy_propbank.scoring import Scores

LENGTHS = (10, 20, 40, 1000)
SCORE_BINS = (0.5, 0.7, 0.9, 0.99, 1.0)


def outcomes(gold: Sentence, system: Sentence) -> Iterator[str]:
    """What became of each piece of each gold argument."""
    assert gold.tree is not None and system.tree is not None
    ours, theirs = ({node[1:3] for node in tree.nodes()} for tree in (system.tree, gold.tree))
    found = {each.predicate: each.arguments or () for each in system.propositions}
    for proposition in gold.propositions:
        labels = {each[1:3]: each.label for each in found.get(proposition.predicate, ())}
        for label, start, end, _ in proposition.arguments or ():
            if label == PARTICLE:
                continue
            if proposition.predicate not in found:
                yield "predicate missed"
            elif (start, end) in labels:
                yield "right" if labels[start, end] == label else "wrong role"
            elif (start, end) in ours:
                yield "node found, but given no role"
            else:
                yield "wrong bracket" if (start, end) in theirs else "no gold constituent"


def judged_scores(gold: Sentence, system: Sentence) -> Iterator[tuple[str, float, bool]]:
    """Each score of the system's, and whether what it scores is right."""
    truth = {p.predicate: {each[:3] for each in p.arguments or ()} for p in gold.propositions}
    senses = {p.predicate: p.roleset for p in gold.propositions if p.has_sense}
    for proposition in system.propositions:
        if (sense := senses.get(proposition.predicate)) and proposition.roleset_score:
            yield "roleset", proposition.roleset_score, proposition.roleset == sense
        yield "frame", proposition.score, proposition.predicate in truth
        for argument in proposition.arguments or ():
            yield "argument", argument.score, argument[:3] in truth.get(proposition.predicate, ())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--model")
    parser.add_argument("--assets", type=Path, help="Where EWT was fetched, to score its genres.")
    arguments = parser.parse_args()
    nlp = load_pipeline(arguments.model)
    gold = list(read_corpus(arguments.corpus))
    genres = ewt.held_out_words(arguments.assets) if arguments.assets else {}

    causes: Counter[str] = Counter()
    by_length: defaultdict[int, Scores] = defaultdict(Scores)
    by_genre: defaultdict[str, Scores] = defaultdict(Scores)
    by_score = defaultdict(list)
    for pair in zip(gold, find_parser(nlp).parse(gold), strict=True):
        causes.update(outcomes(*pair))
        longest = next(limit for limit in LENGTHS if len(pair[0].words) <= limit)
        located = [list(read_sentences(make_doc(nlp.vocab, [each]))) for each in pair]
        by_length[longest].add(*located)
        by_genre[genres.get(pair[0].words, "unknown")].add(*located)
        for kind, score, is_right in judged_scores(*pair):
            by_score[kind, next(top for top in SCORE_BINS if score <= top)].append(
                (score, is_right)
            )

    rows = [(cause, f"{count / causes.total():.1%}") for cause, count in causes.most_common()]
    print(table(rows, header=("Gold arguments", "Share")))
    for heading, groups in ("Words, up to", by_length), ("Genre", by_genre):
        figures = sorted((key, each.to_dict()) for key, each in groups.items())
        rows = [(key, f"{each['tree_f']:.1%}", f"{each['roles_f']:.1%}") for key, each in figures]
        print(table(rows, header=(heading, "Trees", "Roles")))
    rows = [
        (*key, len(pairs), *(f"{sum(part) / len(pairs):.2f}" for part in zip(*pairs, strict=True)))
        for key, pairs in sorted(by_score.items())
    ]
    print(table(rows, header=("", "Score, up to", "Count", "Mean score", "Right")))


if __name__ == "__main__":
    main()
