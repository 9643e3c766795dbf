"""A larger network that a student learns from: its parses, its odds and its word vectors."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..annotation import Sentence
from ..network.network import Network
from ..network.operations import to_tensor
from ..network.runtime import make_parser
from ..parsing.parser import Options
from .loss import JoinedLessons
from .rehearsal import add_frames

VECTOR_WEIGHT = 3.0
"""The weight of the loss on word vectors, beside that on decisions."""


class Teacher:
    """Has the student's names and numbers. Its costly encoder reads each sentence only once."""

    def __init__(self, network: Network, student_width: int) -> None:
        self._network, self._parser = network, make_parser(network, int8=True)
        device = network.ssn.label_bias.device
        self.projection = nn.Linear(student_width, network.encoder.width, device=device)
        """Trained with the student, and then thrown away."""

    def read(self, sentences: Sequence[Sentence]) -> list[tuple[Sentence, np.ndarray]]:
        """Each sentence with the teacher's annotation in its gaps, and the teacher's vectors."""
        answers = self._parser.with_vectors(sentences, Options())
        return [
            (add_frames(replace(gold, tree=gold.tree or own.tree), own), vectors.astype(np.float16))
            for gold, (own, vectors) in zip(sentences, answers, strict=True)
        ]

    def loss(
        self, batch: JoinedLessons, student: Network, words: Tensor, vectors: np.ndarray
    ) -> Tensor:
        """`words` are the student's vectors of the batch, and `vectors` the teacher's."""
        with torch.no_grad():
            wanted = to_tensor(vectors, words).float()
            soft = batch.logits(self._network, wanted)
            # A few dimensions of a transformer's output are far larger than the rest.
            wanted = functional.batch_norm(wanted, None, None, training=True)
        distance = functional.mse_loss(self.projection(words), wanted)
        return batch.loss(batch.logits(student, words), soft) + VECTOR_WEIGHT * distance
