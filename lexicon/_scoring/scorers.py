"""The two ways to score a chunk of documents: by a model, and by a dictionary."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon._arrays import Integers, Numbers, sigmoid
from lexicon._corpus.chunk import Chunk
from lexicon._dictionary.matching import TermIndex
from lexicon._engines.loaded import LoadedModel
from lexicon._model.tokenizer import Batch
from lexicon._running.survey import ChunkSurvey


class Scored(NamedTuple):
    survey: ChunkSurvey
    lengths: Integers
    scores: Numbers
    is_scored: NDArray[np.bool_]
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

    @property
    def engine(self) -> str:
        return self.model.engine.description

    def known(self, chunk: Chunk) -> tuple[Batch, NDArray[np.bool_]]:
        batch = self.model.encode(chunk)
        return batch, self.model.file.vectors.knows(batch)

    def __call__(self, chunk: Chunk) -> Scored:
        batch, inference = self.model.read(chunk, self.threads)
        survey = ChunkSurvey.of(chunk, batch, self.model.file.vectors.knows(batch))
        logits, lengths = inference.logits.astype(np.float64), batch.lengths
        return Scored(survey, lengths, logits, lengths > 0, sigmoid(logits))


@dataclass(frozen=True)
class DictionaryScorer:
    index: TermIndex
    inputs: list[Path]
    lists_terms: bool = False
    engine = None

    def known(self, chunk: Chunk) -> tuple[Batch, NDArray[np.bool_]]:
        batch = self.index.tokenizer.encode(chunk.texts, self.index.vocabulary, chunk.place)
        return batch, batch.ids < batch.vocabulary_size

    def __call__(self, chunk: Chunk) -> Scored:
        index, (batch, is_known) = self.index, self.known(chunk)
        tokens, lengths = (batch.ids, batch.starts_clause, batch.offsets), batch.lengths
        sums, matches = index.matcher.totals(*tokens, index.scores)
        terms = None
        if self.lists_terms:
            found = index.matcher.find(*tokens)
            names = [index.terms[term] for term in found[found >= 0].tolist()]
            terms = [tuple(names[a:b]) for a, b in pairwise([0, *matches.cumsum().tolist()])]
        # Rounded, so that terms which cancel leave exactly zero.
        scores = np.round(sums, 10) / lengths.clip(1) + 0.0
        return Scored(
            ChunkSurvey.of(chunk, batch, is_known),
            lengths,
            scores,
            matches > 0,
            None,
            matches,
            terms,
        )


Scorer = ModelScorer | DictionaryScorer
