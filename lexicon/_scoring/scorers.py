"""The two ways to score a chunk of documents: by a model, and by a dictionary."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon._base.arrays import Integers, Numbers, sigmoid
from lexicon._corpus.input.chunk import Chunk
from lexicon._dictionary.matching import TermIndex
from lexicon._engines.loaded import LoadedModel
from lexicon._engines.survey import ChunkSurvey
from lexicon._model.tokenizer import Batch


class Scored(NamedTuple):
    survey: ChunkSurvey
    lengths: Integers
    scores: Numbers
    is_scored: NDArray[np.bool_]
    sides: NDArray[np.int8]  # 1, -1, or 0 for neutral.
    probabilities: Numbers | None = None
    matches: Integers | None = None
    terms: list[tuple[str, ...]] | None = None


@dataclass(frozen=True)
class ModelScorer:
    model: LoadedModel
    threads: int = 1

    @property
    def inputs(self) -> list[Path]:
        return self.model.paths

    def known(self, chunk: Chunk) -> tuple[Batch, NDArray[np.bool_]]:
        batch, verdicts = self.model.read(chunk)
        return batch, verdicts.is_known

    def __call__(self, chunk: Chunk) -> Scored:
        batch, verdicts = self.model.score(chunk, self.threads)
        survey, logits = ChunkSurvey.judged(chunk, batch, verdicts), verdicts.logits.astype(float)
        return Scored(
            survey, batch.lengths, logits, verdicts.is_read, verdicts.sides, sigmoid(logits)
        )


@dataclass(frozen=True)
class DictionaryScorer:
    index: TermIndex
    inputs: list[Path]
    lists_terms: bool = False
    model = None

    def known(self, chunk: Chunk) -> tuple[Batch, NDArray[np.bool_]]:
        batch = self.index.encode(chunk)
        return batch, batch.ids < batch.vocabulary_size

    def _polar_terms(self, batch: Batch) -> list[tuple[str, ...]]:
        found = self.index.matches(batch)
        shown = self.index.is_polar[found.terms] & (found.scores != 0)
        terms, negators = found.terms[shown].tolist(), found.negators[shown].tolist()
        names = list(map(self.index.name_of, terms, negators))
        ends = np.searchsorted(found.positions[shown], batch.offsets).tolist()
        return [tuple(names[start:end]) for start, end in pairwise(ends)]

    def __call__(self, chunk: Chunk) -> Scored:
        batch, is_known = self.known(chunk)
        totals, lengths = self.index.totals(batch), batch.lengths
        return Scored(
            ChunkSurvey.of(chunk, batch, is_known),
            lengths,
            totals.scores / lengths.clip(1) + 0.0,
            totals.matches > 0,
            self.index.neutrality.sides(*totals.signals(lengths)),
            matches=totals.matches,
            terms=self._polar_terms(batch) if self.lists_terms else None,
        )


Scorer = ModelScorer | DictionaryScorer
