"""Coding by a frame's own words. Each category starts as the vector of its description, and is
drawn towards the corpus's clauses that are surest to be of it (self-training)."""

from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple, Self

import numpy as np

from lexicon._base.arrays import Floats, Numbers, offsets_of, rows_of
from lexicon._engines.loaded import LoadedModel
from lexicon._grouping.categories.frame import Frame
from lexicon._grouping.space import summed
from lexicon._model.statement_vectors import SIZE
from lexicon._native import cosines
from lexicon._statements.clauses import Clauses
from lexicon._statements.vectors import LENGTH, Directions, directions_of


@dataclass(frozen=True)
class DescribedSettings:
    whitening: float = 0.25  # A principal axis is divided by this power of its variance,
    axes: int = 64  # down to that of this one.
    prior_clauses: int = 300  # A corpus with so few is centred and whitened half way.
    context: float = 1.2  # The weight of a clause's document.
    parts: float = 0.5  # The weight of a description's phrases, beside the whole.
    phrase: float = 0.35  # The weight of the nearest phrase, beside the category's vector.
    rounds: int = 3
    sure: float = 0.3  # The least cosine of a clause that draws its category,
    surest: float = 0.7  # and the share of those that do.
    kept: float = 0.4  # The weight that the description keeps,
    prior_members: int = 3  # and so many clauses count for half of the rest.
    least: float = 0.31  # A clause has a category from this cosine on,
    near: float = 0.08  # if that is this near to its best.
    least_of_best: float = 0.23  # A document's best category needs only this.
    slope: float = 14  # Of the log-odds, in the cosine.


DESCRIBED = DescribedSettings()
_PHRASES_COMPARED = 10


class _Whitening(NamedTuple):
    """In whole numbers, so that a document's result does not depend on those beside it."""

    centre: Floats
    matrix: Floats

    @classmethod
    def of(cls, vectors: Directions) -> Self:
        count, prior = len(vectors), DESCRIBED.prior_clauses
        centre = np.rint(vectors.sum(axis=0, dtype=np.int64) / (count + prior))
        scatter = (vectors - centre).T @ (vectors - centre) + np.eye(
            SIZE
        ) * prior * LENGTH**2 / SIZE
        variances, axes = np.linalg.eigh(scatter)
        scales = (variances / variances[-DESCRIBED.axes]).clip(1) ** -DESCRIBED.whitening
        matrix = np.rint(256 * (axes * scales) @ axes.T)
        return cls(centre.astype(np.float32), matrix.astype(np.float32))

    def __call__(self, vectors: Directions) -> Directions:
        found = directions_of((vectors - self.centre) @ self.matrix)
        found[~vectors.any(axis=1)] = 0
        return found

    def in_context(self, text: Clauses) -> Directions:
        context = np.float32(DESCRIBED.context) * self(text.document_vectors)
        return directions_of(self(text.vectors) + context[text.rows])


def frame_text(frame: Frame, model: LoadedModel) -> tuple[Clauses, Clauses]:
    """Each category whole, and all their parts. A few words cannot tell their language, so the
    frame as a whole does."""
    wholes = [". ".join(category.parts) for category in frame.categories]
    is_foreign = bool(Clauses.of([". ".join(wholes)], model).is_foreign[0])
    parts = [part for category in frame.categories for part in category.parts]
    return Clauses.of(wholes, model, is_foreign), Clauses.of(parts, model, is_foreign)


def _drawn(starts: Directions, clauses: Directions) -> Directions:
    vectors = starts
    for _ in range(DESCRIBED.rounds if len(clauses) else 0):
        near = cosines(clauses, vectors)
        order = np.lexsort([-near.max(axis=1), near.argmax(axis=1)])
        order = order[near.max(axis=1)[order] > DESCRIBED.sure]
        owners = near.argmax(axis=1)[order]
        counts = np.bincount(owners, minlength=len(starts))
        is_sure = (
            np.arange(len(order)) - offsets_of(counts)[owners] <= DESCRIBED.surest * counts[owners]
        )
        means = directions_of(summed(clauses[order[is_sure]], owners[is_sure], len(starts)))
        pulls = (1 - DESCRIBED.kept) * counts / (counts + DESCRIBED.prior_members)
        vectors = directions_of(starts + pulls[:, None] * (means - starts.astype(float)))
    return vectors


class DescribedCoder(NamedTuple):
    whitening: _Whitening
    vectors: Directions  # Of the categories.
    phrases: Directions  # [place, category]: some of the frame's phrases for each.

    @classmethod
    def of(cls, frame: Frame, sample: Clauses, draws: bool) -> Self:
        whitening, (wholes, parts) = _Whitening.of(sample.vectors), frame_text(frame, sample.model)
        offsets = offsets_of([len(category.parts) for category in frame.categories])
        phrases, sizes = whitening(parts.document_vectors), np.diff(offsets)
        means = directions_of(summed(phrases, rows_of(offsets), len(sizes)))
        starts = directions_of(whitening(wholes.document_vectors) + DESCRIBED.parts * means)
        places = offsets[:-1] + np.arange(min(sizes.max(), _PHRASES_COMPARED))[:, None] % sizes
        vectors = _drawn(starts, whitening.in_context(sample)) if draws else starts
        return cls(whitening, vectors, phrases[places])

    def affinities(self, text: Clauses) -> Floats:
        clauses = self.whitening.in_context(text)
        nearest = reduce(np.maximum, (cosines(own, clauses) for own in self.phrases))
        return (
            (1 - DESCRIBED.phrase) * cosines(self.vectors, clauses) + DESCRIBED.phrase * nearest
        ).T

    def evidence(self, text: Clauses) -> Floats:
        near = self.affinities(text)
        lead = near - (near.max(axis=1, keepdims=True) - 0.1).clip(DESCRIBED.least_of_best)
        return text.greatest(3 * lead.clip(0) + (near - DESCRIBED.sure).clip(0), 0)

    def logits(self, text: Clauses) -> Numbers:
        near = self.affinities(text)
        cuts = (near.max(axis=1, keepdims=True) - DESCRIBED.near).clip(DESCRIBED.least)
        margins, best = text.greatest(near - cuts, -1), text.greatest(near, -1)
        # The lead of a clause's best category is never more than `near`, however sure it is.
        margins = np.where(margins > 0, np.maximum(margins, best - DESCRIBED.least), margins)
        if len(self.vectors) > 1:
            is_best = best == best.max(axis=1, keepdims=True)
            margins = np.where(is_best, best - DESCRIBED.least_of_best, margins)
        return np.asarray(DESCRIBED.slope * margins, np.float64)
