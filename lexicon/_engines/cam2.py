"""What both engines do with CAM²'s v."""

from lexicon import _native
from lexicon._base.arrays import Floats, Offsets
from lexicon._engines.engine import Inference
from lexicon._model.file import ModelFile
from lexicon._model.weights import Cam2Weights


class WindowAverage:
    def __init__(self, model: ModelFile) -> None:
        weights = Cam2Weights.from_tensors(model.tensors)
        self.heights = weights.heights
        self.gap = max(self.heights) - 1
        self._prior = model.card.calibration.prior
        self._bias = weights.output_bias - self._prior

    def __call__(self, v: Floats, offsets: Offsets, threads: int) -> Inference:
        scores, logits = _native.window_average(v, self.heights, offsets, self._bias, threads)
        return Inference(scores, logits + self._prior)
