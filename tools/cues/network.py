"""Training the network of lexicon/_statements/cues.py."""

import json
from collections.abc import Callable, Collection
from typing import NamedTuple, Self

import numpy as np
import torch
from onnx import TensorProto
from torch import Tensor, nn

from lexicon._base.arrays import Floats, Integers, Truths, places_in
from lexicon._engines.packaged import packaged
from lexicon._engines.perceptrons import FORMAT
from lexicon._model.file import METADATA_KEY
from lexicon._statements.clauses import Clauses
from lexicon._statements.cues import Inputs
from lexicon.export._graph import Graph

_CUES, _WIDTH, _BATCH, _NOISE = 32, 128, 256, 0.12
Example = tuple[str, list[float]]


class Texts(NamedTuple):
    text: Clauses
    words: Tensor
    is_negated: Tensor
    stretches: Tensor
    labels: Tensor

    @classmethod
    def of(cls, examples: list[Example], is_foreign: Truths, ignored: Collection[str] = ()) -> Self:
        model = packaged(None, "native", "cpu")
        batch = model.tokenizer.encode([text for text, _ in examples], model.file.vocabulary)
        has_words = batch.lengths > 0
        text = Clauses(batch.where(has_words), model, is_foreign[has_words])
        words, is_negated, stretches = map(
            torch.tensor, Inputs.of(text, text.batch.offsets, ignored)
        )
        return cls(
            text,
            words,
            is_negated,
            stretches,
            torch.tensor([own for _, own in examples])[has_words],
        )


def two_layers(inputs: int, outputs: int, dropout: float) -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(inputs, _WIDTH), nn.ReLU(), nn.Dropout(dropout), nn.Linear(_WIDTH, outputs)
    )


class Network(nn.Module):
    def __init__(self, texts: Texts) -> None:
        super().__init__()
        self.words = two_layers(texts.words.shape[1], _CUES, 0.15)
        self.passages = two_layers(3 * _CUES + texts.stretches.shape[1], texts.labels.shape[1], 0.3)

    def _noisy(self, values: Tensor) -> Tensor:
        return values + _NOISE * self.training * torch.randn_like(values)

    def forward(self, texts: Texts, rows: Integers) -> Tensor:
        batch = texts.text.batch
        lengths, tokens = (
            torch.tensor(batch.lengths[rows]),
            places_in(batch.offsets[rows], batch.lengths[rows]),
        )
        cues = self.words(self._noisy(texts.words[texts.text.words.places[tokens]])).relu()
        is_negated, owners = texts.is_negated[tokens, None], torch.repeat_interleave(lengths)

        def pooled(values: Tensor, how: str) -> Tensor:
            start = torch.zeros(len(rows), _CUES)
            return start.scatter_reduce(0, owners[:, None].expand_as(values), values, how)

        plain = cues * ~is_negated
        parts = (
            pooled(plain, "amax"),
            pooled(plain, "sum") / lengths[:, None] ** 0.5,
            pooled(cues * is_negated, "amax"),
        )
        logits: Tensor = self.passages(torch.cat([*parts, self._noisy(texts.stretches[rows])], 1))
        return logits


def fit(module: nn.Module, loss_of: Callable[[Integers], Tensor], count: int, epochs: int) -> None:
    rng, steps = np.random.default_rng(0), -(-count // _BATCH)
    optimizer = torch.optim.AdamW(module.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 4e-3, total_steps=epochs * steps)
    for rows in (
        part for _ in range(epochs) for part in np.array_split(rng.permutation(count), steps)
    ):
        optimizer.zero_grad()
        torch.autograd.backward(loss_of(rows))
        optimizer.step()
        schedule.step()
    module.eval()


def serialised(parts: dict[str, nn.Sequential], classes: list[str], **more: Floats) -> bytes:
    """As a graph, it has each pair of layers by itself."""
    tensors = dict(more)
    for name, layers in parts.items():
        for number, layer in enumerate(each for each in layers if isinstance(each, nn.Linear)):
            tensors[f"{name}.{number}"] = layer.weight.detach().numpy().T.copy()
            tensors[f"{name}.{number}.bias"] = layer.bias.detach().numpy()
    node = Graph(tensors, takes_ids=False)
    for name in parts:
        node.input(f"{name}.in", TensorProto.FLOAT, [name, len(tensors[f"{name}.0"])])
        hidden = node("Relu", node("Gemm", f"{name}.in", f"{name}.0", f"{name}.0.bias"))
        result = node("Gemm", hidden, f"{name}.1", f"{name}.1.bias")
        node.output(f"{name}.out", result, [name, len(tensors[f"{name}.1.bias"])])
    card = json.dumps({"format": FORMAT, "classes": classes})
    return node.model("cues", {METADATA_KEY: card}).SerializeToString()
