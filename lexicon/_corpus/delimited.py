"""CSV and TSV as spreadsheets and scripts save them."""

import csv
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from operator import itemgetter
from typing import Literal

from lexicon import _limits
from lexicon._choices import Quoting
from lexicon._corpus.columns import Column
from lexicon._corpus.source import Source, too_long
from lexicon._corpus.table import ROWS_SEARCHED, Header, Record, Table, choose_header, first_records
from lexicon._errors import LexiconError

_DELIMITERS = "\t,;|"
_NO_DELIMITER = "\0"
_BAD_WIDTH = "has {} cells where the table has {} (check `delimiter` and `quoting`)"
_BAD_QUOTE = "has a stray or unclosed quote (`quoting='none'` reads quotes as ordinary text)"

csv.field_size_limit(max(csv.field_size_limit(), _limits.DOCUMENT_CHARACTERS))


def _readings(source: Source, delimiters: str) -> list[list[Header]]:
    """Each of the first lines as a header under each delimiter, the one with most cells first."""
    head = [line[: 1 << 16] for line in islice(source.lines(), ROWS_SEARCHED)]
    readings = []
    for start, line in enumerate(head):
        if not line.strip(_DELIMITERS + ' "\r\n') or line.lstrip('"').startswith("sep="):
            continue
        headers = []
        for delimiter in delimiters:
            reader = csv.reader(head[start:], delimiter=delimiter)
            names = next(reader)
            split_by = delimiter if len(names) > 1 else _NO_DELIMITER
            headers.append(Header(names, start + reader.line_num, split_by))
        readings.append(sorted(headers, key=lambda header: -len(header.names)))
    return readings


def starts_with_header(source: Source, key: Column) -> bool:
    first_line = next(iter(_readings(source, _DELIMITERS)), [])
    return any(header.is_unmistakable and key.matches(header.names) for header in first_line)


def _header_of_data(source: Source, readings: list[list[Header]]) -> Header:
    """Without a header, the delimiter is the one that splits all the first rows alike."""
    fitting = []
    for first in readings[0]:
        rows = csv.reader(islice(source.lines(), ROWS_SEARCHED), delimiter=first.delimiter)
        widths = [len(row) for row in rows if row]
        if len(first.names) > 1 and 2 * widths.count(len(first.names)) > len(widths):
            fitting.append(first)
    if tabbed := [header for header in fitting if header.delimiter == "\t"]:
        return tabbed[0].numbered()
    if len(fitting) > 1:
        choices = " or ".join(repr(header.delimiter) for header in fitting)
        raise LexiconError(f"{source.name} can be read two ways; pass `delimiter` {choices}")
    return (fitting[0] if fitting else Header([""], 0, _NO_DELIMITER)).numbered()


class _Rewinding:
    """Lines, of which those that a broken row swallowed can be read again."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = lines
        self._again: deque[str] = deque()
        self.taken: list[str] = []

    def __iter__(self) -> Iterator[str]:
        while line := self._again.popleft() if self._again else next(self._lines, ""):
            self.taken.append(line)
            yield line

    def keep_only_first(self) -> None:
        self._again.extendleft(reversed(self.taken[1:]))
        self.taken.clear()


def _records(source: Source, header: Header, quoting: Quoting) -> Iterator[Record]:
    lines = _Rewinding(islice(source.lines(), header.line, None))
    style: Literal[0, 3] = csv.QUOTE_MINIMAL if quoting == "csv" else csv.QUOTE_NONE
    width, line = len(header.names), header.line + 1
    named_width = max(i for i, name in enumerate(header.names, 1) if name)
    while True:
        try:
            for cells in csv.reader(lines, delimiter=header.delimiter, quoting=style, strict=True):
                # In a table of one column, an empty cell is a document and not an empty row.
                if len(cells) == width and (width == 1 or cells[0].strip()):
                    yield line, cells
                elif any(map(str.strip, cells)):
                    if len(cells) < named_width or any(cells[width:]):
                        yield line, _BAD_WIDTH.format(len(cells), width)
                    else:
                        yield line, cells + [""] * (width - len(cells))
                line += len(lines.taken)
                lines.taken.clear()
            return
        except csv.Error as error:
            if "field limit" in str(error):
                raise too_long(f"{source.name}, the cell at line {line}") from error
            yield line, _BAD_QUOTE
            lines.keep_only_first()
            line += 1


def _survey(source: Source, header: Header, quoting: Quoting) -> tuple[int, int] | None:
    """The broken rows and all rows; or None where the quotes do not pair."""
    broken = rows = 0
    for _, cells in _records(source, header, quoting):
        if cells is _BAD_QUOTE:
            return None
        broken += isinstance(cells, str)
        rows += 1
    return broken, rows


def _find_quoting(source: Source, header: Header) -> Quoting:
    """Tab files and single columns come both quoted and raw."""
    if header.delimiter not in ("\t", _NO_DELIMITER):
        return "csv"
    quoted = _survey(source, header, "csv")
    if quoted is None:
        return "none"
    raw = _survey(source, header, "none") if header.delimiter == "\t" else None
    if raw is None or raw == quoted:
        return "csv"
    if raw[0] == quoted[0]:
        raise LexiconError(
            f"{source.name} can be read two ways; pass `quoting='csv'` if its quotes enclose "
            "cells, or `quoting='none'` if they are ordinary text"
        )
    return "none" if raw < quoted else "csv"


def delimited_table(
    source: Source, key: Column, delimiter: str | None, quoting: Quoting | None, has_header: bool
) -> Table:
    readings = _readings(source, delimiter or _DELIMITERS)
    if not readings:
        raise LexiconError(f"{source.name} is empty; give a file with rows in it")
    header = choose_header(readings, key) if has_header else _header_of_data(source, readings)
    if delimiter and not has_header:
        header = replace(readings[0][0], delimiter=delimiter).numbered()

    def records(columns: Sequence[int]) -> Iterator[Record]:
        first = columns[0]
        pick = itemgetter(*columns) if len(columns) > 1 else itemgetter(slice(first, first + 1))
        for line, cells in _records(source, header, quoting or _find_quoting(source, header)):
            yield line, cells if isinstance(cells, str) else pick(cells)

    def head() -> Iterator[Record]:
        is_plain = header.delimiter in ("\t", _NO_DELIMITER) and not quoting
        tried: list[Quoting] = ["csv", "none"] if is_plain else [quoting or "csv"]
        found = (first_records(_records(source, header, each)) for each in tried)
        return iter(min(found, key=lambda rows: sum(isinstance(cells, str) for _, cells in rows)))

    return Table(header.names, records, head, header.line)
