from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from heapq import merge
from operator import itemgetter
from typing import Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.errors import refusing_surrogates
from lexicon._corpus.input.source import Source

CHUNK_CHARACTERS = 1 << 20
ROW_OVERHEAD = 32  # So that empty rows, too, fill a chunk.

Item = TypeVar("Item")


def _extended(items: Sequence[Item], more: Sequence[Item]) -> list[Item]:
    listed = items if isinstance(items, list) else list(items)
    listed.extend(more)
    return listed


class Remark(NamedTuple):
    """What the user should hear of how a file was read."""

    about: Literal["text", "label", "ratings", "string", "note", "warning"]
    said: str  # The column's name, or a sentence.


class Answer(NamedTuple):
    """The stretch of a document, in characters, that answers a question."""

    row: int
    start: int
    end: int
    question: str


# The line on which a row starts, and its cells; or, for a broken row, what is wrong.
Record = tuple[int, Sequence[str] | str]


class Rows(NamedTuple):
    """What a reader yields: some rows of a table, column by column."""

    columns: Sequence[Sequence[str]]
    lines: Sequence[int]
    broken: list[
        tuple[int, int, str]
    ]  # How many of these rows came before it, its line, its fault.
    size: int

    def without(self, places: Sequence[int]) -> "Rows":
        """`places` rise."""
        kept = np.delete(np.arange(len(self.lines)), places).tolist()
        columns = [[column[i] for i in kept] for column in self.columns]
        broken = [(n - bisect_left(places, n), line, fault) for n, line, fault in self.broken]
        return Rows(columns, [self.lines[i] for i in kept], broken, self.size)

    def records(self) -> Iterator[Record]:
        whole = zip(self.lines, zip(*self.columns, strict=True), strict=True)
        return merge(whole, (fault[1:] for fault in self.broken), key=itemgetter(0))


def filling(size: int) -> int:
    """A block ends with its last whole line, and is still a full chunk."""
    return max(size, CHUNK_CHARACTERS * (2 * size > CHUNK_CHARACTERS))


@dataclass
class Chunk:
    """Enough rows to keep a thread busy for some milliseconds, column by column."""

    texts: Sequence[str]
    cells: list[Sequence[str]]  # The other columns that were asked for.
    files: list[str]
    lines: Sequence[int]
    size: int = 0
    bytes_read: int = 0
    # Each broken row: how many of these rows came before it, and what is wrong.
    skipped: list[tuple[int, str]] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    records: NDArray[np.uint64] | None = None  # Hashes of the cells that identify each row.
    answers: list[Answer] = field(default_factory=list)
    names: list[str] | None = None  # The ids of documents that are not simply rows.

    def place(self, row: int) -> str:
        return f"{self.files[row]}, line {self.lines[row]}"

    def record_hashes(self) -> NDArray[np.uint64]:
        return np.zeros(len(self.texts), np.uint64) if self.records is None else self.records

    def extend(self, other: "Chunk") -> None:
        if self.records is not None or other.records is not None:
            self.records = np.append(self.record_hashes(), other.record_hashes())
        self.answers += [each._replace(row=each.row + len(self.texts)) for each in other.answers]
        self.names = None if self.names is None else self.names + (other.names or [])
        self.skipped += [(len(self.texts) + row, fault) for row, fault in other.skipped]
        self.texts, self.lines = (
            _extended(self.texts, other.texts),
            _extended(self.lines, other.lines),
        )
        self.cells = list(map(_extended, self.cells, other.cells))
        self.files += other.files
        self.remarks = list(dict.fromkeys(self.remarks + other.remarks))
        self.size += other.size
        self.bytes_read += other.bytes_read


def chunks_of_lines(source: Source) -> Iterator[Chunk]:
    first = 1
    for block in source.blocks(CHUNK_CHARACTERS):
        texts = _native.Lines(block)
        size, lines = filling(len(block)), range(first, first + len(texts))
        yield Chunk(texts, [], [source.name] * len(texts), lines, size + ROW_OVERHEAD * len(texts))
        first += len(texts)


def hashes_of(columns: Iterable[Sequence[str]], rows: int) -> NDArray[np.uint64]:
    """Of each row. A blank cell counts for nothing."""
    hashes = np.zeros(rows, np.uint64)
    with refusing_surrogates():
        for column in columns:
            hashes += _native.text_hashes(column) - _native.text_hashes([""])
    return hashes


def chunk_of(rows: Rows, width: int, file: str) -> Chunk:
    """The rows have the text, then `width` other columns, and then those that identify them."""
    (texts, *others), count = rows.columns, len(rows.lines)
    skipped = [(before, f"{file}, line {line} {fault}") for before, line, fault in rows.broken]
    records = hashes_of(others[width:], count) if others[width:] else None
    return Chunk(
        texts, others[:width], [file] * count, rows.lines, rows.size, 0, skipped, [], records
    )


def batched(records: Iterator[Record], width: int) -> Iterator[Rows]:
    """For the formats that can only be parsed row by row."""
    while True:
        rows: list[Sequence[str]] = []
        lines, broken, size = [], [], 0
        for line, cells in records:
            if isinstance(cells, str):
                broken.append((len(rows), line, cells))
            else:
                rows.append(cells)
                lines.append(line)
            size += sum(map(len, cells)) + ROW_OVERHEAD
            if size >= CHUNK_CHARACTERS:
                break
        if not size:
            return
        yield Rows([[row[i] for row in rows] for i in range(width)], lines, broken, size)


def joined(chunks: Iterable[Chunk]) -> Iterator[Chunk]:
    """Small files together, so that they cost no more than one large file."""
    held: Chunk | None = None
    for chunk in chunks:
        if held and (
            chunk.size >= CHUNK_CHARACTERS or (held.names is None) != (chunk.names is None)
        ):
            yield held
            held = None
        if held is None:
            held = chunk
        else:
            held.extend(chunk)
        if held.size >= CHUNK_CHARACTERS:
            yield held
            held = None
    if held:
        yield held
