from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar

from lexicon import _native
from lexicon._corpus.source import Source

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


@dataclass
class Chunk:
    """Enough rows to keep a thread busy for some milliseconds, column by column."""

    texts: Sequence[str]
    cells: list[list[str]]  # The other columns that were asked for.
    files: list[str]
    lines: Sequence[int]
    size: int = 0
    bytes_read: int = 0
    # Each broken row: how many of these rows came before it, and what is wrong.
    skipped: list[tuple[int, str]] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)

    def place(self, row: int) -> str:
        return f"{self.files[row]}, line {self.lines[row]}"

    def extend(self, other: "Chunk") -> None:
        self.skipped += [(len(self.texts) + row, fault) for row, fault in other.skipped]
        self.texts, self.lines = (
            _extended(self.texts, other.texts),
            _extended(self.lines, other.lines),
        )
        for column, more in zip(self.cells, other.cells, strict=True):
            column += more
        self.files += other.files
        self.remarks = list(dict.fromkeys(self.remarks + other.remarks))
        self.size += other.size
        self.bytes_read += other.bytes_read


def chunks_of_lines(source: Source, width: int) -> Iterator[Chunk]:
    """With `width` blank columns."""
    first = 1
    for block in source.blocks(CHUNK_CHARACTERS):
        texts = _native.Lines(block)
        # A block ends with its last whole line, and is still a full chunk.
        size = max(len(block), CHUNK_CHARACTERS * (2 * len(block) > CHUNK_CHARACTERS))
        lines = range(first, first + len(texts))
        cells = [[""] * len(texts) for _ in range(width)]
        yield Chunk(
            texts, cells, [source.name] * len(texts), lines, size + ROW_OVERHEAD * len(texts)
        )
        first += len(texts)


def chunks_of_records(
    records: Iterator[tuple[int, Sequence[str] | str]], width: int, file: str
) -> Iterator[Chunk]:
    """Each record has the text, then `width` other cells."""
    while True:
        rows: list[Sequence[str]] = []
        lines, skipped, size = [], [], 0
        for line, cells in records:
            if isinstance(cells, str):
                skipped.append((len(rows), f"{file}, line {line} {cells}"))
            else:
                rows.append(cells)
                lines.append(line)
            size += sum(map(len, cells)) + ROW_OVERHEAD
            if size >= CHUNK_CHARACTERS:
                break
        if not size:
            return
        texts, *others = ([row[i] for row in rows] for i in range(width + 1))
        yield Chunk(texts, others, [file] * len(rows), lines, size, skipped=skipped)


def joined(chunks: Iterable[Chunk]) -> Iterator[Chunk]:
    """Small files together, so that they cost no more than one large file."""
    held: Chunk | None = None
    for chunk in chunks:
        if held and chunk.size >= CHUNK_CHARACTERS:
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
