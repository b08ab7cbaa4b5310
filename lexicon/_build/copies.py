"""Which documents repeat an earlier one, exactly or nearly. It works on disk, in bounded memory."""

import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._arrays import Integers, Truths, firsts_of
from lexicon._build.spooled import SpooledChunk

Signatures = NDArray[np.uint16]

STOCK_WORDS = 7  # Different people give the same answer of fewer words.
_LANES, _BAND, _LANES_OF_A_COPY = 16, 3, 11
# The last lane holds what copies must share beside their words, and in two bits their kind.
_EMPTY, _STOCK, _OWN_WORDS = range(3)
_RETWEET = int(_native.stored_hashes(_native.WordTable(["rt"]))[0])
_BYTES_OF_A_KEY, _BLOCK = 64, 1 << 17
_FEWEST_TO_TELL_REPEATS = 20


def signatures_of(chunk: SpooledChunk, word_hashes: NDArray[np.uint32]) -> Signatures:
    """A text with another label, or one that a changed word turns round, is no copy."""
    found = _native.signatures(chunk.ids, chunk.offsets, word_hashes, _RETWEET)
    labels, lengths = chunk.labels(), chunk.lengths
    hashed = np.array([zlib.crc32(ascii(label).encode()) for label in labels.distinct], np.int64)
    shared = (hashed[labels.places] if labels.distinct else 0) * 2 + (chunk.logits > 0)
    found[:, -1] = shared * 4 + (lengths > 0) + (lengths >= STOCK_WORDS)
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

    def _alike(self, band: int, kind: int) -> Iterator[tuple[Integers, Integers]]:
        """Documents in order, and where each run starts that shares a band of lanes."""
        bits, lanes = np.uint64(self._count.bit_length()), [*range(band, band + _BAND), -1]
        for share in range(self._rounds):
            parts = []
            for first, block in self._blocks():
                keys = np.ascontiguousarray(block[:, lanes]).view(np.uint64).ravel()
                keys = keys * np.uint64(0x9E3779B97F4A7C15) >> bits
                is_due = block[:, -1] & 3 == kind
                if self._rounds > 1:
                    is_due &= keys % np.uint64(self._rounds) == share
                rows = np.flatnonzero(is_due)
                parts.append(keys[rows] << bits | (first + rows).astype(np.uint64))
            packed = np.sort(np.concatenate(parts))
            yield (packed - (packed >> bits << bits)).astype(np.int64), firsts_of(packed >> bits)

    def _agree(self, rows: Integers, others: Integers) -> Truths:
        table = np.memmap(self._path, np.uint16, "r").reshape(-1, _LANES)
        cuts = range(_BLOCK, len(rows), _BLOCK)
        pairs = zip(np.split(rows, cuts), np.split(others, cuts), strict=True)
        shared = [(table[a, :-1] == table[b, :-1]).sum(axis=1) for a, b in pairs]
        return np.concatenate(shared) >= _LANES_OF_A_COPY

    def mark(self, is_copy: Truths) -> None:
        sizes: Counter[int] = Counter()
        for band in range(0, _LANES - 1, _BAND):
            for rows, firsts in self._alike(band, _OWN_WORDS):
                counts = np.diff(firsts, append=len(rows))
                originals = np.repeat(rows[firsts], counts)
                tried = (rows != originals) & ~is_copy[rows]
                is_copy[rows[tried][self._agree(rows[tried], originals[tried])]] = True
                if not band:
                    sizes.update(dict(zip(*np.unique(counts, return_counts=True), strict=True)))
        # Where the whole corpus stands several times over, its stock answers do too.
        repeats = int(sizes.most_common(1)[0][0]) if sizes.total() >= _FEWEST_TO_TELL_REPEATS else 1
        for rows, firsts in self._alike(0, _STOCK) if repeats > 1 else ():
            counts = np.diff(firsts, append=len(rows))
            ranks = np.arange(len(rows)) - np.repeat(firsts, counts)
            is_copy[rows[ranks * repeats >= np.repeat(counts, counts)]] = True
