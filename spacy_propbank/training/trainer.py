"""Gradients and optimizer steps."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from zlib import crc32

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..annotation import Sentence
from ..errors import PropBankError
from ..network.network import Network
from .lessons import Lesson, make_lesson
from .loss import JoinedLessons
from .pruning import Pruner
from .recipe import Pruning
from .teacher import Teacher

SPACED_SHARE = 0.15
"""This share of sentences is learnt with a space after every word, as tokenized input has."""
LOWER_SHARE = 0.04
"""And this share in lower case, as hurried writers type. Both are for pretrained encoders."""


class Trainer:
    """Trains a network with fused AdamW. A teacher, if any, has the same names and numbers."""

    def __init__(
        self,
        network: Network,
        encoder_rate: float,
        pruning: Pruning | None = None,
        teacher: Network | None = None,
    ) -> None:
        self.network = network
        self.teacher = Teacher(teacher, network.encoder.width) if teacher else None
        self._projection = self.teacher.projection if self.teacher else nn.Identity()
        self._weights = [*network.parameters(), *self._projection.parameters()]
        pretrained = set(network.encoder.parameters()) if network.encoder.is_pretrained else set()
        groups = [
            {
                "params": [
                    weights
                    for weights in self._weights
                    if (weights in pretrained, weights.ndim > 1) == (is_pretrained, decays)
                ],
                "rate": encoder_rate if is_pretrained else 1.0,
                "decays": decays,
            }
            for is_pretrained in (True, False)
            for decays in (True, False)
        ]
        self._optimizer = torch.optim.AdamW(groups, fused=True)
        self._pruner = None
        if pruning and pruning.share < 1:
            self._pruner = Pruner(network.encoder, pruning, self._optimizer)

    def study(self, sentences: Sequence[Sentence]) -> list[Lesson]:
        """Prepare sentences. Without a teacher, the network grows to hold any new label."""
        network = self.network
        vectors: Sequence[np.ndarray | None] = [None] * len(sentences)
        if self.teacher:
            sentences, vectors = zip(*self.teacher.read(sentences), strict=True)
        derivations = [network.grammar.derive(s) if s.tree else [] for s in sentences]
        if not self.teacher:
            for sentence, moves in zip(sentences, derivations, strict=True):
                network.add_names(sentence, moves)
            network.grow()
        lessons = []
        for sentence, moves, own in zip(sentences, derivations, vectors, strict=True):
            if not network.grammar.knows(moves):
                raise PropBankError(f"The teacher lacks a tag or a category of {sentence.text!r}.")
            typed = _retyped(sentence) if network.encoder.is_pretrained else sentence
            lessons.append(make_lesson(network, typed, moves)._replace(teacher_vectors=own))
        return lessons

    def loss(self, lessons: Sequence[Lesson], dropout: float) -> Tensor:
        network = self.network
        batch = JoinedLessons(lessons, network)
        network.train().set_dropout(dropout)
        with self._mixed_precision():
            words = network.encoder(batch.prepared)
            if not self.teacher:
                return batch.loss(batch.logits(network, words))
            vectors = np.concatenate([lesson.teacher_vectors for lesson in lessons])
            return self.teacher.loss(batch, network, words, vectors)

    def step(
        self, *, rate: float, betas: tuple[float, float], epsilon: float, decay: float, clip: float
    ) -> None:
        """Apply the gradients, clipped as a whole."""
        for weights, state in self._optimizer.state.items():
            for name in ("exp_avg", "exp_avg_sq"):
                if n_new := len(weights) - len(state[name]):
                    padding = (0, 0) * (weights.ndim - 1) + (0, n_new)
                    state[name] = functional.pad(state[name], padding)
        for group in self._optimizer.param_groups:
            group.update(lr=rate * group["rate"], betas=betas, eps=epsilon)
            group["weight_decay"] = decay * group["decays"]
        if clip:
            torch.nn.utils.clip_grad_norm_(self._weights, clip)
        self._optimizer.step()
        if self._pruner:
            self._pruner.step()
        self._optimizer.zero_grad()

    @torch.no_grad()
    def update_averages(self) -> None:
        """Move each average towards its weights, at thinc's rate. New rows start where they are."""
        for weights, state in self._optimizer.state.items():
            average = state.setdefault("average", weights[:0])
            if len(average) < len(weights):
                state["average"] = average = torch.cat([average, weights[len(average) :]])
            average.lerp_(weights, max(9 / (10 + float(state["step"])), 1e-4))

    def swap_averages(self) -> None:
        for weights, state in self._optimizer.state.items():
            if "average" in state and state["average"].shape == weights.shape:
                weights.data, state["average"] = state["average"], weights.data

    def state(self) -> dict[str, Tensor]:
        """The optimizer's moments, by "parameter:name", and any teacher's projection."""
        return self._projection.state_dict() | {
            f"{index}:{name}": value
            for index, state in self._optimizer.state_dict()["state"].items()
            for name, value in state.items()
        }

    def restore(self, tensors: dict[str, Tensor]) -> None:
        saved = self._optimizer.state_dict()
        for key, value in tensors.items():
            if ":" in key:
                index, name = key.split(":")
                saved["state"].setdefault(int(index), {})[name] = value
        self._projection.load_state_dict(tensors, strict=False)
        self._optimizer.load_state_dict(saved)

    def _mixed_precision(self) -> torch.autocast:
        """bfloat16 for a pretrained encoder and its heads, where the processor has it."""
        device = self.network.ssn.label_bias.device.type
        enabled = self.network.encoder.is_pretrained and _has_bf16(device)
        return torch.autocast(device, torch.bfloat16, enabled=enabled)


def _retyped(sentence: Sentence) -> Sentence:
    draw = crc32(repr(sentence.words).encode()) / 2**32
    if draw < SPACED_SHARE:
        return replace(sentence, spaces=(True,) * len(sentence.words))
    if draw > 1 - LOWER_SHARE:
        return replace(sentence, words=tuple(map(str.lower, sentence.words)))
    return sentence


@cache
def _has_bf16(device: str) -> bool:
    if device == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device == "cpu" and torch.cpu._is_avx512_bf16_supported()
