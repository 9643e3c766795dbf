"""The training loss: cross-entropy on each decision whose answer is known."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ..arrays import starts
from ..derivation import history as h
from ..derivation.moves import NO_STEP
from ..network.network import Network
from ..network.operations import UNKNOWN, to_tensor
from ..network.ssn import Steps
from ..parsing.links import Links
from .lessons import Lesson

TEACHER_SHARE = 0.7
"""How much of a target is the teacher's odds. The rest is the corpus's answer."""
TEMPERATURE = 2.0
"""Softens the odds of teacher and student alike, so that the runners-up count."""


class JoinedLessons:
    """The decisions are the parts of each move, then the linker's three kinds."""

    def __init__(self, lessons: Sequence[Lesson], network: Network) -> None:
        lengths = [len(lesson.classes) for lesson in lessons]
        first_rows = starts(lengths)
        self.n_words = sum(lengths) - 2 * len(lessons)
        self.prepared = [lesson.prepared for lesson in lessons]
        self.classes = np.concatenate([lesson.classes for lesson in lessons])
        self.targets: list[np.ndarray] = []
        self.steps = self.links = None
        if steps := [lesson.steps for lesson in lessons if lesson.steps]:
            rows = first_rows[[lesson.steps is not None for lesson in lessons]]
            self.steps, self.levels = _join_steps(steps, rows)
            *parts, emissions = self.steps.targets.T
            self.targets += parts
            if len(network.ssn.emissions):
                self.targets.append(emissions[emissions != UNKNOWN])
        if network.linker is not None:
            self.targets.append(np.concatenate([lesson.predicates for lesson in lessons]))
        if links := [lesson.links for lesson in lessons if lesson.links]:
            questions, senses, labels = zip(*links, strict=True)
            rows = first_rows[[lesson.links is not None for lesson in lessons]]
            self.links = Links.of(questions, rows)
            self.targets += np.concatenate(senses), np.concatenate(labels)

    def logits(self, network: Network, words: Tensor) -> list[Tensor]:
        """The network's logits for each of `targets`, from its vectors of the words."""
        words = network.dropout(words)
        logits = []
        if self.steps is not None:
            logits = network.ssn(words, self.steps, self.levels)
        if network.linker is not None:
            logits.append(network.linker.find_predicates(words, to_tensor(self.classes, words)))
            if self.links is not None:
                logits += network.linker(words, Links(*(to_tensor(a, words) for a in self.links)))
        return logits

    def loss(self, logits: Sequence[Tensor], soft: Sequence[Tensor] = ()) -> Tensor:
        """The loss a word. `soft` holds a teacher's logits for the same decisions."""
        losses = []
        for index, (scores, answers) in enumerate(zip(logits, self.targets, strict=True)):
            targets = to_tensor(answers.astype(np.int64), scores)
            loss = functional.cross_entropy(scores, targets, ignore_index=UNKNOWN, reduction="sum")
            if soft:
                odds = (soft[index] / TEMPERATURE).softmax(1) * (targets != UNKNOWN)[:, None]
                softened = functional.cross_entropy(scores / TEMPERATURE, odds, reduction="sum")
                loss = torch.lerp(loss, softened * TEMPERATURE**2, TEACHER_SHARE)
            losses.append(loss)
        return (
            torch.stack(losses).sum() / self.n_words
            if losses
            else torch.zeros((), requires_grad=True)
        )


def _join_steps(parts: Sequence[Steps], first_rows: np.ndarray) -> tuple[Steps, list[int]]:
    """The steps sorted by level, as `Recurrence` wants them, and the size of each level."""
    lengths = [len(part.inputs) for part in parts]
    inputs, legal, targets = (np.concatenate(arrays) for arrays in zip(*parts, strict=True))
    first_steps = np.repeat(starts(lengths), lengths)
    levels = np.arange(len(inputs)) - first_steps
    order = np.argsort(levels, kind="stable")
    places = np.empty_like(order)
    places[order] = np.arange(len(order))
    history = inputs[:, h.HISTORY : h.FEATURES]
    history[:] = np.where(history == NO_STEP, len(inputs), places[history + first_steps[:, None]])
    inputs[:, h.WORDS :] += np.repeat(first_rows, lengths)[:, None]
    return Steps(inputs[order], legal[order], targets[order]), np.bincount(levels).tolist()
