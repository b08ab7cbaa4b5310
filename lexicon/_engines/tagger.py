"""The tagger's network on either engine. Both compute in whole numbers, and give the same heads."""

from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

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


class TaggerEngine(Protocol):
    description: str
    batch_tokens: int

    def word_rows(self, features: Bytes, own_rows: Ids) -> NDArray[Any]:
        """All that `heads` needs of each word, whatever its context."""

    def heads(self, rows: NDArray[Any], words: Ids, around: Bytes, offsets: Offsets) -> Floats:
        """Of some passages, from each token's place among the rows, and its surroundings."""


class NativeTagger:
    batch_tokens = 2048  # Their heads stay in the cache.

    def __init__(self, file: TaggerFile) -> None:
        self.description, self._tensors = describe_processor(), file.tensors
        self._words = self._dense("words.0"), self._dense("words.1")
        layers = [self._dense(f"convolutions.{i}") for i in range(len(file.dilations))]
        self._network = _native.TaggerNetwork(layers, file.dilations, self._dense("heads"))

    def _dense(self, name: str) -> _native.Dense:
        return _native.Dense(*(self._tensors[name + part] for part in ("", ".scales", ".biases")))

    def word_rows(self, features: Bytes, own_rows: Ids) -> Floats:
        tensors, rows = self._tensors, _native.project_words(*self._words, features)
        at = np.flatnonzero(own_rows)
        rows[at] += tensors["own"][own_rows[at]] * tensors["own.scales"][own_rows[at]]
        return rows

    def heads(self, rows: Floats, words: Ids, around: Bytes, offsets: Offsets) -> Floats:
        return self._network.run(rows, words, self._tensors["surroundings"], around, offsets)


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
            self.heads(
                self.word_rows(features, none), none, none.astype(np.uint8), np.array([0, 1])
            )

    def word_rows(self, features: Bytes, own_rows: Ids) -> Ids:
        """The graph projects the words itself."""
        return np.column_stack([features, own_rows])

    def heads(self, rows: Ids, words: Ids, around: Bytes, offsets: Offsets) -> Floats:
        used, places = np.unique(words, return_inverse=True)
        inputs = {
            "features": rows[used, :-1].astype(np.uint8),
            "own_rows": rows[used, -1].astype(np.int64),
            "words": places.astype(np.int64),
            "punctuation": around.astype(np.int64),
            "passages": rows_of(offsets).astype(np.int32),
        }
        try:
            return np.asarray(self._session.run(None, inputs)[0])
        except Exception as error:
            raise failure(error, self._name, self._device) from error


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
