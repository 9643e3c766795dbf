"""benepar's margin loss with a compiled CKY: the same value and gradient, in far fewer kernels."""

import numba
import numpy as np
import torch
from torch import Tensor, nn

PADDING = -100


class MarginLoss(nn.Module):
    def __init__(self, *, force_root: bool) -> None:
        super().__init__()
        self.force_root = force_root

    def forward(self, scores: Tensor, labels: Tensor) -> Tensor:
        """The sum over sentences.

        scores: [n_sentences, first word, last word, n_labels], zero for label 0, "no phrase".
        labels: [n_sentences, first word, last word].
        """
        scores = scores.float()
        lengths = (labels[:, 0] != PADDING).sum(-1)
        gold = labels.clamp(min=0).unsqueeze(-1)
        costs = torch.ones_like(scores).scatter_(-1, gold, 0.0)
        if self.force_root:
            costs[torch.arange(len(lengths)), 0, lengths - 1, 0] = -torch.inf
        span_scores = (scores + costs).max(-1).values
        chosen = _best_spans(span_scores.detach().cpu().numpy(), lengths.cpu().numpy())
        best_scores = (span_scores * torch.from_numpy(chosen).to(scores.device)).sum((1, 2))
        return (best_scores - scores.gather(-1, gold).sum((1, 2, 3))).relu().sum()


@numba.njit
def _best_spans(scores: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """A mask over [n_sentences, first word, last word]: the spans of each best binary tree."""
    chosen = np.zeros(scores.shape, np.bool_)
    for sentence, length in enumerate(lengths):
        best = scores[sentence].copy()
        splits = np.zeros(best.shape, np.int64)
        for width in range(1, length):
            for first in range(length - width):
                last = first + width
                totals = best[first, first:last] + best[first + 1 : last + 1, last]
                splits[first, last] = first + totals.argmax()
                best[first, last] += totals.max()
        pending = [(0, length - 1)]
        while pending:
            first, last = pending.pop()
            chosen[sentence, first, last] = True
            if first < last:
                split = splits[first, last]
                pending.extend([(first, split), (split + 1, last)])
    return chosen
