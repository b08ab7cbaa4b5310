"""A fair sample of the passages in which each term stands, drawn from the spool."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon._base.arrays import Floats, Ids, Integers, Truths, firsts_of
from lexicon._base.personal_data import with_short_masks
from lexicon._base.visible import visible
from lexicon._findings.evidence.quoting import SPACE
from lexicon._findings.evidence.said import Said
from lexicon._findings.themes.codebook import ThemeCodebook
from lexicon._spool.annotations import Annotations
from lexicon._spool.spool import Resources, Spool

PER_SIDE = 3
_CONTEXT, _LEAST_CONTEXT = 14, 4  # Words on each side.
_LONGEST_PIECE = 60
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

    def cut(self, text: str, starts: Ids, ends: Ids) -> None:
        """The offsets are those of its document's tokens."""
        own = slice(self.first_token, self.first_token + len(self.scores))
        done, pieces = int(starts[own.start]) if own.start else 0, []
        for start, end in zip(starts[own].tolist(), ends[own].tolist(), strict=True):
            start, end = max(start, done), max(end, done)
            pieces += [text[done:start], text[start:end]]
            done = end
        pieces.append(" …" if own.stop < len(starts) else text[done:])
        pieces[0] = "… " if own.start else pieces[0]
        spaced = (with_short_masks(SPACE.sub(" ", piece)) for piece in pieces)
        self.pieces = [
            visible(p[:_LONGEST_PIECE]) + "…" * (len(p) > _LONGEST_PIECE) for p in spaced
        ]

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
    codebook: ThemeCodebook
    is_wanted: Truths
    cut_offs: NDArray[np.uint64]  # Of each slot. They only spare work.

    def __call__(self, name: str) -> tuple[Integers, list[tuple[int, Passage]]]:
        said, index = Said(self.annotations, name), self.codebook.index
        chunk, (batch, found) = said.chunk, self.codebook.matches(said.chunk)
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
        tagged = np.append(said.opinions.scores, 0)[said.opinions.covering(at, ends)] * side
        sentence = said.model_scores(first, last)
        is_against = (tagged < -_SURE) & (sentence * side < -_CLEAR)
        is_against &= is_negated | (said.model_scores(at, ends) * side < _CLEAR)
        if not self.codebook.is_sentiment:
            is_against = is_negated
        is_negated &= tagged <= 0
        is_positive = np.where(is_polar, (side > 0) ^ is_against, sentence > 0)
        slots, is_clear = 2 * terms + is_positive, ~is_polar | is_against | ~is_negated

        starts = np.maximum(at - np.clip(at - first, _LEAST_CONTEXT, _CONTEXT), chunk.offsets[rows])
        stops = np.minimum(
            ends + np.clip(last - ends, _LEAST_CONTEXT, _CONTEXT), chunk.offsets[rows + 1]
        )
        hashes = np.insert(_scrambled(batch.ids.astype(np.uint64)).cumsum(), 0, 0)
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
                    a - int(chunk.offsets[row]),
                    scores[a:b].astype(np.float32),
                    range(p - a, q - a),
                ),
            )
            for slot, draw, row, a, b, p, q in zip(*columns, strict=True)
        ]
        return np.bincount(slots[is_clear], minlength=len(self.cut_offs)), passages


def _cut_all(passages: list[Passage], spool: Spool, annotations: Annotations) -> None:
    by_chunk: dict[str, dict[int, list[Passage]]] = defaultdict(lambda: defaultdict(list))
    for passage in passages:
        by_chunk[passage.chunk][passage.row].append(passage)
    for name, by_row in by_chunk.items():
        chunk, offsets = annotations.chunk(name), annotations.offsets(name)
        written, texts = chunk.written(), chunk.texts()
        for row, of_row in by_row.items():
            text, tokens = spool.shown(texts[row]), slice(*chunk.offsets[row : row + 2])
            for passage in of_row:
                passage.cut(text, offsets.starts[tokens], offsets.ends[tokens])
                passage.place = written.place(row)


def sample_passages(
    codebook: ThemeCodebook, wanted: Collection[str], spool: Spool, resources: Resources
) -> Passages:
    index, kept = codebook.index, defaultdict[int, list[Passage]](list)
    cut_offs = np.full(2 * len(index.terms), np.iinfo(np.uint64).max, np.uint64)
    is_wanted = np.array([term in wanted for term in index.terms], bool)
    uses = np.zeros(len(cut_offs), np.int64)
    annotations = Annotations(spool.workspace, resources.model)
    drawing = _Drawing(annotations, codebook, is_wanted, cut_offs)
    with resources.progress.bar("Passages", len(spool.counted_names), "chunk") as advance:
        for counts, passages in resources.runner.map(drawing, spool.counted_names):
            uses += counts
            for slot, passage in passages:
                if all(other.draw != passage.draw for other in kept[slot]):
                    kept[slot] = sorted([*kept[slot], passage], key=lambda p: p.draw)[:PER_SIDE]
                    if len(kept[slot]) == PER_SIDE:
                        cut_offs[slot] = kept[slot][-1].draw
            advance(1)
    _cut_all([passage for passages in kept.values() for passage in passages], spool, annotations)
    slots = {slot: (index.terms[slot // 2], bool(slot % 2)) for slot in sorted(kept)}
    return Passages({slots[s]: kept[s] for s in slots}, {slots[s]: int(uses[s]) for s in slots})
