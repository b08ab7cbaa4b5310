"""A model file on its engine: chunks of text in, scored tokens out."""

import threading
from pathlib import Path
from typing import Any

import numpy as np

from lexicon import _limits
from lexicon._choices import Device, EngineName
from lexicon._corpus.chunk import Chunk
from lexicon._engines.choice import check_engine, start_engine
from lexicon._engines.engine import Engine, Inference
from lexicon._errors import LexiconError
from lexicon._model.file import ModelFile
from lexicon._model.tokenizer import Batch

_TOKENS_WORTH_ALL_THREADS = 1 << 20


class LoadedModel:
    """Threads may share one. It pickles whole, so that a cluster's workers need no file."""

    def __init__(
        self, file: ModelFile, engine: EngineName = "auto", device: Device = "auto"
    ) -> None:
        check_engine(engine, device)
        self.file, self.choice = file, (engine, device)
        self.tokenizer = file.card.tokenizer
        self._engine: Engine | None = None
        self._starting = threading.Lock()

    @property
    def paths(self) -> list[Path]:
        return [self.file.path] if self.file.path else []

    @property
    def engine(self) -> Engine:
        """Started at its first use: a scheduler unpickles the model too, and runs nothing."""
        with self._starting:
            self._engine = self._engine or start_engine(self.file, *self.choice)
            return self._engine

    def encode(self, chunk: Chunk) -> Batch:
        return self.tokenizer.encode(chunk.texts, self.file.vocabulary, chunk.place)

    def read(self, chunk: Chunk, threads: int = 1) -> tuple[Batch, Inference]:
        batch = self.encode(chunk)
        if self.file.card.architecture == "dcnn":
            for row in np.flatnonzero(batch.lengths > _limits.DCNN_DOCUMENT_WORDS):
                raise LexiconError(
                    f"{chunk.place(int(row))} has over {_limits.DCNN_DOCUMENT_WORDS:,} words, the "
                    "limit for a DCNN; split it, or use a CAM² model"
                )
        is_large = len(batch.ids) > _TOKENS_WORTH_ALL_THREADS
        return batch, self.engine.infer(batch, threads if is_large else 1)

    def __reduce__(self) -> tuple[Any, ...]:
        return unpickled, (self.file.content, self.file.name, self.file.path, *self.choice)


def unpickled(
    content: bytes, name: str, path: Path | None, engine: EngineName, device: Device
) -> LoadedModel:
    return LoadedModel(ModelFile.parse(content, name, path), engine, device)
