"""What each pass does with a part of the spool. Each ends in a file of sums that add up exactly."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import Ids, Integers, Offsets, Truths
from lexicon._corpus.values.labels import Labels
from lexicon._running.workspace import random_name
from lexicon._spool.spooled import Bytes, SpooledChunk
from lexicon._terms.counting.residuals import Matches
from lexicon._terms.counting.sums import Column, document_evidence

LENGTH_BINS = 128  # Four to each doubling.
TOP_WORDS = 5
_RUNS_MERGED_AT_ONCE = 64

Item = TypeVar("Item")


@dataclass(frozen=True)
class Part:
    folder: Path
    names: Sequence[str]  # Of its chunks.
    vocabulary: bytes
    labels: Labels | None
    prior: float

    def chunks(self) -> Iterator[SpooledChunk]:
        return (SpooledChunk.read(self.folder / name) for name in self.names)

    def evidence(self, chunk: SpooledChunk) -> NDArray[np.int32]:
        logits = chunk.logits - np.float32(self.prior)
        return document_evidence(logits, chunk.opinions, chunk.classes(self.labels))

    def tokens(self, chunk: SpooledChunk, words: Ids) -> _native.ScoredTokens:
        return _native.ScoredTokens(
            words, chunk.punctuation, chunk.scores, chunk.offsets, self.evidence(chunk)
        )

    def renumbered(self, lines: bytes) -> Iterator[tuple[SpooledChunk, Ids]]:
        """Each chunk with its tokens as places among the words in `lines`, or else -1."""
        words = _native.WordTable.from_lines(lines)
        known = words.numbers_of_lines(self.vocabulary)
        for chunk in self.chunks():
            numbers = np.concatenate(
                [known, words.numbers_of_lines(chunk.new_word_lines.tobytes())]
            )
            yield chunk, _native.renumbered(chunk.ids, numbers)


class TermList(NamedTuple):
    """Terms as runs of places among the words, which stand one on each line."""

    words: bytes
    places: Ids
    offsets: Offsets
    is_matched: Truths

    def matcher(self) -> _native.Matcher:
        """A term that is not to be matched starts with a word that no text has."""
        words, places = self.words.count(b"\n"), self.places.copy()
        places[self.offsets[:-1][~self.is_matched]] = words
        return _native.Matcher(words + 1, places, self.offsets)


def merge(runs: Sequence[Path], merged: Path, min_documents: int = 0) -> int:
    """Returns the number of keys. Few files are open at once."""
    if len(runs) <= _RUNS_MERGED_AT_ONCE:
        return _native.merge_runs(runs, merged, min_documents)
    steps = range(0, len(runs), _RUNS_MERGED_AT_ONCE)
    partial = [merged.with_name(random_name()) for _ in steps]
    for start, path in zip(steps, partial, strict=True):
        merge(runs[start : start + _RUNS_MERGED_AT_ONCE], path)
    count = merge(partial, merged, min_documents)
    for path in partial:
        path.unlink()
    return count


def _count_within(
    memory: int,
    items: Iterator[Item],
    add: Callable[[_native.SpillingTally, Item], None],
    result: Path,
) -> None:
    tally, runs = _native.SpillingTally(), []
    for item in items:
        add(tally, item)
        # A table that grows holds its old and its doubled arrays at once. The other half of the
        # memory is for the chunks, and for what the allocator has not given back.
        if 6 * tally.bytes() > memory:
            runs.append(result.with_name(random_name()))
            tally.spill(runs[-1])
    tally.spill(result)
    if runs:
        runs.append(result.rename(result.with_name(random_name())))
        merge(runs, result)
    for run in runs:
        run.unlink()


def count_words(part: Part, result: Path, memory: int) -> None:
    vocabulary = _native.WordTable.from_lines(part.vocabulary)

    def add(tally: _native.SpillingTally, chunk: SpooledChunk) -> None:
        tally.add_words(part.tokens(chunk, chunk.ids), vocabulary, chunk.new_words())

    _count_within(memory, part.chunks(), add, result)


def count_phrases(
    part: Part,
    result: Path,
    memory: int,
    words: bytes,
    longest: int,
    edges: Bytes,
    common: NDArray[np.uint64],
) -> None:
    def add(tally: _native.SpillingTally, found: tuple[SpooledChunk, Ids]) -> None:
        tally.add_phrases(part.tokens(*found), longest, edges, common)

    _count_within(memory, part.renumbered(words), add, result)


def sketch_phrases(
    part: Part, result: Path, words: bytes, longest: int, edges: Bytes, size: int
) -> None:
    counters = _native.new_sketch(size)
    for found in part.renumbered(words):
        _native.sketch_phrases(part.tokens(*found), longest, edges, counters)
    result.write_bytes(counters.data)


def common_counters(sketches: Sequence[Path], least: int) -> NDArray[np.uint64]:
    """A bit for each counter that may have reached `least`, as a full one may."""
    full = np.iinfo(np.uint8).max
    total = np.zeros(sketches[0].stat().st_size, np.min_scalar_type(full * len(sketches)))
    is_full = np.zeros(len(total), bool)
    for path in sketches:
        counters = np.fromfile(path, np.uint8)
        total += counters
        is_full |= counters == full
    return np.packbits(is_full | (total >= least), bitorder="little").view(np.uint64)


def tally_terms(part: Part, result: Path, terms: TermList, keeps_matches: bool) -> None:
    """Each token counts for the longest term that it stands in.

    The matches in labelled documents can be kept after the sums, for fitting the terms to them.
    """
    matcher = terms.matcher()
    tally = _native.TermTally(len(matcher))
    with result.open("wb") as file:
        file.seek(tally.sums().nbytes)
        for chunk, words in part.renumbered(terms.words):
            found = tally.add(part.tokens(chunk, words), matcher, keeps_matches)
            if keeps_matches:
                Matches.of(*found, chunk.lengths, chunk.classes(part.labels)).write(file)
        file.seek(0)
        file.write(tally.sums().data)


def tally_lengths(part: Part) -> Integers:
    """The sums of the documents themselves, by their lengths."""
    sums = np.zeros((LENGTH_BINS, len(Column)), np.int64)
    for chunk in part.chunks():
        lengths, none = np.diff(chunk.offsets), np.zeros((len(chunk.logits), 2), np.int64)
        rows = np.column_stack([np.ones_like(lengths), lengths, none, part.evidence(chunk)])[
            lengths > 0
        ]
        bins = (4 * np.log2(rows[:, 1])).astype(np.intp)
        sums += np.array([np.bincount(bins, x, LENGTH_BINS) for x in rows.T], np.int64).T
    return sums


def tally_top_words(part: Part, words: bytes) -> Integers:
    """For each predicted class, the documents that have a word among their five highest."""
    size = words.count(b"\n")
    counts = np.zeros((2, size + 1), np.int64)  # The last column counts all documents.
    for chunk, numbers in part.renumbered(words):
        lengths, sides = np.diff(chunk.offsets), (chunk.logits > 0).astype(np.intp)
        documents = np.repeat(np.arange(len(lengths)), lengths)
        for_class = chunk.scores * (2 * sides - 1)[documents]
        order = np.argsort(documents * (1 << 17) - for_class, kind="stable")
        top = order[np.arange(len(order)) - chunk.offsets[documents] < TOP_WORDS]
        top = top[numbers[top] >= 0]
        pairs = np.unique(documents[top] * size + numbers[top])
        np.add.at(counts, (sides[pairs // size], pairs % size), 1)
        counts[:, -1] += np.bincount(sides[lengths > 0], minlength=2)
    return counts


def saving(part: Part, result: Path, compute: Callable[..., NDArray[Any]], *arguments: Any) -> None:
    result.write_bytes(compute(part, *arguments).astype(np.int64, order="C").tobytes())
