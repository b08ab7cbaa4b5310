"""What a document hands to each of its terms, and what a tally holds for each term."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._corpus.labels import LEFT_OUT, POSITIVE

Numbers = NDArray[np.float64]
Integers = NDArray[np.int64]

COLUMNS = 7
_PROBABILITY_SCALE = 1 << 12
# Out of its domain a model is too unsure, and its votes tell more when they are sharpened.
_SHARPNESS = 3


def sigmoid(logits: NDArray[Any]) -> Numbers:
    return np.asarray((1 + np.tanh(logits.astype(np.float64) / 2)) / 2)


def document_evidence(logits: NDArray[np.float32], classes: NDArray[np.int8]) -> NDArray[np.int32]:
    """Whether it has a label, whether that is positive, and else the model's vote."""
    votes = np.rint(sigmoid(_SHARPNESS * logits) * _PROBABILITY_SCALE) * (classes == LEFT_OUT)
    return np.column_stack([classes != LEFT_OUT, classes == POSITIVE, votes]).astype(np.int32)


class Votes(NamedTuple):
    documents: Numbers
    positive: Numbers


@dataclass(frozen=True)
class Sums:
    """A row for each term, in the columns of the C++ TermSums."""

    matrix: Integers

    def __len__(self) -> int:
        return len(self.matrix)

    def __getitem__(self, rows: Any) -> Self:
        return type(self)(self.matrix[rows])

    @property
    def documents(self) -> Integers:
        return self.matrix[:, 0]

    @property
    def occurrences(self) -> Integers:
        return self.matrix[:, 1]

    @property
    def scores(self) -> Numbers:
        """The term's mean score in a document, summed over the documents."""
        return self.matrix[:, 2] / float(_native.SCORE_SCALE)

    @property
    def squares(self) -> Numbers:
        return self.matrix[:, 3] / float(_native.SCORE_SCALE**2)

    @property
    def labelled(self) -> Votes:
        return Votes(self.matrix[:, 4].astype(np.float64), self.matrix[:, 5].astype(np.float64))

    @property
    def predicted(self) -> Votes:
        unlabelled = self.documents - self.matrix[:, 4]
        return Votes(unlabelled.astype(np.float64), self.matrix[:, 6] / _PROBABILITY_SCALE)
