"""Which finding a statement joins. That depends on the codebook alone, and never on the rest of
the corpus."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import NamedTuple, Self

import numpy as np

from lexicon._base.arrays import Floats, Ids, Integers, Truths
from lexicon._engines.loaded import LoadedModel
from lexicon._grouping.codebook import Definition
from lexicon._grouping.said import Said
from lexicon._grouping.space import OPINION_ALONE, SPACE, Readings, Space, are_moods, read_wordings
from lexicon._grouping.wordings import ANY_TARGET, Keys, keys_of
from lexicon._native import nearest_groups
from lexicon._statements.vectors import Directions

UNJOINED = -1
_SIEVE = 1 << 17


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
    is_prompted: Truths  # Its side is that of the question that it answers.

    @classmethod
    def of(cls, said: Said, with_opinions: bool = True) -> Self:
        meanings, own, words = said.meanings, said.statements, said.words.refined
        vectors = meanings.summed(words, SPACE.emphasis)
        opinions = meanings.summed(words, OPINION_ALONE) if with_opinions else vectors[:, :0]
        others = meanings.poles, own.sides, said.is_foreign[said.rows], keys_of(said), own.doubts
        return cls(vectors, opinions, said.contexts(words), *others, own.certainties == 1)

    def where(self, rows: Integers) -> Self:
        return type(self)._make(column.take(rows, axis=0) for column in self)


class _KeyTable:
    """The value of the first of some keys that equals another."""

    def __init__(self, keys: Keys, values: Integers) -> None:
        self._keys, firsts = np.unique(keys, return_index=True)
        # Few keys are known, and a table of their last bits rules out most of the others.
        self._values, self._may_be_known = values[firsts], np.zeros(_SIEVE, bool)
        self._may_be_known[keys & (_SIEVE - 1)] = True

    def found(self, keys: Keys) -> tuple[Integers, Integers]:
        """The places of the keys that are known, and their values."""
        rows = np.flatnonzero(self._may_be_known[keys & (_SIEVE - 1)] & (keys != 0))
        places = np.searchsorted(self._keys[:-1], keys[rows])
        is_known = self._keys[places] == keys[rows]
        return rows[is_known], self._values[places[is_known]]


class _Side:
    """Some findings of one side, as English or as foreign statements meet them."""

    def __init__(
        self, definitions: Sequence[Definition], is_foreign: bool, space: Space, model: LoadedModel
    ) -> None:
        lists = [*(d.wordings for d in definitions), *(d.excluded for d in definitions)]
        wordings, self.space = [wording for own in lists for wording in own], space
        # An excluded wording has the group of its finding, plus the number of findings.
        self.groups = np.repeat(np.arange(len(lists)), [*map(len, lists)])
        self.count, self.is_taken = len(definitions), self.groups < len(definitions)
        self.of_any_target = np.array([w.startswith(ANY_TARGET) for w in wordings]) & self.is_taken
        self.read: Readings = read_wordings(wordings, model, is_foreign)
        self.taken = _KeyTable(self.read.keys[self.is_taken], self.groups[self.is_taken])
        self.vectors, poles = space.placed(self.read.vectors), self.read.poles
        # [end of a scale, finding]: the finding has only the opposite end. Ends count from -reach.
        self.reach = np.abs(poles).max() + 1
        has_end = np.zeros((2 * self.reach + 1, self.count), bool)
        has_end[self.reach + poles[self.is_taken], self.groups[self.is_taken]] = True
        self.barred = has_end[::-1] & ~has_end
        self.takes_moods = np.zeros(self.count, bool)
        self.takes_moods[self.groups[self.is_taken & are_moods(self.read.vectors)]] = True

    def _nearest(self, vectors: Directions, poles: Ids, rows: Truths | slice) -> tuple[Ids, Floats]:
        ends = self.reach + poles.clip(-self.reach, self.reach)
        wordings = self.vectors[rows], self.groups[rows]
        return nearest_groups(*wordings, self.barred, SPACE.exclusion, vectors, ends)

    def nearest(self, points: Points) -> tuple[Ids, Floats]:
        """Each statement's nearest finding, and its cosine with that finding's nearest wording."""
        vectors = self.space.placed(points.vectors, points.contexts)
        found, near = self._nearest(vectors, points.poles, slice(None))
        if self.of_any_target.any():
            opinions = self.space.placed(points.opinions)
            other, theirs = self._nearest(opinions, points.poles, self.of_any_target)
            theirs *= SPACE.any_target
            found, near = np.where(theirs > near, other, found), np.maximum(near, theirs)
        near -= SPACE.doubt * points.doubts
        # "Disappointed" is near to "disappointed by what arrived", and says nothing of arriving.
        rows = np.flatnonzero((near > SPACE.joining) & ~self.takes_moods[found])
        near[rows[are_moods(points.vectors[rows])]] = 0
        # A wording in a statement's very words settles it; a later way overrules an earlier.
        for way, value in ((2, 0.98), (1, 0.99), (0, 1)):
            rows, groups = self.taken.found(points.keys[:, way])
            found[rows], near[rows] = groups, value
        refusals = self.read.keys[~self.is_taken] + self.groups[~self.is_taken].astype(np.uint64)
        pairs = points.keys[:, 0] + (found + self.count).astype(np.uint64)
        near[np.isin(pairs, refusals, kind="sort")] = 0
        return found, near


@dataclass(frozen=True)
class Matcher:
    definitions: Sequence[Definition]
    space: Space
    model: LoadedModel
    given: int = 0  # So many findings are the user's. The others take only what those leave.
    _sides: dict[tuple[int, bool], _Side] = field(default_factory=dict)

    @cached_property
    def reads_opinions(self) -> bool:
        return any(w.startswith(ANY_TARGET) for each in self.definitions for w in each.wordings)

    @cached_property
    def _turns(self) -> list[tuple[int, list[int]]]:
        """A side and its findings, the user's first. They are in the order of their wordings, so
        that the order of a file's rows breaks no tie."""
        turns = range(self.given), range(self.given, len(self.definitions))
        own, found = self.definitions, []
        for turn, side in product(turns, (-1, 1)):
            if numbers := [n for n in turn if own[n].side == side and own[n].wordings]:
                found.append((side, sorted(numbers, key=lambda n: own[n].wordings)))
        return found

    def _side(self, numbers: list[int], is_foreign: bool) -> _Side:
        if (key := (min(numbers), is_foreign)) not in self._sides:
            own = [self.definitions[n] for n in numbers]
            self._sides[key] = _Side(own, is_foreign, self.space, self.model)
        return self._sides[key]

    def nearest(self, points: Points) -> tuple[Integers, Floats]:
        """Each statement's nearest finding of its side, and its cosine with that finding's nearest
        wording."""
        found = np.full(len(points.sides), UNJOINED)
        likeness = np.zeros(len(found), np.float32)
        for (side, numbers), is_foreign in product(self._turns, (False, True)):
            is_open = (likeness <= SPACE.joining) & (points.sides == side)
            rows = np.flatnonzero(is_open & (points.is_foreign == is_foreign))
            if len(rows):
                best, near = self._side(numbers, is_foreign).nearest(points.where(rows))
                nearer = np.flatnonzero(near > likeness[rows])
                found[rows[nearer]] = np.take(numbers, best[nearer])
                likeness[rows[nearer]] = near[nearer]
        return found, likeness

    def match(self, points: Points) -> Integers:
        """The finding that each statement joins."""
        found, likeness = self.nearest(points)
        return np.where(likeness > SPACE.joining, found, UNJOINED)
