"""The scoped CAM². docs/method.md has the formulas."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from lexicon._model.scoped import FIRST_WORD, GAIN, PROJECTIONS, REACH, WINDOW, Projection
from lexicon._training.networks.embedding import Embedding, within

_SIDE = WINDOW // 2


class Outputs(NamedTuple):
    logits: Tensor
    opinions: Tensor  # The logit of a document having an opinion.
    v: Tensor  # [document, 2, place]: what each word adds to the two, before their scales.


def _carried(signals: Tensor, fades: Tensor) -> Tensor:
    """state[t] = max(signals[t], state[t - 1] - fades[t]), for [place, filter]."""
    faded = fades.T.contiguous().double().cumsum(dim=1)
    return ((signals.T + faded).contiguous().cummax(dim=1).values - faded).float().T


class ScopedCam2(nn.Module):
    def __init__(self, embedding: Embedding, filters: int, dropout: float) -> None:
        super().__init__()
        self.embedding, self.filters = embedding, filters
        # The projections. Checkpoints hold them under this name.
        self.cells = nn.Linear(embedding.size, PROJECTIONS * filters)
        self.dropout = nn.Dropout(dropout)
        # Only calibration moves it: with no bias, the words' scores are the whole logit.
        self.output = nn.Linear(1, 1).requires_grad_(False)
        self.opinion_bias = nn.Parameter(torch.zeros(1))
        with torch.no_grad():
            self.output.weight.fill_(1)
            self.output.bias.zero_()
            self.cells.weight.normal_(0, 0.08)
            biases = self.cells.bias.zero_().view(PROJECTIONS, filters)
            biases[_SIDE] = 0.1
            biases[[Projection.ONWARD_FADE, Projection.BACKWARD_FADE]] = torch.linspace(
                0.02, 0.3, filters
            )

    def _table(self, words: Tensor) -> list[Tensor]:
        """For each projection, a row for each word, and last a row for the space between
        documents."""
        vectors = self.embedding(words)
        cells = self.cells(vectors).clamp(-1, 1)
        table = list(torch.split(functional.pad(cells, (0, 0, 0, 1)), self.filters, dim=1))
        is_space = functional.pad(torch.zeros_like(words), (0, 1), value=1).unsqueeze(1)
        is_word = functional.pad((words >= FIRST_WORD) & vectors.any(dim=1), (0, 1)).unsqueeze(1)
        for projection in (Projection.ONWARD, Projection.BACKWARD):
            table[projection] = table[projection].relu()
        for projection in (Projection.ONWARD_FADE, Projection.BACKWARD_FADE):
            table[projection] = table[projection].square() + 1 / REACH + is_space
        for projection in (Projection.POLARITY, Projection.OPINION):
            table[projection] = table[projection] * is_word
        return table

    def outputs(self, ids: Tensor, lengths: Tensor) -> Outputs:
        # The documents run as one stream, so that padding costs nothing.
        inside = within(lengths, ids.shape[1])
        words, rows = torch.unique(ids[inside], return_inverse=True)
        documents = inside.nonzero()[:, 0]
        places = torch.arange(len(rows), device=ids.device) + _SIDE * documents
        size = len(rows) + _SIDE * len(ids)
        stream = rows.new_full((size + 2 * _SIDE,), len(words)).index_copy(0, places + _SIDE, rows)
        table, middle = self._table(words), stream[_SIDE:-_SIDE]

        def projection(kind: int, of: Tensor) -> Tensor:
            return table[kind].contiguous().index_select(0, of)

        onward, backward = middle, middle.flip(0)
        total = _carried(
            projection(Projection.ONWARD, onward), projection(Projection.ONWARD_FADE, onward)
        )
        total = total.index_select(0, places) + _carried(
            projection(Projection.BACKWARD, backward),
            projection(Projection.BACKWARD_FADE, backward),
        ).index_select(0, size - 1 - places)
        for tap in range(WINDOW):
            total = total + projection(tap, stream[places + tap])
        features = self.dropout(GAIN * total.relu())
        scores, opinions = (
            total.new_zeros(ids.shape).masked_scatter(
                inside, (features * projection(c, rows)).sum(dim=1)
            )
            for c in (Projection.POLARITY, Projection.OPINION)
        )
        divisors = (((ids == 0) | (ids >= FIRST_WORD)) & inside).sum(dim=1).add(1).sqrt()
        logits = self.output((scores.sum(dim=1) / divisors).unsqueeze(1)).squeeze(1)
        opinion = opinions.sum(dim=1) / divisors + self.opinion_bias
        return Outputs(logits, opinion, torch.stack([scores, opinions], dim=1) / GAIN)

    def forward(self, ids: Tensor, lengths: Tensor) -> Tensor:
        """The logit of the positive class for each document."""
        return self.outputs(ids, lengths).logits

    def reference(self, ids: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        logits, _, v = self.outputs(ids, lengths)
        return logits, v
