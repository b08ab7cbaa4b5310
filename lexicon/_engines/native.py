import os

import numpy as np

from lexicon import _native
from lexicon._base import limits
from lexicon._base.errors import LexiconError
from lexicon._engines.cam2 import WindowAverage
from lexicon._engines.dcnn import RelevanceScores
from lexicon._engines.engine import Inference
from lexicon._engines.scoped import ScopedOutput
from lexicon._model.file import ModelFile
from lexicon._model.tokenizer import Batch
from lexicon._model.weights import Cam2Weights, DcnnWeights, embedding_of


def describe_processor() -> str:
    if forced := os.environ.get("LEXICON_ISA"):
        if forced not in _native.supported_isas():
            choices = ", ".join(_native.supported_isas())
            raise LexiconError(f"LEXICON_ISA is {forced!r}; this processor runs only {choices}")
        _native.use_isa(forced)
    return f"native on cpu ({_native.current_isa()})"


def _check_size(model: ModelFile, row_bytes: int) -> None:
    if row_bytes * len(model.vocabulary) > limits.FOLDED_TABLE_BYTES:
        raise LexiconError(f"{model.name} is too large for the native engine; use `engine='onnx'`")


class NativeCam2:
    def __init__(self, model: ModelFile) -> None:
        self.description = describe_processor()
        weights = Cam2Weights.from_tensors(model.tensors)
        _check_size(model, sum(max(len(taps), 32) * taps.shape[2] for taps in weights.taps))
        peaks = [np.array(peaks, np.float32) for peaks in model.fields["tap_peaks"]]
        filters = zip(weights.taps, weights.biases, weights.outputs, peaks, strict=True)
        vectors, scales = model.tensors["embedding"], model.tensors.get("embedding.scales")
        self._folded = _native.FoldedCam2(vectors, list(filters), scales)
        self._vectors = model.vectors
        self._average = WindowAverage(model)

    def infer(self, batch: Batch, threads: int = 1) -> Inference:
        rows, more = self._vectors.rows(batch)
        v = self._folded.convolve(rows, batch.offsets, threads, more)
        return self._average(v, batch.offsets, threads)


class NativeScoped:
    def __init__(self, model: ModelFile) -> None:
        self.description, tensors = describe_processor(), model.tensors
        _check_size(model, len(tensors["cells"]))
        self._network = _native.ScopedCam2(
            tensors["embedding"],
            tensors.get("embedding.scales"),
            model.vectors.subwords,
            tensors["cells"],
            tensors["cell_biases"],
        )
        self._output = ScopedOutput(model)

    def infer(self, batch: Batch, threads: int = 1) -> Inference:
        tokens = batch.ids, batch.punctuation, batch.endings, batch.offsets, batch.new_words
        return self._output(*self._network.score(*tokens, threads), batch.lengths)


class NativeDcnn:
    def __init__(self, model: ModelFile) -> None:
        self.description = describe_processor()
        weights = DcnnWeights.from_tensors(model.tensors)
        layers = list(zip(weights.taps, weights.biases, strict=True))
        self.network = _native.Dcnn(embedding_of(model.tensors), layers, weights.output)
        self._vectors = model.vectors
        self._scores = RelevanceScores(model)
        self._bias = np.float32(weights.output_bias)

    def infer(self, batch: Batch, threads: int = 1) -> Inference:
        rows, more = self._vectors.rows(batch)
        relevance, logits = self.network.infer(rows, batch.offsets, threads, more)
        return self._scores(relevance, logits + self._bias, batch.offsets)
