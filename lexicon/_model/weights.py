"""A model's weights, under the names that they have in the ONNX graph."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from lexicon._base.arrays import Floats

Tensors = Mapping[str, NDArray[Any]]


def embedding_of(tensors: Tensors, rows: Any = slice(None)) -> Floats:
    stored = tensors["embedding"][rows]
    if "embedding.scales" in tensors:
        stored = np.multiply(stored, tensors["embedding.scales"][rows], dtype=np.float32)
    return np.asarray(stored, np.float32)


def per_layer(tensors: Tensors, name: str) -> list[Floats]:
    """The tensors name.0, name.1 and so on."""
    count = sum(key.startswith(f"{name}.") for key in tensors)
    return [np.asarray(tensors[f"{name}.{layer}"], np.float32) for layer in range(count)]


@dataclass(frozen=True)
class Cam2Weights:
    taps: list[Floats]  # For each height: [filters, vector size, height].
    biases: list[Floats]
    outputs: list[Floats]
    output_bias: float

    @classmethod
    def from_tensors(cls, tensors: Tensors) -> Self:
        outputs = [weights.ravel() for weights in per_layer(tensors, "outputs")]
        bias = tensors["output_bias"].item()
        return cls(per_layer(tensors, "taps"), per_layer(tensors, "biases"), outputs, bias)

    @property
    def heights(self) -> list[int]:
        return [taps.shape[2] for taps in self.taps]


@dataclass(frozen=True)
class DcnnWeights:
    taps: list[Floats]  # For each layer: [channels, inputs of one group, width].
    biases: list[Floats]
    output: Floats  # [channels, k]
    output_bias: float

    @classmethod
    def from_tensors(cls, tensors: Tensors) -> Self:
        layers = per_layer(tensors, "taps"), per_layer(tensors, "biases")
        return cls(*layers, tensors["output"], tensors["output_bias"].item())
