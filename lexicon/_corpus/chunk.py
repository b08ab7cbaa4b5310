from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

CHUNK_CHARACTERS = 1 << 20
ROW_OVERHEAD = 32  # So that empty rows, too, fill a chunk.


class Remark(NamedTuple):
    """What the user should hear of how a file was read."""

    about: Literal["text", "label", "note", "warning"]
    said: str  # The column's name, or a sentence.


@dataclass
class Chunk:
    """Enough rows to keep a thread busy for some milliseconds, column by column."""

    texts: list[str]
    cells: list[list[str]]  # The other columns that were asked for.
    files: list[str]
    lines: list[int]
    size: int = 0
    bytes_read: int = 0
    # Each broken row: how many of these rows came before it, and what is wrong.
    skipped: list[tuple[int, str]] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)

    def place(self, row: int) -> str:
        return f"{self.files[row]}, line {self.lines[row]}"

    def extend(self, other: "Chunk") -> None:
        self.skipped += [(len(self.texts) + row, fault) for row, fault in other.skipped]
        self.texts += other.texts
        for column, more in zip(self.cells, other.cells, strict=True):
            column += more
        self.files += other.files
        self.lines += other.lines
        self.remarks = list(dict.fromkeys(self.remarks + other.remarks))
        self.size += other.size
        self.bytes_read += other.bytes_read


def chunks_of_lines(lines: Iterator[str], file: str) -> Iterator[Chunk]:
    first = 1
    while True:
        texts, size = [], 0
        for line in lines:
            texts.append(line)
            size += len(line) + ROW_OVERHEAD
            if size >= CHUNK_CHARACTERS:
                break
        if not texts:
            return
        yield Chunk(texts, [], [file] * len(texts), [*range(first, first + len(texts))], size)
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
        if held is None:
            held = chunk
        else:
            held.extend(chunk)
        if held.size >= CHUNK_CHARACTERS:
            yield held
            held = None
    if held:
        yield held
