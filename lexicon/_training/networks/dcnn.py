"""The DCNN (Kalchbrenner et al. 2014). docs/method.md has the formulas."""

from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional

from lexicon import _native
from lexicon._base.errors import LexiconError
from lexicon._training.networks.embedding import Embedding, within
from lexicon._training.networks.settings import Settings


def positions_by_sorting(values: Tensor, lengths: Tensor, ks: Tensor) -> Tensor:
    """The k-max positions with torch alone, for a GPU. Of equal values, the earliest win."""
    width, widest = values.shape[2], int(ks.max())
    masked = values.masked_fill(~within(lengths, width).unsqueeze(1), -torch.inf)
    best = masked.argsort(dim=2, descending=True, stable=True)[..., :widest]
    return best.masked_fill(~within(ks, widest).unsqueeze(1), width - 1).sort(dim=2).values


def k_max(values: Tensor, lengths: Tensor, ks: Tensor) -> Tensor:
    """Each document's k largest of values[document, channel, position], in order; then zeros."""
    if values.device.type == "cpu":
        by_position = values.detach().transpose(1, 2).numpy()
        found = _native.k_max_positions(
            by_position, lengths.numpy(), ks.numpy(), torch.get_num_threads()
        )
        positions = torch.from_numpy(found).long().transpose(1, 2)
    else:
        positions = positions_by_sorting(values.detach(), lengths, ks)
    return values.gather(2, positions) * within(ks, positions.shape[2]).unsqueeze(1)


def _tanh_as_scaling(values: Tensor) -> Tensor:
    """Its gradient is tanh(x) / x. The true one vanishes where a word has said the most."""
    size = values.detach().abs().clamp(min=1e-10)
    return values * (size.tanh() / size)


class Dcnn(nn.Module):
    def __init__(self, embedding: Embedding, settings: Settings) -> None:
        super().__init__()
        self.embedding = embedding
        self.widths, self.top_k = settings.heights, settings.top_k
        rows, maps = embedding.size, 1
        if rows % 2 ** len(self.widths):
            raise LexiconError(
                f"each DCNN layer halves the vectors, so their size ({rows}) must divide by "
                f"{2 ** len(self.widths)}; change `vector_size` or `vectors`"
            )
        self.convolutions = nn.ModuleList()
        self.biases = nn.ParameterList()
        for width, count in zip(self.widths, settings.filters_per_layer(), strict=True):
            # Folding adds adjacent rows, so each pair of rows is one group of a convolution.
            rows //= 2
            self.convolutions.append(
                nn.Conv1d(
                    2 * rows * maps, rows * count, width, padding=width - 1, groups=rows, bias=False
                )
            )
            self.biases.append(torch.zeros(rows * count))
            maps = count
        self.dropout = nn.Dropout(settings.dropout)
        self.output = nn.Linear(rows * maps * self.top_k, 1)

    def forward(self, ids: Tensor, lengths: Tensor) -> Tensor:
        """The logit of the positive class for each document."""
        return self._logits(self.embedding(ids * within(lengths, ids.shape[1])), lengths)

    def reference(self, ids: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """The logits, and each word's share of them by layer-wise relevance propagation."""
        with torch.enable_grad():
            vectors = self.embedding(ids * within(lengths, ids.shape[1])).detach().requires_grad_()
            logits = self._logits(vectors, lengths, _tanh_as_scaling)
            (gradient,) = torch.autograd.grad(logits.sum(), vectors)
        return logits.detach(), (gradient * vectors.detach()).sum(dim=2)

    def _logits(
        self, vectors: Tensor, words: Tensor, squash: Callable[[Tensor], Tensor] = torch.tanh
    ) -> Tensor:
        values, lengths, depth = vectors.transpose(1, 2), words, len(self.widths)
        for layer, (convolution, bias) in enumerate(
            zip(self.convolutions, self.biases, strict=True)
        ):
            wide = lengths + self.widths[layer] - 1
            dynamic_k = ((depth - 1 - layer) * words + depth - 1) // depth
            lengths = torch.minimum(dynamic_k.clamp(min=self.top_k), wide)
            pooled = k_max(convolution(values), wide, lengths)
            values = squash(pooled + bias.unsqueeze(1)) * within(
                lengths, pooled.shape[2]
            ).unsqueeze(1)
        top = functional.pad(values, (0, self.top_k - values.shape[2]))
        logits: Tensor = self.output(self.dropout(top.flatten(1)))
        return logits.squeeze(1)
