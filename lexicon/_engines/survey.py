"""What reading a corpus met, and what the user should hear of it."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexicon._base.progress import Progress
from lexicon._corpus.documents import Documents
from lexicon._corpus.input.chunk import Chunk
from lexicon._corpus.reading import RowCount
from lexicon._engines.languages import Languages, Sample, joined_samples, sample_of
from lexicon._engines.loaded import LoadedModel, Verdicts
from lexicon._engines.packaged import PackagedModels
from lexicon._model.segmenters import advice
from lexicon._model.tokenizer import Batch

LOW_COVERAGE = 0.6


class ChunkSurvey(NamedTuple):
    rows: int
    tokens: int
    known_tokens: int
    skipped: list[tuple[int, str]]
    advice: str | None
    worded: int  # Documents with words,
    foreign: int = 0  # those of them that were not English,
    unread: int = 0  # and those in a script that no model knows.
    foreign_sample: Sample | None = None

    @classmethod
    def of(cls, chunk: Chunk, batch: Batch, is_known: NDArray[np.bool_]) -> Self:
        tokens, known = len(batch.ids), int(np.count_nonzero(is_known))
        hint = None if batch.is_segmented else advice(chunk.texts)
        worded = int(np.count_nonzero(batch.lengths))
        return cls(len(chunk.texts), tokens, known, chunk.skipped, hint, worded)

    @classmethod
    def judged(cls, chunk: Chunk, batch: Batch, verdicts: Verdicts) -> Self:
        met, foreign = cls.of(chunk, batch, verdicts.is_known), np.flatnonzero(verdicts.is_foreign)
        sample = sample_of(chunk.texts, foreign) if len(foreign) else None
        unread = met.worded - int(np.count_nonzero(verdicts.is_read))
        return met._replace(foreign=len(foreign), unread=unread, foreign_sample=sample)


class Survey:
    def __init__(self, documents: Documents, progress: Progress) -> None:
        self._documents, self._progress = documents, progress
        self._advice: str | None = None
        self.worded = self.foreign = self._unread = 0
        self._sample: Sample = []
        self.rows = RowCount(progress)
        self.tokens = self.known_tokens = 0
        self.models: list[LoadedModel] = []  # Those that read it, the main one first.
        self.languages = Languages(0, 0, [], None)

    @property
    def coverage(self) -> float:
        return self.known_tokens / max(self.tokens, 1)

    def add(self, met: ChunkSurvey) -> None:
        self.rows.add(met.rows, met.skipped)
        self.tokens += met.tokens
        self.known_tokens += met.known_tokens
        self._advice = self._advice or met.advice
        self.worded += met.worded
        self.foreign += met.foreign
        self._unread += met.unread
        if met.foreign_sample:
            self._sample = joined_samples(self._sample, met.foreign_sample)

    def finish(self, model: LoadedModel | None) -> None:
        self.rows.finish(self._documents)
        read = f"Read {self.rows.read:,} documents with {self.tokens:,} words"
        knower = "model" if model else "dictionary"
        is_asked = model and (self._progress.verbose or model.choice != ("auto", "auto"))
        ran = f" Engine: {model.engine.description}." if model and is_asked else ""
        self._progress.note(f"{read}; the {knower} knows {self.coverage:.1%} of them.{ran}")
        if model:
            self._tell_languages(model)
        if self._unread:
            self._progress.warn(
                f"{self._unread:,} documents are in a script that no packaged model reads, and get "
                "no label; train a model for them, or adapt one with `seed_words`"
            )
        elif model and self.tokens and self.coverage < LOW_COVERAGE:
            self._progress.warn(
                f"the model knows only {self.coverage:.0%} of the words; if they are in another "
                "language, use the packaged models, which choose by language"
            )
        if self._advice:
            self._progress.warn(self._advice)

    def _tell_languages(self, model: LoadedModel) -> None:
        self.models = model.parts(self.foreign / max(self.worded, 1))
        english = self.worded - self.foreign if isinstance(model, PackagedModels) else 0
        self.languages = Languages(english, self.foreign, self._sample, model.language)
        # Naming the languages takes longer than scoring a few texts does.
        if self._progress.quiet or not self.languages.shares:
            return
        names = " and ".join(part.file.file_name for part in self.models)
        self._progress.note(
            f"Language: {self.languages.summary()}." + f" Read by {names}." * self._progress.verbose
        )
        if not self._unread and (codes := self.languages.unsupported()):
            self._progress.warn(
                f"no packaged model has learned the language {codes[0]!r}; check the results, and "
                "give labels if you can"
            )
