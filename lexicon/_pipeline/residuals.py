"""The passes that fit terms to labels. A document's total is over the root of its length."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexicon._pipeline.passes import Part, TermList
from lexicon._pipeline.sums import Integers, Numbers, sigmoid
from lexicon._tokenizer import Terms

UNIT = 1 << 14  # Sums are whole numbers of these, so that their order does not matter.


class _Matched(NamedTuple):
    """A chunk's labelled documents, and the terms found in them."""

    terms: Terms
    rows: Integers  # Each match's document.
    shares: Numbers  # What one match counts in each document.
    positive: Integers

    def totals(self, weights: Numbers) -> Numbers:
        return np.bincount(self.rows, weights[self.terms], len(self.shares)) * self.shares


def _matched(part: Part, terms: TermList) -> Iterator[_Matched]:
    matcher = terms.matcher()
    for chunk, words in part.renumbered(terms.words):
        is_labelled, positive, _ = part.evidence(chunk).T
        lengths, kept = np.diff(chunk.offsets), is_labelled > 0
        found = matcher.find(words, chunk.starts_clause, chunk.offsets)[np.repeat(kept, lengths)]
        rows = np.repeat(np.arange(kept.sum()), lengths[kept])
        shares = lengths[kept].clip(1) ** -0.5
        yield _Matched(found[found >= 0], rows[found >= 0], shares, positive[kept].astype(np.int64))


def _whole(values: Numbers) -> Numbers:
    return np.asarray(np.rint(values * UNIT))


def tally_moments(part: Part, terms: TermList, weights: Numbers) -> Integers:
    """For each class: its documents, and the sums of their totals and of those squared."""
    sums = np.zeros((3, 2), np.int64)
    for matched in _matched(part, terms):
        totals = matched.totals(weights)
        for power, row in enumerate(sums):
            row += np.bincount(matched.positive, _whole(totals**power), 2).astype(np.int64)
    return sums.T


def tally_residuals(part: Part, terms: TermList, weights: Numbers, intercept: float) -> Integers:
    """The likelihood's slope and a bound on its curvature, by each weight and the intercept."""
    sums = np.zeros((2, len(weights) + 1), np.int64)
    for matched in _matched(part, terms):
        chance = sigmoid(matched.totals(weights) + intercept)
        reach = matched.totals(np.ones(len(weights))) + 1
        by_document = matched.positive - chance, chance * (1 - chance) * reach
        for row, values in zip(sums, by_document, strict=True):
            by_match = _whole(values * matched.shares)[matched.rows]
            row[:-1] += np.bincount(matched.terms, by_match, len(weights)).astype(np.int64)
            row[-1] += int(_whole(values).sum())
    return sums
