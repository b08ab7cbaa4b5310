"""What both engines do with the scoped CAM²'s sums."""

import numpy as np

from lexicon._base.arrays import Floats, Integers, Numbers
from lexicon._engines.engine import Inference
from lexicon._model.file import ModelFile
from lexicon._model.scoped import GAIN, divisors


class ScopedOutput:
    def __init__(self, model: ModelFile) -> None:
        self._scale = GAIN * model.tensors["output_scale"].item()
        self._bias = model.tensors["output_bias"].item()
        self._opinion_bias = model.tensors["opinion_bias"].item()

    def __call__(
        self, scores: Floats, polarities: Numbers, opinions: Numbers, lengths: Integers
    ) -> Inference:
        sizes = divisors(lengths)
        logits = self._scale * polarities / sizes + self._bias
        opinions = GAIN * opinions / sizes + self._opinion_bias
        scores *= np.float32(self._scale)
        return Inference(scores, logits.astype(np.float32), opinions.astype(np.float32))
