"""The tagger's network on either engine. Both compute in whole numbers, and give the same heads."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from lexicon import _native
from lexicon._base.arrays import Floats, Ids, Offsets, rows_of
from lexicon._base.choices import Device, EngineName
from lexicon._base.progress import current_progress
from lexicon._engines.native import describe_processor
from lexicon._engines.runtime import (
    CudaUnavailableError,
    cuda_is_worth_trying,
    failure,
    start_session,
)
from lexicon._model.tagger import Bytes, TaggerFile

# Takes some passages: each token's place among the words, its surroundings, and the offsets.
Heads = Callable[[Ids, Bytes, Offsets], Floats]


class TaggerEngine(Protocol):
    description: str
    batch_tokens: int

    def for_words(self, features: Bytes, own_rows: Ids) -> Heads: ...


class NativeTagger:
    batch_tokens = 2048  # Their states stay in the cache.

    def __init__(self, file: TaggerFile) -> None:
        self.description, self._tensors = describe_processor(), file.tensors
        self._words = self._dense("words.0"), self._dense("words.1")
        layers = [self._dense(f"convolutions.{i}") for i in range(len(file.dilations))]
        self._network = _native.TaggerNetwork(layers, file.dilations, self._dense("heads"))

    def _dense(self, name: str) -> _native.Dense:
        return _native.Dense(*(self._tensors[name + part] for part in ("", ".scales", ".biases")))

    def for_words(self, features: Bytes, own_rows: Ids) -> Heads:
        tensors, vectors = self._tensors, _native.project_words(*self._words, features)
        vectors += tensors["own"][own_rows] * tensors["own.scales"][own_rows]
        return lambda words, around, offsets: self._network.run(
            vectors, words, tensors["surroundings"], around, offsets
        )


class OnnxTagger:
    """Passages run as one stream, so that nothing is padded."""

    def __init__(self, file: TaggerFile, device: str) -> None:
        self.description, self._name, self._device = f"onnx on {device}", file.name, device
        self.batch_tokens = 1 << (16 if device == "cuda" else 12)
        self._session = start_session(file.content, file.name, device)
        if device == "cuda":
            features, none = (
                np.zeros((1, file.tensors["words.0"].shape[1]), np.uint8),
                np.zeros(1, np.int32),
            )
            self.for_words(features, none)(none, none.astype(np.uint8), np.array([0, 1]))

    def for_words(self, features: Bytes, own_rows: Ids) -> Heads:
        def heads(words: Ids, around: Bytes, offsets: Offsets) -> Floats:
            used, places = np.unique(words, return_inverse=True)
            inputs = {
                "features": features[used],
                "own_rows": own_rows[used].astype(np.int64),
                "words": places.astype(np.int64),
                "punctuation": around.astype(np.int64),
                "passages": rows_of(offsets).astype(np.int32),
            }
            try:
                return np.asarray(self._session.run(None, inputs)[0])
            except Exception as error:
                raise failure(error, self._name, self._device) from error

        return heads


def start_tagger(file: TaggerFile, engine: EngineName, device: Device) -> TaggerEngine:
    """It does forty times a CAM²'s work on each word, so a GPU can win."""
    if device == "cuda":
        return OnnxTagger(file, "cuda")
    if device == "auto" and engine != "native" and cuda_is_worth_trying():
        try:
            return OnnxTagger(file, "cuda")
        except CudaUnavailableError as error:
            current_progress().note(f"Tagging on the CPU; {error}")
    return OnnxTagger(file, "cpu") if engine == "onnx" else NativeTagger(file)
