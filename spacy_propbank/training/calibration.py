"""Calibration, so that a score of 0.8 is right about eight times in ten."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..annotation import Sentence
from ..network.network import PLAIN_CURVE, Network
from ..network.operations import UNKNOWN, to_tensor
from ..network.runtime import make_parser
from ..parsing.parser import Options
from .lessons import make_lesson
from .loss import JoinedLessons

MIN_SENTENCES = 100
"""Fewer say too little, and leave the scores as they are."""
_BATCH_SENTENCES = 64
_SENSE_BINS = (0, 0.5, 0.7, 0.9, 0.99, 0.9999)


@torch.no_grad()
def calibrate(network: Network, held_out: Sequence[Sentence]) -> None:
    """Fit the scores of predicates, senses and labels to sentences not trained on."""
    gold = [sentence for sentence in held_out if sentence.propositions]
    if network.linker is None or len(gold) < MIN_SENTENCES:
        return
    # On the network's own trees, so that the scores allow for its wrong brackets too.
    network.sense_curve = PLAIN_CURVE
    parsed = make_parser(network, int8=False)(gold, Options())
    network.sense_curve = fit_sense_curve(gold, parsed)
    mixed = (replace(own, tree=theirs.tree) for own, theirs in zip(gold, parsed, strict=True))
    lessons = [make_lesson(network, each, network.grammar.derive(each)) for each in mixed]
    predicates, labels = [], []
    for start in range(0, len(lessons), _BATCH_SENTENCES):
        batch = JoinedLessons(lessons[start : start + _BATCH_SENTENCES], network)
        logits = batch.logits(network, network.encoder(batch.prepared))
        *_, of_words, _, of_pairs = zip(logits, batch.targets, strict=True)
        predicates.append(of_words)
        labels.append(of_pairs)
    _rescale(network.linker.predicate_output, predicates)
    _rescale(network.linker.label, labels)


def _rescale(layer: nn.Linear, decisions: Sequence[tuple[Tensor, np.ndarray]]) -> None:
    """Fit one scale for all logits and a shift for the first, which stands for "none"."""
    logits = torch.cat([logits for logits, _ in decisions])
    targets = to_tensor(np.concatenate([targets for _, targets in decisions]), logits).long()
    is_none = torch.arange(logits.shape[1], device=logits.device) == 0
    log_scale, shift = (logits.new_zeros((), requires_grad=True) for _ in range(2))
    optimizer = torch.optim.LBFGS([log_scale, shift], line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimizer.zero_grad()
        scaled = logits * log_scale.exp() + shift * is_none
        total = functional.cross_entropy(scaled, targets, ignore_index=UNKNOWN, reduction="sum")
        total = total + log_scale.square() + shift.square()  # keeps both finite with no errors
        total.backward()
        return total

    optimizer.step(loss)
    layer.weight.mul_(log_scale.exp())
    layer.bias.mul_(log_scale.exp()).add_(shift * is_none)


def fit_sense_curve(gold: Sequence[Sentence], parsed: Sequence[Sentence]) -> list[list[float]]:
    """A network's `sense_curve`, from its parses under the plain one."""
    chosen = [
        (found.roleset_score, found.roleset == wanted.roleset)
        for own, theirs in zip(gold, parsed, strict=True)
        for wanted, found in product(own.propositions, theirs.propositions)
        if wanted.predicate == found.predicate and wanted.has_sense
    ]
    if not chosen:
        return PLAIN_CURVE
    odds, is_right = np.array(chosen, float).T
    bins = np.digitize(odds, _SENSE_BINS, right=True)
    members = [bins == number for number in np.unique(bins)]
    shares = [(is_right[each].sum() + 1) / (each.sum() + 2) for each in members]
    means = [odds[each].mean() for each in members]
    return np.round([means, np.maximum.accumulate(shares)], 4).tolist()
