"""All the scores of a pipeline on a corpus."""

from collections.abc import Sequence
from typing import Any

from spacy.language import Language

from ..annotation import Sentence
from ..pipeline.component import find_parser
from ..pipeline.storage import make_doc, read_sentences
from ..scoring import Scores


def evaluate(nlp: Language, gold: Sequence[Sentence], *, raw: bool = False) -> dict[str, Any]:
    """Score from the gold words and sentence bounds or, if `raw`, from each sentence's text."""
    references = [read_sentences(make_doc(nlp.vocab, [sentence])) for sentence in gold]
    inputs = (s.text if raw else make_doc(nlp.vocab, [s], annotate=False) for s in gold)
    scores = Scores()
    for reference, doc in zip(references, nlp.pipe(inputs), strict=True):
        scores.add(reference, read_sentences(doc))
    if raw or not find_parser(nlp).shim.frozen.description["sizes"]["linker_width"]:
        return scores.to_dict()
    given = Scores()
    parsed = find_parser(nlp).parse(gold, predicates_given=True)
    for reference, sentence in zip(references, parsed, strict=True):
        given.add(reference, [reference[0]._replace(sentence=sentence)])
    with_predicates = given.to_dict()
    return scores.to_dict() | {f"given_roles_{k}": with_predicates[f"roles_{k}"] for k in "prf"}
