"""What both engines do with the DCNN's relevance."""

import numpy as np

from lexicon._base.arrays import Floats, Offsets
from lexicon._engines.engine import Inference
from lexicon._model.file import ModelFile


class RelevanceScores:
    """Token scores on CAM²'s scale: their mean over a document is its logit."""

    def __init__(self, model: ModelFile) -> None:
        self._prior = model.card.calibration.prior

    def __call__(self, relevance: Floats, logits: Floats, offsets: Offsets) -> Inference:
        lengths = np.diff(offsets)
        documents = np.repeat(np.arange(len(lengths)), lengths)
        unexplained = logits - self._prior - np.bincount(documents, relevance, len(lengths))
        scores = lengths[documents] * relevance + unexplained[documents]
        return Inference(scores.astype(np.float32), logits)
