"""What a document hands to each of its terms, and what a tally holds for each term."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import Floats, Integers, Numbers, sigmoid
from lexicon._corpus.values.labels import LEFT_OUT, NEUTRAL, POSITIVE

_PROBABILITY_SCALE = 1 << 12
# Out of its domain a model is too unsure, and its votes tell more when they are sharpened.
_SHARPNESS = 5


class Column(IntEnum):
    """In the order of the C++ TermSums. The last four are each document's evidence."""

    DOCUMENTS, OCCURRENCES, SCORES, SQUARES, LABELLED, POSITIVE, VOTERS, VOTES = range(8)


def positive_halves(classes: NDArray[np.int8]) -> Integers:
    """A neutral label counts half for each side."""
    return np.asarray(2 * (classes == POSITIVE) + (classes == NEUTRAL), np.int64)


def document_evidence(
    logits: Floats, opinions: Floats, classes: NDArray[np.int8]
) -> NDArray[np.int32]:
    """Its label, or else the model's vote, which counts as far as the text has an opinion."""
    voters = np.rint(opinions * _PROBABILITY_SCALE) * (classes == LEFT_OUT)
    votes = np.rint(sigmoid(_SHARPNESS * logits) * voters)
    columns = classes != LEFT_OUT, positive_halves(classes), voters, votes
    return np.column_stack(columns).astype(np.int32)


class Votes(NamedTuple):
    documents: Numbers
    positive: Numbers


@dataclass(frozen=True)
class TermSums:
    """A row for each term, with a number for each `Column`."""

    matrix: Integers

    @classmethod
    def of(cls, flat: Integers) -> Self:
        return cls(flat.reshape(-1, len(Column)))

    def __len__(self) -> int:
        return len(self.matrix)

    def __getitem__(self, rows: Any) -> Self:
        return type(self)(self.matrix[rows])

    @property
    def documents(self) -> Integers:
        return self.matrix[:, Column.DOCUMENTS]

    @property
    def occurrences(self) -> Integers:
        return self.matrix[:, Column.OCCURRENCES]

    @property
    def scores(self) -> Numbers:
        """The term's mean score in a document, summed over the documents."""
        return self.matrix[:, Column.SCORES] / float(_native.SCORE_SCALE)

    @property
    def squares(self) -> Numbers:
        return self.matrix[:, Column.SQUARES] / float(_native.SCORE_SCALE**2)

    @property
    def labelled(self) -> Votes:
        return Votes(self.matrix[:, Column.LABELLED] / 1.0, self.matrix[:, Column.POSITIVE] / 2)

    @property
    def predicted(self) -> Votes:
        return Votes(*self.matrix[:, [Column.VOTERS, Column.VOTES]].T / _PROBABILITY_SCALE)
