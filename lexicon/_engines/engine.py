from typing import NamedTuple, Protocol

from lexicon._model.weights import Floats
from lexicon._tokenizer import Offsets, Terms


class Inference(NamedTuple):
    scores: Floats  # Of each token. Zero is neutral, whichever class was commoner in training.
    logits: Floats  # Of each document.


class Engine(Protocol):
    """Runs a model. Threads may share one."""

    description: str

    def infer(self, terms: Terms, offsets: Offsets, threads: int = 1) -> Inference: ...
