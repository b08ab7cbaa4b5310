"""A model on its engine: chunks of text in, scored tokens out."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from lexicon import _limits
from lexicon._choices import Device, EngineName, PathLike
from lexicon._corpus.chunk import Chunk
from lexicon._engines.choice import start_engine
from lexicon._engines.engine import Inference
from lexicon._errors import LexiconError
from lexicon._model.model import DEFAULT_MODEL, Model
from lexicon._tokenizer import Batch

_TOKENS_WORTH_ALL_THREADS = 1 << 20


@dataclass(frozen=True)
class ModelChoice:
    model: PathLike | None = None
    engine: EngineName = "auto"
    device: Device = "auto"


class Scanner:
    def __init__(self, choice: ModelChoice, threads: int = 1) -> None:
        self.choice, self._threads = choice, threads
        self.model = Model.load(choice.model)
        self.tokenizer = self.model.card.tokenizer
        self.engine = start_engine(self.model, choice.engine, choice.device)

    @property
    def path(self) -> Path:
        return Path(self.choice.model or DEFAULT_MODEL)

    def scan(self, chunk: Chunk) -> tuple[Batch, Inference]:
        batch = self.tokenizer.encode(chunk.texts, self.model.vocabulary, chunk.place)
        if self.model.card.architecture == "dcnn":
            for row in np.flatnonzero(batch.lengths > _limits.DCNN_DOCUMENT_WORDS):
                raise LexiconError(
                    f"{chunk.place(int(row))} has over {_limits.DCNN_DOCUMENT_WORDS:,} words, the "
                    "limit for a DCNN; split it, or use a CAM² model"
                )
        threads = self._threads if len(batch.terms) > _TOKENS_WORTH_ALL_THREADS else 1
        return batch, self.engine.infer(batch.terms, batch.offsets, threads)

    def __reduce__(self) -> tuple[Any, ...]:
        """Workers open the file themselves."""
        choice = replace(self.choice, model=self.choice.model and self.path.absolute())
        return _Remote, (choice, self.model.sha256)


@lru_cache(1)
def _opened(choice: ModelChoice, sha256: str) -> Scanner:
    scanner = Scanner(choice)
    if scanner.model.sha256 != sha256:
        raise LexiconError(f"{scanner.model.name} differs on a worker; give all the same model")
    return scanner


@dataclass(frozen=True)
class _Remote:
    """Opens the model at its first use: the scheduler unpickles it too, and may not have it."""

    choice: ModelChoice
    sha256: str

    def scan(self, chunk: Chunk) -> tuple[Batch, Inference]:
        return _opened(self.choice, self.sha256).scan(chunk)
