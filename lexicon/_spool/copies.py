"""Which documents repeat another. It works on disk, in bounded memory.

A repeated record or a retweet is nobody's own voice, and counts nowhere. A copy is the same words
from someone else: it counts as a document, but a term's score hears those words once.
"""

import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import Integers, Truths, firsts_of, offsets_of, places_in, rows_of
from lexicon._spool.spooled import SpooledChunk

Signatures = NDArray[np.uint16]
Hashes = NDArray[np.uint32]

STOCK_WORDS = 7  # Different people give the same answer of fewer words.
_SHORT_WORDS = 40  # In a shorter text, one other noun makes another complaint.
# A signature's lanes: fifteen min-hashes, and then these.
_SHARED, _KIND, _NOUNS, _WORDS, _RECORD, _LANES = 15, 16, 17, 18, 21, 24
_BAND, _LANES_OF_A_COPY = 3, 11
_EMPTY, _STOCK, _OWN_WORDS, _RETWEET = range(4)
_RT = int(_native.stored_hashes(_native.WordTable(["rt"]))[0])
_BYTES_OF_A_KEY, _BLOCK = 64, 1 << 17
_FEWEST_TO_TELL_REPEATS = 20
_ODD = np.uint64(0x9E3779B97F4A7C15)


class Repeats(NamedTuple):
    is_repeated: Truths
    is_copy: Truths  # These too.


def _noun_sums(chunk: SpooledChunk, noun_hashes: Hashes) -> NDArray[np.uint32]:
    lengths = chunk.lengths * (chunk.lengths < _SHORT_WORDS)
    hashes = noun_hashes[chunk.ids[places_in(chunk.offsets[:-1], lengths)]]
    totals = np.insert(hashes.cumsum(dtype=np.uint32), 0, 0)
    return np.asarray(np.diff(totals[np.insert(lengths.cumsum(), 0, 0)]))


def signatures_of(chunk: SpooledChunk, word_hashes: Hashes, noun_hashes: Hashes) -> Signatures:
    """A text with another label, or one that a changed word turns round, is no copy."""
    found, lengths = np.zeros((len(chunk.logits), _LANES), np.uint16), chunk.lengths
    found[:, :_KIND] = _native.signatures(chunk.ids, chunk.offsets, word_hashes, _RT)
    labels, nouns = chunk.labels(), _noun_sums(chunk, noun_hashes)
    hashed = np.array([zlib.crc32(ascii(label).encode()) for label in labels.distinct], np.int64)
    found[:, _SHARED] = (hashed[labels.places] if labels.distinct else 0) * 2 + (chunk.logits > 0)
    found[:, _NOUNS], starts = nouns >> 16, chunk.offsets[:-1][lengths > 1]
    found[:, _KIND] = np.select([lengths >= STOCK_WORDS, lengths > 0], [_OWN_WORDS, _STOCK], _EMPTY)
    is_retweet = (word_hashes[chunk.ids[starts]] == _RT) & (chunk.punctuation[starts + 1] > 0)
    found[np.flatnonzero(lengths > 1)[is_retweet], _KIND] = _RETWEET
    words = nouns.astype(np.uint64)
    for part in np.ascontiguousarray(found[:, :_KIND]).view(np.uint64).T:
        words = (words ^ words >> np.uint64(29) ^ part) * _ODD
    for lane, keys in ((_WORDS, words), (_RECORD, (chunk.hashes * _ODD ^ chunk.records) * _ODD)):
        found[:, lane : lane + _BAND] = keys.view(np.uint16).reshape(-1, 4)[:, 1:]
    return found


class CopyFinder:
    def __init__(self, signatures: Path, memory: int) -> None:
        self._path = signatures
        self._count = signatures.stat().st_size // (2 * _LANES)
        self._rounds = -(-self._count * _BYTES_OF_A_KEY // max(memory // 2, 1 << 20))

    def _blocks(self) -> Iterator[tuple[int, Signatures]]:
        with self._path.open("rb") as file:
            for first in range(0, self._count, _BLOCK):
                yield first, np.fromfile(file, np.uint16, _BLOCK * _LANES).reshape(-1, _LANES)

    def _alike(self, lane: int, kinds: list[int]) -> Iterator[tuple[Integers, Integers]]:
        """Documents in order, retweets last, and where each run starts that shares a band."""
        bits, lanes = np.uint64(self._count.bit_length() + 1), [*range(lane, lane + _BAND), _SHARED]
        is_wanted, last = np.isin(range(_RETWEET + 1), kinds), 1 << self._count.bit_length()
        for share in range(self._rounds):
            parts = []
            for first, block in self._blocks():
                keys = np.ascontiguousarray(block[:, lanes]).view(np.uint64).ravel() * _ODD >> bits
                is_due = is_wanted[block[:, _KIND]]
                if self._rounds > 1:
                    is_due &= keys % np.uint64(self._rounds) == share
                rows = np.flatnonzero(is_due)
                places = first + rows + last * (block[rows, _KIND] == _RETWEET)
                parts.append(keys[rows] << bits | places.astype(np.uint64))
            packed = np.sort(np.concatenate(parts))
            yield (packed & np.uint64(last - 1)).astype(np.int64), firsts_of(packed >> bits)

    def _later(
        self, rows: Integers, firsts: Integers, is_known: Truths
    ) -> Iterator[tuple[Integers, Truths, Truths]]:
        """All but the original of each run: which lanes agree with its, and which are retweets.
        Content picks the original, so that the order of the rows cannot."""
        table, sizes = (
            np.memmap(self._path, np.uint16, "r").reshape(-1, _LANES),
            np.diff(firsts, append=len(rows)),
        )
        rows, sizes = rows[np.repeat(sizes > 1, sizes)], sizes[sizes > 1]
        firsts, keys = offsets_of(sizes), np.zeros(len(rows), np.int64)
        for lane in (_KIND, *range(_RECORD, _LANES)):
            keys = keys << 16 | table[rows, lane]
        rows = rows[np.lexsort([keys, rows_of(firsts)])]
        originals = np.repeat(rows[firsts[:-1]], sizes)
        tried = np.flatnonzero((rows != originals) & ~is_known[rows])
        for part in np.split(tried, range(_BLOCK, len(tried), _BLOCK)):
            own = table[rows[part]]
            yield rows[part], own == table[originals[part]], own[:, _KIND] == _RETWEET

    def _mark_equal(self, lane: int, has_ids: bool, found: Truths) -> None:
        sizes: Counter[int] = Counter()
        for rows, firsts in self._alike(lane, [_OWN_WORDS, _RETWEET, *[_STOCK] * has_ids]):
            for later, agree, _ in self._later(rows, firsts, found):
                found[later[agree[:, lane : lane + _BAND].all(axis=1)]] = True
            tallied = np.unique(np.diff(firsts, append=len(rows)), return_counts=True)
            sizes.update(dict(zip(*tallied, strict=True)))
        # Where the whole corpus stands several times over, its stock answers do too.
        repeats = int(sizes.most_common(1)[0][0]) if sizes.total() >= _FEWEST_TO_TELL_REPEATS else 1
        for rows, firsts in self._alike(lane, [_STOCK]) if repeats > 1 else ():
            counts = np.diff(firsts, append=len(rows))
            ranks = np.arange(len(rows)) - np.repeat(firsts, counts)
            found[rows[ranks * repeats >= np.repeat(counts, counts)]] = True

    def repeats(self, has_ids: bool) -> Repeats:
        is_repeated, is_copy = np.zeros((2, self._count), bool)
        self._mark_equal(_RECORD, has_ids, is_repeated)
        self._mark_equal(_WORDS, False, is_copy)
        for band in range(0, _SHARED, _BAND):
            for rows, firsts in self._alike(band, [_STOCK, _OWN_WORDS, _RETWEET]):
                for later, agree, is_retweet in self._later(rows, firsts, is_repeated):
                    is_near = agree[:, :_SHARED].sum(axis=1) >= _LANES_OF_A_COPY
                    is_repeated[later[is_near & is_retweet]] = True
                    is_copy[later[is_near & agree[:, _NOUNS] & ~agree[:, _WORDS]]] = True
        return Repeats(is_repeated, is_copy | is_repeated)
