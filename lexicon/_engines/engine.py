from typing import NamedTuple, Protocol

from lexicon._base.arrays import Floats
from lexicon._model.tokenizer import Batch


class Inference(NamedTuple):
    scores: Floats  # Of each token. Zero is neutral, whichever class was commoner in training.
    logits: Floats  # Of each document.
    opinions: Floats | None = None  # A scoped CAM²'s logit of the document having an opinion.


class Engine(Protocol):
    """Runs a model. Threads may share one."""

    description: str

    def infer(self, batch: Batch, threads: int = 1) -> Inference: ...
