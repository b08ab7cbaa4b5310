"""A fair sample of the passages in which each term stands, drawn from the spool."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon._analysis.evidence.quoting import Quoter
from lexicon._base.arrays import Floats, Integers, Truths, firsts_of, running_totals
from lexicon._grouping.said import Said
from lexicon._grouping.term_themes import TermThemes
from lexicon._spool.annotations import Annotations
from lexicon._spool.spool import Resources, Spool

PER_SIDE = 3
_CONTEXT, _LEAST_CONTEXT = 14, 4  # Words on each side.
_SURE, _CLEAR = 1.5, 0.5  # The scores of an opinion, and of a sentence.

Slot = tuple[str, bool]  # A term, and whether the passages read positive.


@dataclass
class Passage:
    draw: int
    chunk: str
    row: int
    first_token: int
    scores: Floats
    term: range  # Among its own words.
    place: str = ""
    # What stands between words, and words, in turn.
    pieces: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.pieces).strip()


class Passages(NamedTuple):
    sampled: dict[Slot, list[Passage]]
    uses: dict[Slot, int]  # All that they were drawn from.


def _scrambled(numbers: NDArray[np.uint64]) -> NDArray[np.uint64]:
    spread = numbers * np.uint64(0x9E3779B97F4A7C15)
    return np.asarray((spread ^ spread >> np.uint64(31)) * np.uint64(0xD6E8FEB86659FD93))


@dataclass(frozen=True)
class _Drawing:
    """A passage's draw is a hash of its words, so the lowest are a sample without repeats."""

    annotations: Annotations
    dictionary: TermThemes
    is_wanted: Truths
    cut_offs: NDArray[np.uint64]  # Of each slot. They only spare work.

    def __call__(self, name: str) -> tuple[Integers, list[tuple[int, Passage]]]:
        said, index = Said(self.annotations, name), self.dictionary.index
        chunk, (batch, found) = said.chunk, self.dictionary.matches(said.chunk)
        wanted = self.is_wanted[found.terms]
        at, terms, rows = (
            found.positions[wanted],
            found.terms[wanted],
            found.documents(batch)[wanted],
        )
        ends, side = at + np.diff(index.offsets)[terms], np.sign(index.scores[terms])
        (first, last), scores = said.sentences(at), chunk.token_scores

        # A use is on the other side only if both the tagger and the model read it so: "no leaks",
        # but neither "a great pan, though it leaks" nor "don't waste your money".
        is_negated, is_polar = found.negators[wanted] >= 0, index.is_polar[terms]
        opinions = said.statements.opinions()
        tagged = np.append(opinions.scores, 0)[opinions.covering(at, ends)] * side
        sentence = said.model_scores(first, last)
        is_against = (tagged < -_SURE) & (sentence * side < -_CLEAR)
        is_against &= is_negated | (said.model_scores(at, ends) * side < _CLEAR)
        if not self.dictionary.is_sentiment:
            is_against = is_negated
        is_negated &= tagged <= 0
        is_positive = np.where(is_polar, (side > 0) ^ is_against, sentence > 0)
        slots, is_clear = 2 * terms + is_positive, ~is_polar | is_against | ~is_negated

        starts = np.maximum(at - np.clip(at - first, _LEAST_CONTEXT, _CONTEXT), chunk.offsets[rows])
        stops = np.minimum(
            ends + np.clip(last - ends, _LEAST_CONTEXT, _CONTEXT), chunk.offsets[rows + 1]
        )
        hashes = running_totals(_scrambled(batch.ids.astype(np.uint64)))
        draws = _scrambled(hashes[stops] - hashes[starts] + terms.astype(np.uint64))
        best = np.flatnonzero((draws < self.cut_offs[slots]) & is_clear)
        best = best[np.unique(draws[best], return_index=True)[1]]
        best = best[np.argsort(slots[best], kind="stable")]
        runs = firsts_of(slots[best])
        best = best[
            np.arange(len(best)) - np.repeat(runs, np.diff(runs, append=len(best))) < PER_SIDE
        ]
        columns = (a[best].tolist() for a in (slots, draws, rows, starts, stops, at, ends))
        passages = [
            (
                slot,
                Passage(
                    draw,
                    name,
                    row,
                    a,
                    scores[a:b].copy(),
                    range(p - a, q - a),
                ),
            )
            for slot, draw, row, a, b, p, q in zip(*columns, strict=True)
        ]
        return np.bincount(slots[is_clear], minlength=len(self.cut_offs)), passages


def _quote(passages: list[Passage], quoter: Quoter) -> None:
    for name, grouped in groupby(sorted(passages, key=attrgetter("chunk")), attrgetter("chunk")):
        own = [*grouped]
        said = Said(quoter.annotations, name, rows=[passage.row for passage in own])
        stretches = np.array([(p.row, p.first_token, p.first_token + len(p.scores)) for p in own])
        for passage, pieces in zip(own, quoter.words(said, *stretches.T), strict=True):
            passage.pieces, passage.place = pieces, said.written.place(passage.row)


def sample_passages(
    dictionary: TermThemes, wanted: Collection[str], spool: Spool, resources: Resources
) -> Passages:
    index, kept = dictionary.index, defaultdict[int, dict[int, Passage]](dict)
    cut_offs = np.full(2 * len(index.terms), np.iinfo(np.uint64).max, np.uint64)
    is_wanted = np.array([term in wanted for term in index.terms], bool)
    uses = np.zeros(len(cut_offs), np.int64)
    quoter = Quoter.of(spool, resources)
    drawing = _Drawing(quoter.annotations, dictionary, is_wanted, cut_offs)
    with resources.progress.bar("Passages", len(spool.counted_names), "chunk") as advance:
        for counts, passages in resources.runner.map(drawing, spool.counted_names):
            uses += counts
            for slot, passage in passages:
                kept[slot].setdefault(passage.draw, passage)
            for slot in {slot for slot, _ in passages}:
                kept[slot] = dict(sorted(kept[slot].items())[:PER_SIDE])
                if len(kept[slot]) == PER_SIDE:
                    cut_offs[slot] = max(kept[slot])
            advance(1)
    _quote([passage for passages in kept.values() for passage in passages.values()], quoter)
    slots = {slot: (index.terms[slot // 2], bool(slot % 2)) for slot in sorted(kept)}
    return Passages(
        {slots[s]: [*kept[s].values()] for s in slots}, {slots[s]: int(uses[s]) for s in slots}
    )
