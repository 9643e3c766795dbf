"""Gradients and optimizer steps."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple
from zlib import crc32

import torch
from torch import Tensor
from torch.nn import functional

from ..annotation import Sentence
from ..errors import PropBankError
from .lessons import Lesson, make_lesson
from .loss import Batch
from .network import Network

SPACED_SHARE = 0.15
"""This share of sentences is learnt with a space after every word, as tokenized input has."""
LOWER_SHARE = 0.04
"""And this share in lower case, as hurried writers type. Both are for pretrained encoders."""


class Study(NamedTuple):
    """A sentence, ready to be learnt from any number of times."""

    lesson: Lesson
    for_teacher: Any


class Trainer:
    """Trains a network with fused AdamW. A teacher, if any, has the same names and numbers."""

    def __init__(
        self, network: Network, encoder_rate: float, teacher: Network | None = None
    ) -> None:
        self.network, self.teacher = network, teacher
        pretrained = set(network.encoder.parameters()) if network.encoder.is_pretrained else set()
        groups = [
            {
                "params": [
                    weights
                    for weights in network.parameters()
                    if (weights in pretrained, weights.ndim > 1) == (is_pretrained, decays)
                ],
                "rate": encoder_rate if is_pretrained else 1.0,
                "decays": decays,
            }
            for is_pretrained in (True, False)
            for decays in (True, False)
        ]
        self._optimizer = torch.optim.AdamW(groups, fused=True)

    def study(self, sentences: Sequence[Sentence]) -> list[Study]:
        """Prepare gold sentences. Without a teacher, the network grows to hold any new label."""
        network, teacher = self.network, self.teacher
        derivations = [network.grammar.derive(s) if s.tree else [] for s in sentences]
        studies = []
        if teacher is None:
            for sentence, moves in zip(sentences, derivations, strict=True):
                network.add_names(sentence, moves)
            network.grow()
        for sentence, moves in zip(sentences, derivations, strict=True):
            for_teacher = teacher and teacher.encoder.prepare(sentence)
            if network.encoder.is_pretrained:
                sentence = _retyped(sentence)
            if not network.grammar.knows(moves):
                raise PropBankError(f"The teacher lacks a tag or a category of {sentence.text!r}.")
            studies.append(Study(make_lesson(network, sentence, moves), for_teacher))
        return studies

    def loss(self, studies: Sequence[Study], dropout: float) -> Tensor:
        batch = Batch([study.lesson for study in studies], self.network)
        self.network.train().set_dropout(dropout)
        soft = []
        with self._mixed_precision():
            if self.teacher is not None:
                with torch.no_grad():
                    soft = batch.logits(self.teacher, [study.for_teacher for study in studies])
            logits = batch.logits(self.network, [study.lesson.prepared for study in studies])
            return batch.loss(logits, soft)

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
            torch.nn.utils.clip_grad_norm_(self.network.parameters(), clip, foreach=True)
        self._optimizer.step()
        self._optimizer.zero_grad()

    def state(self) -> dict[str, Tensor]:
        """The optimizer's moments, by "parameter:name"."""
        return {
            f"{index}:{name}": value
            for index, state in self._optimizer.state_dict()["state"].items()
            for name, value in state.items()
        }

    def restore(self, tensors: dict[str, Tensor]) -> None:
        saved = self._optimizer.state_dict()
        for key, value in tensors.items():
            index, name = key.split(":")
            saved["state"].setdefault(int(index), {})[name] = value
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
