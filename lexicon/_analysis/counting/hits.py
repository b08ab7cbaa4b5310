"""Where a chunk's documents state a finding, or speak of a theme. Both are subjects, and are
counted alike."""

from typing import Any, NamedTuple, Self

import numpy as np

from lexicon._base.arrays import Integers, Numbers, firsts_of
from lexicon._grouping.said import Said
from lexicon._statements.opinions import Kind

# What a theme's count is called, by `Kind`. The first holds all documents that speak of it.
THEME_SIDES = ("any", "negative", "request", "positive")
_BEST_LENGTH, _CLEAR, _OF_LIKENESS = 11, 4.0, 8


class Subjects(NamedTuple):
    """Their numbers: first the findings, and then each theme's sides."""

    findings: int
    themes: int

    @property
    def size(self) -> int:
        return self.findings + len(Kind) * self.themes

    def of_theme(self, theme: Any, kind: Any) -> Any:
        return self.findings + len(Kind) * theme + kind


class Hits(NamedTuple):
    """Spans count the chunk's tokens."""

    rows: Integers
    subjects: Integers
    merits: Numbers  # As a quotation.
    starts: Integers
    ends: Integers
    target_starts: Integers
    target_ends: Integers

    def where(self, rows: Any) -> Self:
        return type(self)._make(column[rows] for column in self)

    @classmethod
    def best_of(cls, *parts: Self) -> Self:
        """One for each subject of each document, in the documents' order."""
        hits = cls._make(map(np.concatenate, zip(*parts, strict=True)))
        hits = hits.where(np.lexsort([-hits.merits, hits.subjects, hits.rows]))
        return hits.where(firsts_of(hits.rows << 32 | hits.subjects))


def statement_hits(said: Said, subjects: Integers, likeness: Any) -> Hits:
    """One for each statement. The best quotation is sure and typical, and has a readable sentence
    that says nothing of the other side."""
    own = said.statements
    first, last = said.sentences(own.starts)
    at = np.searchsorted(own.starts, [first, last])
    stated, sides = (
        np.diff(np.insert(x.cumsum(), 0, 0)[at], axis=0)[0] for x in (own.sides**2, own.sides)
    )
    merits = (
        _OF_LIKENESS * likeness + 1.5 * own.certainties + 0.2 * np.abs(own.scores).clip(0, _CLEAR)
    )
    merits = merits - np.abs(np.log((last - first) / _BEST_LENGTH)) - 0.4 * stated
    merits = (
        merits - 5 * (stated != np.abs(sides)) + (said.chunk.logits[said.rows] * own.scores > 0)
    )
    return Hits(said.rows, subjects, merits, *(x.astype(np.int64) for x in (*own.spans, *own[4:6])))
