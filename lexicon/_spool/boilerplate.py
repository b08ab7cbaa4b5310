"""Signatures, disclaimers and templates: the same words, again and again, in a corpus's sample."""

from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexicon._base.arrays import (
    Integers,
    Numbers,
    Truths,
    offsets_of,
    places_in,
    rows_of,
    running_totals,
)
from lexicon._engines.loaded import LoadedModel
from lexicon._model.tokenizer import Batch, Punctuation
from lexicon._spool.formulas import Formulas
from lexicon._spool.sample import Sample

Hashes = NDArray[np.uint64]

_RUN = 8  # So many words in a row seldom recur by chance.
_SHARE, _FEWEST_DOCUMENTS = 0.03, 8
_HALF_OF_ITS_PARTS = 0.5
# A shorter one must be a whole clause, at its own place, and the commoner the shorter it is.
_SHARE_OF_ONE_WORD, _AT_ITS_PLACE, _FARTHEST_FROM_EDGE, _OTHER_WORDS = 0.24, 0.8, 16, 3
# That many people make one complaint is a finding, unless it is very common or very long.
_COMPLAINT, _SHARE_OF_A_COMPLAINT, _WORDS_OF_A_COMPLAINT = -1.0, 0.2, 25
_BASE = 0x9E3779B97F4A7C15


class _Stretches:
    """The hash of any stretch of a batch's tokens."""

    def __init__(self, batch: Batch, word_hashes: NDArray[np.uint32]) -> None:
        powers, self._undo = (
            np.full(len(batch.ids), base, np.uint64).cumprod()
            for base in (_BASE, pow(_BASE, -1, 1 << 64))
        )
        self._sums = running_totals(word_hashes[batch.ids] * powers)
        self._offsets = batch.offsets

    def at(self, starts: Integers, length: int | Integers) -> Hashes:
        return np.asarray((self._sums[starts + length] - self._sums[starts]) * self._undo[starts])

    def every(self, length: int) -> tuple[Integers, Hashes]:
        """Every run of words that lies within one document."""
        starts = places_in(self._offsets[:-1], (np.diff(self._offsets) - length + 1).clip(0))
        return starts, self.at(starts, length)


class _EdgeClause(NamedTuple):
    hash: int
    length: int
    is_formula: bool
    place: int  # Of its first word; counted from the document's end, if negative.


def _common(hashes: Hashes, least: float) -> Hashes:
    ordered, step = np.sort(hashes), max(int(np.ceil(least)) - 1, 1)
    return np.unique(ordered[step:][ordered[step:] == ordered[:-step]])


def _are_among(hashes: Hashes, ordered: Hashes) -> Truths:
    return np.asarray(ordered[np.searchsorted(ordered[:-1], hashes)] == hashes)


def _covered(starts: Integers, length: int, size: int) -> Truths:
    is_covered = np.zeros(size, bool)
    is_covered[starts[:, None] + np.arange(length)] = True
    return is_covered


def _common_runs(
    sample: Sample, stretches: _Stretches, totals: Numbers, is_formula: Formulas
) -> tuple[Hashes, Hashes]:
    """All, and those that are surely no writer's own."""
    batch, documents = sample.batch, len(sample.logits)
    least, (starts, hashes) = max(_SHARE * documents, _FEWEST_DOCUMENTS), stretches.every(_RUN)
    if not len(common := _common(hashes, least)):
        return common, common
    starts = starts[_are_among(hashes, common)]
    _, firsts, runs = np.unique(stretches.at(starts, _RUN), return_index=True, return_inverse=True)
    holders = np.bincount(np.unique(runs * documents + rows_of(batch.offsets)[starts]) // documents)

    # Stock phrases meet by chance; the parts of boilerplate seldom stand apart.
    halves, firsts = np.sort(stretches.every(_RUN // 2)[1]), starts[firsts]
    parts = stretches.at(firsts + np.array([[0], [_RUN // 2]]), _RUN // 2)
    uses = (np.searchsorted(halves, parts, "right") - np.searchsorted(halves, parts)).max(axis=0)
    is_fixed = (holders >= least) & (np.bincount(runs) >= _HALF_OF_ITS_PARTS * uses)

    gaps = np.flatnonzero(~np.pad(_covered(starts, _RUN, len(batch.ids)), 1)) - 1
    after = np.searchsorted(gaps, firsts)
    begin, end = gaps[after - 1] + 1, gaps[after]
    is_complaint = (totals[end] - totals[begin] < _COMPLAINT) & (
        end - begin < _WORDS_OF_A_COMPLAINT
    )
    is_finding = is_complaint & (holders < _SHARE_OF_A_COMPLAINT * documents)
    bounds, runs_of = np.unique(np.column_stack([begin, end]), axis=0, return_inverse=True)
    is_sure = is_formula(bounds[:, 0], bounds[:, 1])[runs_of.ravel()]
    return common[is_fixed & (is_sure | ~is_finding)], common[is_fixed & is_sure]


def _edge_clauses(
    sample: Sample, stretches: _Stretches, totals: Numbers, is_formula: Formulas
) -> Iterator[_EdgeClause]:
    batch, documents = sample.batch, len(sample.logits)
    starts = np.flatnonzero(batch.punctuation >= Punctuation.PAUSE)
    lengths, rows = np.diff(starts, append=len(batch.ids)), rows_of(batch.offsets)[starts]
    hashes = stretches.at(starts, lengths)
    for clause in _common(hashes[lengths < _RUN], max(_SHARE * documents, _FEWEST_DOCUMENTS)):
        uses = np.flatnonzero(hashes == clause)
        start, length = starts[uses[0]], int(lengths[uses[0]])
        is_complaint = totals[start + length] - totals[start] < _COMPLAINT
        share = max(_SHARE_OF_ONE_WORD / length, _SHARE_OF_A_COMPLAINT * is_complaint)
        least = max(share * documents, _AT_ITS_PLACE * len(uses), _FEWEST_DOCUMENTS)
        uses = uses[batch.lengths[rows[uses]] >= length + _OTHER_WORDS]
        for edges in (batch.offsets[rows[uses] + 1], batch.offsets[rows[uses]]):
            places = starts[uses] - edges
            usual = int(np.sort(places)[len(places) // 2]) if len(places) else 0
            if abs(usual) <= _FARTHEST_FROM_EDGE and (np.abs(places - usual) <= 1).sum() >= least:
                (is_sure,) = is_formula(np.array([start]), np.array([start + length]))
                yield _EdgeClause(int(clause), length, bool(is_sure), usual)
                break


class Boilerplate(NamedTuple):
    runs: Hashes
    clauses: list[_EdgeClause]

    @classmethod
    def found_in(
        cls, sample: Sample, word_hashes: NDArray[np.uint32], model: LoadedModel
    ) -> tuple[Self, Self]:
        """All that recurs, which scores leave out; and the formulas, which counts leave out too."""
        stretches, is_formula = _Stretches(sample.batch, word_hashes), Formulas(sample.batch, model)
        totals = np.insert(sample.scores.cumsum(dtype=np.float64), 0, 0)
        runs, formulas = _common_runs(sample, stretches, totals, is_formula)
        clauses = list(_edge_clauses(sample, stretches, totals, is_formula))
        return cls(runs, clauses), cls(formulas, [each for each in clauses if each.is_formula])

    def covers(self, batch: Batch, word_hashes: NDArray[np.uint32]) -> Truths:
        """Which tokens are boilerplate."""
        stretches, size = _Stretches(batch, word_hashes), len(batch.ids)
        is_covered = np.zeros(size, bool)
        if len(self.runs):
            starts, hashes = stretches.every(_RUN)
            is_covered = _covered(starts[_are_among(hashes, self.runs)], _RUN, size)
        begins, ends = batch.offsets[:-1, None], batch.offsets[1:, None]
        for clause, length, _, place in self.clauses:
            starts = (ends if place < 0 else begins) + place + np.arange(-1, 2)
            starts = starts[
                (starts >= begins) & (starts + length <= ends) & (ends - begins > length)
            ]
            is_covered |= _covered(starts[stretches.at(starts, length) == clause], length, size)
        return is_covered


def kept_lengths(batch: Batch, is_covered: Truths) -> Integers:
    return np.diff(offsets_of(~is_covered)[batch.offsets])
