"""What reading a corpus met, and what the user should hear of it."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexicon._corpus.chunk import Chunk
from lexicon._corpus.documents import Documents
from lexicon._corpus.reading import RowCount
from lexicon._model.segmenters import advice
from lexicon._model.tokenizer import Batch
from lexicon._progress import Progress

LOW_COVERAGE = 0.6
# Text that wants a segmenter is never this well known, so most chunks are spared the check.
_HIGH_COVERAGE = 0.9


class ChunkSurvey(NamedTuple):
    rows: int
    tokens: int
    known_tokens: int
    skipped: list[tuple[int, str]]
    advice: str | None

    @classmethod
    def of(cls, chunk: Chunk, batch: Batch, is_known: NDArray[np.bool_]) -> Self:
        tokens, known = len(batch.ids), int(np.count_nonzero(is_known))
        may_need_segmenter = not batch.is_segmented and known < _HIGH_COVERAGE * tokens
        hint = advice(chunk.texts) if may_need_segmenter else None
        return cls(len(chunk.texts), tokens, known, chunk.skipped, hint)


class Survey:
    def __init__(self, documents: Documents, progress: Progress) -> None:
        self._documents, self._progress = documents, progress
        self._advice: str | None = None
        self.rows = RowCount(progress)
        self.tokens = self.known_tokens = 0

    @property
    def coverage(self) -> float:
        return self.known_tokens / max(self.tokens, 1)

    def add(self, met: ChunkSurvey) -> None:
        self.rows.add(met.rows, met.skipped)
        self.tokens += met.tokens
        self.known_tokens += met.known_tokens
        self._advice = self._advice or met.advice

    def finish(self, engine: str | None) -> None:
        """`engine` is None where no model ran."""
        self.rows.finish(self._documents)
        read = f"Read {self.rows.read:,} documents with {self.tokens:,} words"
        knower = "model" if engine else "dictionary"
        ran = f" Engine: {engine}." if engine else ""
        self._progress.note(f"{read}; the {knower} knows {self.coverage:.1%} of them.{ran}")
        if engine and self.tokens and self.coverage < LOW_COVERAGE:
            self._progress.warn(
                f"the model knows only {self.coverage:.0%} of the words; if they are in another "
                "language, train a model, or adapt one with `seed_words`"
            )
        if self._advice:
            self._progress.warn(self._advice)
