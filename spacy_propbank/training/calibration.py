"""Temperature scaling, so that a score of 0.8 is right about eight times in ten."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..annotation import Sentence
from ..arrays import MASKED
from ..network.network import Network
from ..network.operations import UNKNOWN, to_tensor
from ..network.runtime import make_parser
from ..parsing.parser import Options
from .lessons import make_lesson
from .loss import JoinedLessons

MIN_SENTENCES = 100
"""Fewer say too little, and leave the scores as they are."""
_BATCH_SENTENCES = 64


@torch.no_grad()
def calibrate(network: Network, held_out: Sequence[Sentence]) -> None:
    """Scale the linker's three kinds of logits to their least loss on sentences not trained on."""
    gold = [sentence for sentence in held_out if sentence.propositions]
    if network.linker is None or len(gold) < MIN_SENTENCES:
        return
    # On the network's own trees, so that the scores allow for its wrong brackets too.
    parsed = make_parser(network, int8=False)(gold, Options())
    mixed = (replace(own, tree=theirs.tree) for own, theirs in zip(gold, parsed, strict=True))
    lessons = [make_lesson(network, each, network.grammar.derive(each)) for each in mixed]
    predicates, senses, labels = [], [], []
    for start in range(0, len(lessons), _BATCH_SENTENCES):
        batch = JoinedLessons(lessons[start : start + _BATCH_SENTENCES], network)
        logits = batch.logits(network, network.encoder(batch.prepared))
        *_, of_words, of_senses, of_pairs = zip(logits, batch.targets, strict=True)
        predicates.append(of_words)
        senses.append(of_senses)
        labels.append(of_pairs)
    _rescale(network.linker.predicate_output, predicates)
    _rescale(network.linker.read_sense, senses, has_none=False)
    _rescale(network.linker.label, labels)


def _rescale(
    layer: nn.Linear, decisions: Sequence[tuple[Tensor, np.ndarray]], *, has_none: bool = True
) -> None:
    """Fit one scale for all logits and, if the first stands for "none", a shift for that."""
    width = max(logits.shape[1] for logits, _ in decisions)
    logits = torch.cat(
        [functional.pad(each, (0, width - each.shape[1]), value=MASKED) for each, _ in decisions]
    )
    targets = to_tensor(np.concatenate([targets for _, targets in decisions]), logits).long()
    is_none = torch.arange(width, device=logits.device) < has_none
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
    layer.bias.mul_(log_scale.exp())[0] += shift
