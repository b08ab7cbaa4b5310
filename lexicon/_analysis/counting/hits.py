"""Where a chunk's documents state a finding, or speak of a theme. Both are subjects, and are
counted alike."""

from typing import Any, NamedTuple, Self

import numpy as np

from lexicon._base.arrays import Integers, Numbers, firsts_of, running_totals
from lexicon._grouping.said import Said
from lexicon._statements.opinions import Kind

# What a theme's count is called, by `Kind`. The first holds all documents that speak of it.
THEME_SIDES = ("any", "negative", "request", "positive")
_BEST_LENGTH, _CLEAR, _OF_LIKENESS = 11, 4.0, 8
_LAST = (1 << 32) - 1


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
        order = np.argsort(pairs := hits.rows << 32 | hits.subjects, kind="stable")
        if not len(order):
            return hits
        # The earlier of two that are as good has the greater rank.
        ranks = np.rint(1000 * hits.merits[order]).astype(np.int64) << 32 | _LAST - order
        return hits.where(_LAST - (np.maximum.reduceat(ranks, firsts_of(pairs[order])) & _LAST))

    def of(self, subjects: Integers, likeness: Any) -> Self:
        """From `statement_hits`, for these subjects. The more typical is the better quotation."""
        return self._replace(subjects=subjects, merits=self.merits + _OF_LIKENESS * likeness)


def statement_hits(said: Said) -> Hits:
    """One for each statement, as yet without a subject. The best quotation is sure, and has a
    readable sentence that says nothing of the other side."""
    own = said.statements
    first, last = said.sentences(own.starts)
    firsts = firsts_of(first)
    sizes = np.diff(firsts, append=len(first))
    stated, sides = (
        np.diff(running_totals(x)[np.append(firsts, len(first))]).repeat(sizes)
        for x in (own.sides**2, own.sides)
    )
    merits = 1.5 * own.certainties + 0.2 * np.abs(own.scores).clip(0, _CLEAR)
    merits = merits - np.abs(np.log((last - first) / _BEST_LENGTH)) - 0.4 * stated
    merits += (said.chunk.logits[said.rows] * own.scores > 0) - 5 * (stated != np.abs(sides))
    spans = (each.astype(np.int64) for each in (*own.spans, *own[4:6]))
    return Hits(said.rows, said.rows * 0 - 1, merits, *spans)
