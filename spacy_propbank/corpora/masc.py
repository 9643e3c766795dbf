"""MASC: trees in many genres, and verb roles for some of its documents."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from ..annotation import Coverage, Sentence
from ..annotation.sentences import is_verb
from ..errors import PropBankError
from ..formats.brackets import read_trees
from ..formats.conll import read_conll2012
from ..formats.report import Report
from . import ewt
from .masc_conventions import conform
from .overlap import HeldOut, keep_new
from .sources import MASC, MASC_RAW, PROPBANK_RELEASE

DEV_DOCUMENTS = frozenset(
    {"sw2015-ms98-a-trans", "PolkMaria"}  # conversation
    | {"110CYL067", "112C-L013", "116CUL034", "118CWL049"}  # letters
    | {"20000410_nyt-NEW", "20000415_apw_eng-NEW", "20000419_apw_eng-NEW"}  # news
    | {"Article247_327", "Article247_500"}  # magazine
    | {"HistoryGreek"}  # travel guide
    | {"chZ", "lw1"}  # narrative
    | {"pmed.0010029"}  # medicine
)

_TREE_FOLDER = "1/original-annotations/Penn_Treebank"
_OTHER_TREE_FILES = {
    "117CWL009": "1/ptb/117CWL009.mrg",
    "sw2014-ms98-a-trans": "1/ptb/sw2014-ms98-a-trans.mrg",
    "sw2025-ms98-a-trans": f"{_TREE_FOLDER}/sw2025-ms98-a-trans.ascii-1-NEW.mrg",
    "sw2071-ms98-a-trans": "1/ptb/sw2071-ms98-a-trans.mrg",
    "sw2078-ms98-a-trans": "1/ptb/sw2078-ms98-a-trans.mrg",
}
_FILE_WITHOUT_ROLES = "1/ptb/ch5.mrg"


def read_splits(assets: Path) -> Iterator[tuple[str, list[Sentence], Report]]:
    """dev, roles-train and trees-train. A sentence is in the first of them that has it, once."""
    seen: set[str] = set()
    held_out = HeldOut(ewt.held_out_words(assets))

    def outside_ewt(sentences: Iterable[Sentence], report: Report) -> Iterator[Sentence]:
        for sentence in sentences:
            if sentence.words in held_out:
                report.left_out["sentences of EWT dev or test"] += 1
            else:
                yield sentence

    def keep(sentences: Iterable[Sentence], report: Report) -> list[Sentence]:
        return list(keep_new(outside_ewt(sentences, report), seen, report))

    report = Report(skip_broken=True)
    yield "dev", keep(_read_roles(assets, report, is_dev=True), report), report
    report = Report(skip_broken=True)
    training = map(_admit_gaps, _read_roles(assets, report, is_dev=False))
    yield "roles-train", keep(training, report), report
    report = Report()
    yield "trees-train", keep(_read_trees(assets, report), report), report


def held_out_words(assets: Path) -> Iterator[tuple[str, ...]]:
    for sentence in _read_roles(assets, Report(skip_broken=True), is_dev=True):
        yield sentence.words


def _read_roles(assets: Path, report: Report, *, is_dev: bool) -> Iterator[Sentence]:
    release, trees = PROPBANK_RELEASE.locate(assets), MASC.locate(assets)
    for name in PROPBANK_RELEASE.names_in(release):
        document = Path(name).stem
        if name.startswith("data/oanc/masc/") and (document in DEV_DOCUMENTS) == is_dev:
            tree_file = _OTHER_TREE_FILES.get(document, f"{_TREE_FOLDER}/{document}.mrg")
            yield from conform(_join(release / name, trees / tree_file, report), report)


def _join(skeleton_path: Path, tree_path: Path, report: Report) -> Iterator[Sentence]:
    """A skeleton's trees and roles, with the words of the tree file."""
    skeletons = list(read_conll2012(skeleton_path, coverage=Coverage.VERBS, report=report))
    texts = [sentence.words for sentence in read_trees(tree_path)]
    if len(skeletons) != len(texts):
        raise PropBankError(
            f"{skeleton_path} has {len(skeletons)} sentences, but {tree_path} has {len(texts)}."
        )
    for skeleton, words in zip(skeletons, texts, strict=True):
        if len(skeleton.words) == len(words):
            yield replace(skeleton, words=words)
        elif skeleton.words:
            report.left_out["sentences whose two sources differ in length"] += 1


def _admit_gaps(sentence: Sentence) -> Sentence:
    """Coverage.NONE where a main verb was passed over, as most light verbs were."""
    assert sentence.tree is not None
    nodes = sentence.tree.nodes()
    predicates = {proposition.predicate for proposition in sentence.propositions}
    for phrase in nodes:
        children = [nodes[child] for child in phrase.children]
        if phrase.category == "VP" and all(child.category != "VP" for child in children):
            verbs = {child.start for child in children if is_verb(child.category)}
            if not verbs <= predicates:
                return replace(sentence, coverage=Coverage.NONE)
    return sentence


def _read_trees(assets: Path, report: Report) -> Iterator[Sentence]:
    folder = MASC_RAW.locate(assets)
    paths = [folder / name for name in MASC_RAW.names_in(folder)]
    for path in [MASC.locate(assets) / _FILE_WITHOUT_ROLES, *paths]:
        yield from conform(read_trees(path), report)
