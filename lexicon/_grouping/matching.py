"""Which finding a statement joins. That depends on the codebook alone, and never on the rest of
the corpus."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np

from lexicon._base.arrays import Floats, Ids, Integers, Truths, firsts_of
from lexicon._engines.loaded import LoadedModel
from lexicon._grouping.codebook import Definition
from lexicon._grouping.said import Said
from lexicon._grouping.space import OPINION_ALONE, SPACE, Space, read_wordings
from lexicon._grouping.wordings import ANY_TARGET, Keys, keys_of
from lexicon._statements.vectors import Directions, cosines, directions_of

UNJOINED = -1
_COSINES_AT_ONCE, _MOST_POOLED = 1 << 22, 2000


class Points(NamedTuple):
    """Some statements, as matching sees them."""

    vectors: Directions
    opinions: Directions  # Without their targets.
    contexts: Directions
    poles: Ids
    sides: Integers
    is_foreign: Truths
    keys: Keys
    doubts: Floats  # That it has its side.

    @classmethod
    def of(cls, said: Said, places: Integers) -> Self:
        meanings = said.meanings(places)
        vectors = meanings.vectors(SPACE.emphasis), meanings.vectors(OPINION_ALONE)
        own = said.statements.sides[places], said.is_foreign[said.rows[places]]
        return cls(
            *vectors,
            said.contexts(places),
            meanings.poles,
            *own,
            keys_of(said, places),
            said.statements.doubts[places],
        )

    def where(self, rows: Any) -> Self:
        return type(self)._make(column[rows] for column in self)


class _Wordings(NamedTuple):
    """In the order of their findings."""

    findings: Integers
    vectors: Directions
    keys: Keys
    poles: Ids

    def where(self, rows: Any) -> Self:
        return type(self)._make(column[rows] for column in self)

    def nearest(self, vectors: Directions) -> tuple[Integers, Floats]:
        """The findings that have any, and [statement, finding]: the cosine of its nearest."""
        firsts, found = firsts_of(self.findings), cosines(self.vectors, vectors)
        best, counts = found[firsts], np.diff(firsts, append=len(found))
        for place in range(1, counts.max(initial=0)):
            rows = np.flatnonzero(counts > place)
            best[rows] = np.maximum(best[rows], found[firsts[rows] + place])
        return self.findings[firsts], best.T


def _pooled(vectors: Directions, poles: Ids, findings: Integers, least: float) -> Directions:
    """Each wording is drawn towards its like in the same finding, which evens out the chance words
    of each. One that is like no other stays as it is, and so takes only statements like itself."""
    found = vectors.copy()
    for first, last in pairwise([*firsts_of(findings).tolist(), len(findings)]):
        for start in range(first, last, _MOST_POOLED) if last - first > 1 else ():
            own = slice(start, min(start + _MOST_POOLED, last))
            are_like = (cosines(vectors[own], vectors[own]) > least) & (
                (poles[own, None] != -poles[own]) | (poles[own] == 0)
            )
            pooled = directions_of(are_like.astype(np.float32) @ vectors[own].astype(np.float32))
            found[own] = directions_of(pooled + SPACE.own_share * vectors[own])
    return found


class _Side(NamedTuple):
    """The findings of one side, as English or as foreign statements meet them."""

    taken: _Wordings
    of_any_target: _Wordings
    excluded: _Wordings
    barred: dict[int, Integers]  # For each end of a scale, the findings of its opposite.


@dataclass(frozen=True)
class Matcher:
    definitions: Sequence[Definition]
    space: Space
    model: LoadedModel
    given: int = 0  # So many findings are the user's. The others take only what those leave.
    _sides: dict[tuple[int, bool, range], _Side] = field(default_factory=dict)

    def _read(self, listed: list[tuple[int, str]], is_foreign: bool) -> _Wordings:
        findings = np.array([n for n, _ in listed], np.int64)
        found = read_wordings([wording for _, wording in listed], self.model, is_foreign)
        pooled = _pooled(
            self.space.placed(found.vectors),
            found.poles,
            findings,
            self.space.joining - SPACE.smoothing,
        )
        return _Wordings(findings, pooled, found.keys, found.poles)

    def _side(self, side: int, is_foreign: bool, numbers: range) -> _Side:
        if (key := (side, is_foreign, numbers)) not in self._sides:
            own = [(n, self.definitions[n]) for n in numbers if self.definitions[n].side == side]
            listed = [(n, wording) for n, each in own for wording in each.wordings]
            taken = self._read(listed, is_foreign)
            barred = {
                -pole: np.setdiff1d(
                    taken.findings[taken.poles == pole], taken.findings[taken.poles == -pole]
                )
                for pole in np.unique(taken.poles[taken.poles != 0]).tolist()
            }
            excluded = self._read([(n, w) for n, each in own for w in each.excluded], is_foreign)
            of_any = taken.where(np.array([w.startswith(ANY_TARGET) for _, w in listed], bool))
            self._sides[key] = _Side(taken, of_any, excluded, barred)
        return self._sides[key]

    def _best(self, points: Points, side: _Side) -> tuple[Integers, Floats]:
        vectors = self.space.placed(points.vectors, points.contexts)
        findings, near = side.taken.nearest(vectors)
        near = np.minimum(
            near, side.taken.nearest(self.space.placed(points.vectors))[1] + SPACE.alone
        )
        others, theirs = side.of_any_target.nearest(self.space.placed(points.opinions))
        at = np.searchsorted(findings, others)
        near[:, at] = np.maximum(near[:, at], SPACE.any_target * theirs)
        others, theirs = side.excluded.nearest(vectors)
        at = np.searchsorted(findings, others)
        near[:, at] *= theirs < near[:, at] + SPACE.exclusion
        near -= SPACE.doubt * points.doubts[:, None]
        for pole, barred in side.barred.items():
            near[np.ix_(points.poles == pole, np.searchsorted(findings, barred))] = 0
        # A wording in a statement's very words settles it; a later one here overrules an earlier.
        for wordings, keys, value in (
            (side.of_any_target, points.keys[:, 2], 0.98),
            (side.taken, points.keys[:, 1], 0.99),
            (side.taken, points.keys[:, 0], 1),
            (side.excluded, points.keys[:, 0], 0),
        ):
            met = wordings.where(np.isin(wordings.keys, keys, kind="sort") & (wordings.keys != 0))
            rows, same = np.nonzero(keys[:, None] == met.keys)
            near[rows, np.searchsorted(findings, met.findings[same])] = value
        best = near.max(axis=1)
        return findings[near.argmax(axis=1)], best

    def nearest(self, points: Points) -> tuple[Integers, Floats]:
        """Each statement's nearest finding, and its cosine with that finding's nearest wording."""
        found, likeness = (
            np.full(len(points.sides), UNJOINED),
            np.zeros(len(points.sides), np.float32),
        )
        for numbers in filter(None, (range(self.given), range(self.given, len(self.definitions)))):
            for side, is_foreign in ((s, f) for s in (-1, 1) for f in (False, True)):
                is_open = (likeness <= self.space.joining) & (points.sides == side)
                rows = np.flatnonzero(is_open & (points.is_foreign == is_foreign))
                if not len(rows) or not len(
                    (own := self._side(side, is_foreign, numbers)).taken.keys
                ):
                    continue
                size = max(_COSINES_AT_ONCE // len(own.taken.keys), 64)
                for part in np.split(rows, range(size, len(rows), size)):
                    best, near = self._best(points.where(part), own)
                    is_nearer = near > likeness[part]
                    found[part[is_nearer]], likeness[part[is_nearer]] = (
                        best[is_nearer],
                        near[is_nearer],
                    )
        return found, likeness

    def match(self, points: Points) -> Integers:
        """The finding that each statement joins."""
        found, likeness = self.nearest(points)
        return np.where(likeness > self.space.joining, found, UNJOINED)
