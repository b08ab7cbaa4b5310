"""CSV and TSV as spreadsheets and scripts save them."""

import csv
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from lexicon._corpus.columns import Column
from lexicon._corpus.source import Source
from lexicon._errors import LexiconError

Quoting = Literal["csv", "none"]
Record = tuple[int, list[str]]  # The line on which it starts, and its cells.

_DELIMITERS = "\t,;|"
_NO_DELIMITER = "\0"
_LINES_SEARCHED = 30
_LONGEST_TITLE = 5

csv.field_size_limit(sys.maxsize)


class BrokenRowError(LexiconError):
    pass


@dataclass(frozen=True)
class Header:
    names: list[str]
    delimiter: str
    line: int  # Rows start after it.

    @property
    def is_lone_name(self) -> bool:
        return sum(map(bool, self.names)) == 1

    @property
    def is_unmistakable(self) -> bool:
        """Prose that happens to hold "review" between commas has spaces after them."""
        return not self.is_lone_name and not any(name.startswith(" ") for name in self.names)


def _readings(source: Source, delimiters: str) -> list[list[Header]]:
    """Each of the first lines as a header under each delimiter, the one with most cells first."""
    head = list(islice(source.lines(), _LINES_SEARCHED))
    readings = []
    for start, line in enumerate(head):
        if not line.strip(_DELIMITERS + ' "\r\n') or line.startswith("sep="):
            continue
        headers = []
        for delimiter in delimiters:
            reader = csv.reader(head[start:], delimiter=delimiter)
            names = next(reader)
            split_by = delimiter if len(names) > 1 else _NO_DELIMITER
            headers.append(Header(names, split_by, start + reader.line_num))
        readings.append(sorted(headers, key=lambda header: -len(header.names)))
    return readings


def starts_with_header(source: Source, key: Column) -> bool:
    first_line = next(iter(_readings(source, _DELIMITERS)), [])
    return any(header.is_unmistakable and key.matches(header.names) for header in first_line)


def find_header(source: Source, key: Column, delimiter: str | None = None) -> Header:
    """The first row that names the `key` column; failing that, the likeliest row."""
    readings = _readings(source, delimiter or _DELIMITERS)
    if not readings:
        raise LexiconError(f"{source.name} is empty; give a file with a header and rows")
    named = [header for line in readings for header in line if key.matches(header.names)]
    if not named:
        widest = (line[0] for line in readings[:_LONGEST_TITLE])
        return next((header for header in widest if header.is_unmistakable), readings[0][0])
    first = named[0]
    if first.is_lone_name:
        # "Reviews" may be a title above the real header.
        near = (header for header in named if header.line <= first.line + _LONGEST_TITLE)
        return next((header for header in near if header.is_unmistakable), first)
    return first


def _records(source: Source, header: Header, quoting: Quoting) -> Iterator[Record]:
    lines = islice(source.lines(), header.line, None)
    style = csv.QUOTE_MINIMAL if quoting == "csv" else csv.QUOTE_NONE
    reader = csv.reader(lines, delimiter=header.delimiter, quoting=style, strict=True)
    width, line = len(header.names), header.line + 1
    named_width = max(i for i, name in enumerate(header.names, 1) if name)
    try:
        for cells in reader:
            # In a table of one column, an empty cell is a document and not an empty row.
            if any(map(str.strip, cells)) or len(cells) == width == 1:
                if len(cells) < named_width or any(cells[width:]):
                    raise BrokenRowError(
                        f"{source.name}, line {line} has {len(cells)} cells where the header has "
                        f"{width}; mend the row, or check --delimiter and --quoting"
                    )
                yield line, cells
            line = header.line + reader.line_num + 1
    except csv.Error as error:
        raise BrokenRowError(
            f"{source.name}, line {line} has a stray or unclosed quote; mend the row, or pass "
            "--quoting none if quotes are ordinary text in this file"
        ) from error


def _count(records: Iterable[Record]) -> int | None:
    try:
        return sum(1 for _ in records)
    except BrokenRowError:
        return None


def _find_quoting(source: Source, header: Header) -> Quoting:
    """Tab files and single columns come both quoted and raw."""
    if header.delimiter not in ("\t", _NO_DELIMITER):
        return "csv"
    quoted = _count(_records(source, header, "csv"))
    if quoted is None:
        return "none"
    if header.delimiter == "\t" and _count(_records(source, header, "none")) not in (None, quoted):
        raise LexiconError(
            f"{source.name} can be read two ways; pass --quoting csv if its quotes enclose cells, "
            "or --quoting none if they are ordinary text"
        )
    return "csv"


def read_records(source: Source, header: Header, quoting: Quoting | None) -> Iterator[Record]:
    return _records(source, header, quoting or _find_quoting(source, header))
