"""CAM² (Lee et al. 2017). docs/method.md has the formulas."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from lexicon import _native
from lexicon._training.networks.embedding import Embedding, within
from lexicon._training.networks.settings import Settings

_HAS_FAST_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


class _MeanFeatures(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, table: Tensor, biases: Tensor, words: Tensor, offsets: Tensor) -> Tensor:
        documents = words.numpy(), offsets.numpy(), torch.get_num_threads()
        means, active = _native.mean_features(
            table.detach().numpy(), biases.detach().numpy(), *documents
        )
        ctx.arguments = (active, *table.shape[:2], *documents)
        return torch.from_numpy(means)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, Tensor, None, None]:
        table, biases = _native.mean_features_gradient(gradient.numpy(), *ctx.arguments)
        return torch.from_numpy(table), torch.from_numpy(biases), None, None


class Cam2(nn.Module):
    def __init__(self, embedding: Embedding, settings: Settings) -> None:
        super().__init__()
        self.embedding = embedding
        self.heights = settings.heights
        self.filters = settings.filters_per_layer()
        self.convolutions = nn.ModuleList(
            nn.Conv1d(embedding.size, count, height, padding=height - 1)
            for height, count in zip(self.heights, self.filters, strict=True)
        )
        self.dropout = nn.Dropout(settings.dropout)
        # A softmax over two classes depends only on the difference of their weights.
        self.output = nn.Linear(sum(self.filters), 1)

    def forward(self, ids: Tensor, lengths: Tensor) -> Tensor:
        """The logit of the positive class for each document."""
        if ids.device.type == "cpu":
            means = self._means_by_distinct_words(ids, lengths)
        else:
            means = self._means(self._feature_maps(ids, lengths), lengths)
        logits: Tensor = self.output(self.dropout(means))
        return logits.squeeze(1)

    def reference(self, ids: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """The logits and v[document, height, window], by plain convolution."""
        maps = self._feature_maps(ids, lengths)
        weights = torch.split(self.output.weight[0], self.filters)
        v = [
            functional.pad(weight @ feature_map, (0, max(self.heights) - height))
            for weight, feature_map, height in zip(weights, maps, self.heights, strict=True)
        ]
        return self.output(self._means(maps, lengths)).squeeze(1), torch.stack(v, dim=1)

    def _feature_maps(self, ids: Tensor, lengths: Tensor) -> list[Tensor]:
        vectors = self.embedding(ids * within(lengths, ids.shape[1])).transpose(1, 2)
        return [
            convolution(vectors).relu()
            * within(lengths + height - 1, ids.shape[1] + height - 1).unsqueeze(1)
            for convolution, height in zip(self.convolutions, self.heights, strict=True)
        ]

    def _means(self, maps: list[Tensor], lengths: Tensor) -> Tensor:
        means = [
            feature_map.sum(dim=2) / (lengths + height - 1).clamp(min=1).unsqueeze(1)
            for feature_map, height in zip(maps, self.heights, strict=True)
        ]
        return torch.cat(means, dim=1)

    def _means_by_distinct_words(self, ids: Tensor, lengths: Tensor) -> Tensor:
        distinct, words = torch.unique(ids[within(lengths, ids.shape[1])], return_inverse=True)
        vectors = self.embedding(distinct)
        if self.training and _HAS_FAST_BFLOAT16:
            # Three times as fast, given few shapes: torch compiles a kernel for each new one.
            vectors = functional.pad(vectors, (0, 0, 0, -len(vectors) % 256)).bfloat16()
        offsets = functional.pad(lengths.cumsum(0), (1, 0))
        means = []
        for convolution in self.convolutions:
            assert isinstance(convolution, nn.Conv1d)
            count, size, height = convolution.weight.shape
            taps = convolution.weight.permute(2, 0, 1).reshape(height * count, size)
            table = (
                functional.linear(vectors, taps.to(vectors.dtype)).float().view(-1, height, count)
            )
            means.append(_MeanFeatures.apply(table, convolution.bias, words.int(), offsets))  # type: ignore[no-untyped-call]
        return torch.cat(means, dim=1)
