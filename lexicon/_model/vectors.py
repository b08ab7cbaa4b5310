"""From a token to its vector."""

import numpy as np
from numpy.typing import NDArray

from lexicon._arrays import Floats, Ids
from lexicon._model.tokenizer import Batch
from lexicon._model.weights import Tensors, embedding_of


class Vectors:
    def __init__(self, tensors: Tensors) -> None:
        self._tensors = tensors

    def knows(self, batch: Batch) -> NDArray[np.bool_]:
        """Which tokens' words the model has learned. The others have ids too, but no meaning."""
        return batch.ids < batch.vocabulary_size

    def rows(self, batch: Batch) -> Ids:
        """Each token's row of the embedding. Row zero holds zeros."""
        rows: Ids = batch.ids * self.knows(batch)
        return rows

    def of(self, batch: Batch) -> Floats:
        return embedding_of(self._tensors, self.rows(batch))
