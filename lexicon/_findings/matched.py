"""A chunk read clause by clause, by the model and the dictionary together."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import Floats, Ids, Integers, Numbers, Truths
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.matching import Matches
from lexicon._findings.codebook import Codebook
from lexicon._spool.annotations import Annotations
from lexicon._spool.spool import Resources, Spool
from lexicon._spool.spooled import SpooledChunk

_MODEL_VOICE = 0.7


def around(is_start: Truths, positions: Integers) -> tuple[Integers, Integers]:
    """The start and the end of the stretch that each position lies in."""
    starts = np.append(np.flatnonzero(is_start), len(is_start))
    after = is_start.cumsum(dtype=np.int32)[positions]
    return starts[after - 1], starts[after]


class Matched(NamedTuple):
    words: Ids  # Each token's number in the dictionary's index, or -1.
    found: Matches
    rows: Integers  # Of the matches.
    starts_sentence: Truths
    starts_clause: Truths
    # The model's, for each clause alone: in a whole sentence, "but" mutes the praise before it.
    scores: Floats
    # Running totals of the model's and the dictionary's scores together:
    by_clause: Numbers
    by_document: Numbers


@dataclass(frozen=True)
class ClauseReader:
    codebook: Codebook
    annotations: Annotations
    vocabulary_numbers: Ids  # Of the model's words, among the index's.

    @classmethod
    def of(cls, dictionary: Dictionary, spool: Spool, resources: Resources) -> Self:
        main = spool.survey.models[0]
        codebook = Codebook.of(dictionary, main, resources.progress)
        numbers = codebook.index.numbers_of(resources.model.file.vocabulary)
        return cls(codebook, Annotations.of(spool, resources.model), numbers)

    def read(self, name: str, chunk: SpooledChunk) -> Matched:
        index, voice = self.codebook.index, _MODEL_VOICE * self.codebook.model_voice
        batch = index.with_numbers(
            chunk.batch(len(self.vocabulary_numbers)), self.vocabulary_numbers
        )
        found, (starts_sentence, starts_clause, scores) = (
            index.matches(batch),
            self.annotations.clauses(name),
        )
        scores = scores if voice else np.zeros_like(scores)

        def totals(of_model: NDArray[Any], weight: float) -> Numbers:
            values = of_model.astype(np.float64) * weight
            values[found.positions] += found.scores * self.codebook.voices[found.terms]
            return np.insert(np.rint(values * 256).cumsum() / 256, 0, 0)

        both = (
            totals(scores, voice),
            totals(chunk.scores, voice / _native.SCORE_SCALE),
        )
        return Matched(
            batch.ids, found, found.documents(batch), starts_sentence, starts_clause, scores, *both
        )
