"""A model file on its engine: chunks of text in, scored tokens out."""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon._base import limits
from lexicon._base.arrays import Floats, Numbers
from lexicon._base.choices import Device, EngineName
from lexicon._base.errors import LexiconError
from lexicon._corpus.input.chunk import Chunk
from lexicon._engines.choice import check_engine, start_engine
from lexicon._engines.engine import Engine
from lexicon._model.file import DEFAULT_MODEL, MULTILINGUAL_MODEL, ModelFile
from lexicon._model.neutrality import Neutrality
from lexicon._model.tokenizer import Batch, ids_of

_TOKENS_WORTH_ALL_THREADS = 1 << 20


def threads_for(batch: Batch, threads: int) -> int:
    return threads if len(batch.ids) > _TOKENS_WORTH_ALL_THREADS else 1


class Verdicts(NamedTuple):
    # Of each token:
    scores: Floats
    is_known: NDArray[np.bool_]
    # Of each document:
    logits: Floats
    opinions: Numbers  # The chance that it has one.
    sides: NDArray[np.int8]  # 1, -1, or 0 for neutral.
    is_read: NDArray[np.bool_]
    is_foreign: NDArray[np.bool_]  # It was handed to the multilingual model.


class LoadedModel:
    """Threads may share one. It pickles whole, so that a cluster's workers need no file."""

    def __init__(
        self,
        file: ModelFile,
        engine: EngineName = "auto",
        device: Device = "auto",
        language: str | None = None,
    ) -> None:
        check_engine(engine, device)
        self.file, self.choice = file, (engine, device)
        self.language = language  # If the user has named it.
        self.tokenizer = file.card.tokenizer
        self._engine: Engine | None = None
        self._starting = threading.Lock()

    @property
    def paths(self) -> list[Path]:
        return [self.file.path] if self.file.path else []

    @property
    def is_packaged(self) -> bool:
        return self.file.path in (DEFAULT_MODEL, MULTILINGUAL_MODEL)

    @property
    def engine(self) -> Engine:
        """Started at its first use: a scheduler unpickles the model too, and runs nothing."""
        with self._starting:
            self._engine = self._engine or start_engine(self.file, *self.choice)
            return self._engine

    def parts(self, foreign_share: float) -> list["LoadedModel"]:
        """The single models that read a corpus with this share of foreign text, the main first."""
        return [self]

    def encode(self, chunk: Chunk, finds_items: bool = False) -> Batch:
        return self.tokenizer.encode(chunk.texts, self.file.vocabulary, chunk.place, finds_items)

    def read(
        self, chunk: Chunk, threads: int = 1, finds_items: bool = False
    ) -> tuple[Batch, Verdicts]:
        batch = self.encode(chunk, finds_items)
        if self.file.card.architecture == "dcnn":
            for row in np.flatnonzero(batch.lengths > limits.DCNN_DOCUMENT_WORDS):
                raise LexiconError(
                    f"{chunk.place(int(row))} has over {limits.DCNN_DOCUMENT_WORDS:,} words, the "
                    "limit for a DCNN; split it, or use a CAM² model"
                )
        return batch, self.judge(batch, threads_for(batch, threads))

    def score(self, chunk: Chunk, threads: int = 1) -> tuple[Batch, Verdicts]:
        """As `read`, for a caller that has no use for the batch's ids."""
        return self.read(chunk, threads)

    def in_own_senses(self, batch: Batch) -> Batch:
        homographs = self.file.homographs
        return homographs.resolved(batch, self.language) if homographs else batch

    def in_language_of(self, common: Sequence[str]) -> "LoadedModel":
        """For words out of their documents, which cannot tell their language themselves.
        The corpus's commonest do."""
        if self.language or not (self.file.homographs and common):
            return self
        ids, new_words = ids_of(common[:100], self.file.vocabulary)
        batch = Batch.of_terms(ids, np.array([0, len(ids)]), new_words, len(self.file.vocabulary))
        (place,) = self.file.homographs.languages_of(batch, np.zeros(1, np.int64))
        told = LoadedModel(self.file, *self.choice, self.file.homographs.languages[place])
        told._engine = self.engine
        return told

    def judge(self, batch: Batch, threads: int = 1) -> Verdicts:
        scores, logits, signals = self.engine.infer(self.in_own_senses(batch), threads)
        neutrality, vectors = self.file.card.neutrality, self.file.vectors
        is_known = vectors.knows(batch)
        is_read = vectors.can_read(batch, is_known)
        opinions = neutrality.chances(logits, signals) if neutrality else np.ones(len(logits))
        sides = (neutrality or Neutrality()).sides(logits, signals)
        is_foreign = np.zeros(len(logits), bool)
        return Verdicts(scores, is_known, logits, opinions * is_read, sides, is_read, is_foreign)

    def __reduce__(self) -> tuple[Any, ...]:
        file = bytes(self.file.content), self.file.name, self.file.path
        return unpickled, (*file, *self.choice, self.language, type(self))


def unpickled(
    content: bytes,
    name: str,
    path: Path | None,
    engine: EngineName,
    device: Device,
    language: str | None,
    kind: type[LoadedModel],
) -> LoadedModel:
    return kind(ModelFile.parse(content, name, path), engine, device, language)
