"""CSV and TSV as spreadsheets and scripts save them."""

import csv
import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

from lexicon import _native
from lexicon._base import limits
from lexicon._base.choices import Quoting
from lexicon._base.errors import LexiconError
from lexicon._corpus.formats.table import ROWS_SEARCHED, Header, Table, choose_header, first_records
from lexicon._corpus.input import chunk
from lexicon._corpus.input.chunk import Record, Rows
from lexicon._corpus.input.columns import Column
from lexicon._corpus.input.source import Source, too_long

_DELIMITERS = "\t,;|"
_NO_DELIMITER = "\0"
_BAD_WIDTH = "has {} cells where the table has {} (check `delimiter` and `quoting`)"
_BAD_QUOTE = (
    "has a stray or unclosed quote (`quoting='none'` reads quotes as ordinary text, and "
    "`quoting='backslash'` reads \\\" as one)"
)

_ESCAPED = re.compile(rb'\\(["\\])')  # As Spark and MySQL write a quote or a backslash.
_LINE_END, _HEAD_BYTES = re.compile(rb"\r\n?|\n"), 1 << 16

csv.field_size_limit(max(csv.field_size_limit(), limits.DOCUMENT_CHARACTERS))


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


class _Parser:
    """Takes a table's blocks in order."""

    def __init__(self, source: Source, header: Header, columns: Sequence[int]) -> None:
        self._name, self._header, self._columns = source.name, header, columns
        self._held, self._worth_parsing, self._line = list[bytes](), 0, header.line + 1
        self.met_quote = False  # At the start of a cell.

    def rows(self, block: bytes, quoting: Quoting) -> Rows:
        """An empty block is the last."""
        if quoting == "backslash":
            block = _ESCAPED.sub(lambda found: b'""' if found[1] == b'"' else found[1], block)
        self._held.append(block)
        # A cell that is still open is tried again only when its text has doubled.
        is_due = not block or sum(map(len, self._held)) >= self._worth_parsing
        text, names = b"".join(self._held) if is_due else b"", self._header.names
        named = max(i for i, name in enumerate(names, 1) if name)
        short_rows = self._header.starts_with_digit, self._header.least_width or named
        dialect = self._header.delimiter, quoting != "none", len(names), named, *short_rows
        columns, lines, broken, used, self._line, self.met_quote = _native.parse_rows(
            text, not block, self._line, *dialect, self._columns
        )
        if is_due:
            self._held, self._worth_parsing = [text[used:]], 2 * (len(text) - used)
        if len(text) > limits.DOCUMENT_CHARACTERS:
            cells = (pair for column in columns for pair in zip(lines, column, strict=True))
            for line, cell in (*cells, (self._line, text[used:].decode())):
                if len(cell) > limits.DOCUMENT_CHARACTERS:
                    raise too_long(f"{self._name}, the cell at line {line}")
        faults = [
            (before, line, _BAD_QUOTE if cells < 0 else _BAD_WIDTH.format(cells, len(names)))
            for before, line, cells in broken
        ]
        size = chunk.filling(used) + chunk.ROW_OVERHEAD * (len(lines) + len(faults))
        return Rows(columns, lines.tolist(), faults, size)


def _blocks(source: Source, header: Header, size: int) -> Iterator[bytes]:
    """Those after the header, and then an empty one."""
    skipped = header.line
    for block in source.blocks(size):
        while skipped and block:
            end = _LINE_END.search(block)
            block, skipped = block[end.end() :] if end else b"", skipped - 1
        if block:
            yield block
    yield b""


def _ways(header: Header) -> list[Quoting]:
    return ["csv", "none" if header.delimiter in ("\t", _NO_DELIMITER) else "backslash"]


def _find_quoting(source: Source, header: Header) -> Quoting:
    """Tab files and single columns come both quoted and raw. The reading that breaks fewer rows is
    right; the first quote that does not pair settles it."""
    ways: list[Quoting] = ["csv", "none"] if header.delimiter == "\t" else ["csv"]
    parsers, counts = [_Parser(source, header, []) for _ in ways], np.zeros((len(ways), 2), int)
    for block in _blocks(source, header, chunk.CHUNK_CHARACTERS):
        for parser, way, count in zip(parsers, ways, counts, strict=True):
            rows = parser.rows(block, way)
            if any(fault is _BAD_QUOTE for _, _, fault in rows.broken):
                return "none"
            count += len(rows.broken), len(rows.lines)
    quoted, raw = counts[[0, -1]].tolist()
    if raw != quoted and raw[0] == quoted[0]:
        raise LexiconError(
            f"{source.name} can be read two ways; pass `quoting='csv'` if its quotes enclose "
            "cells, or `quoting='none'` if they are ordinary text"
        )
    return "none" if raw < quoted else "csv"


def _has_escaped_quote(block: bytes) -> bool:
    """A search for one byte is far quicker than one for two."""
    at = block.find(b"\\")
    while at >= 0 and not block.startswith(b'"', at + 1):
        at = block.find(b"\\", at + 1)
    return at >= 0


def _batches(
    source: Source, header: Header, quoting: Quoting | None, size: int, columns: Sequence[int]
) -> Iterator[Rows]:
    """How a table is quoted matters only from its first cell that starts with a quote, or that
    has a backslash before one."""
    parser, may_be_raw = _Parser(source, header, columns), "none" in _ways(header)
    for block in _blocks(source, header, size):
        if quoting is None and not may_be_raw and _has_escaped_quote(block):
            faults = [len(deepcopy(parser).rows(block, way).broken) for way in _ways(header)]
            quoting = None if faults[0] == faults[1] else _ways(header)[faults[1] < faults[0]]
        is_open = quoting is None and may_be_raw
        before = deepcopy(parser) if is_open else parser
        rows = parser.rows(block, quoting or ("none" if may_be_raw else "csv"))
        if is_open and parser.met_quote:
            with source.aside():
                parser, quoting = before, _find_quoting(source, header)
            rows = parser.rows(block, quoting)
        if rows.lines or rows.broken:
            yield rows


def _first_rows(source: Source, header: Header, quoting: Quoting) -> list[Record]:
    batches = _batches(source, header, quoting, _HEAD_BYTES, range(len(header.names)))
    return first_records(record for rows in batches for record in rows.records())


def _with_short_rows(source: Source, header: Header) -> Header:
    """Learns from the first full rows which of the shorter ones are whole."""
    first = _first_rows(source, header, "none" if header.delimiter == "\t" else "csv")
    if not (full := [cells for _, cells in first if not isinstance(cells, str)]):
        return header
    filled = min(max((i for i, cell in enumerate(cells, 1) if cell), default=0) for cells in full)
    has_digits = all(cells[0][:1].isdecimal() for cells in full)
    return replace(header, starts_with_digit=has_digits, least_width=max(filled, 1))


def delimited_table(
    source: Source, key: Column, delimiter: str | None, quoting: Quoting | None, has_header: bool
) -> Table:
    readings = _readings(source, delimiter or _DELIMITERS)
    if not readings:
        raise LexiconError(f"{source.name} is empty; give a file with rows in it")
    header = choose_header(readings, key) if has_header else _header_of_data(source, readings)
    if delimiter and not has_header:
        header = replace(readings[0][0], delimiter=delimiter).numbered()

    header = _with_short_rows(source, header)

    def head() -> Iterator[Record]:
        found = (
            _first_rows(source, header, way) for way in ([quoting] if quoting else _ways(header))
        )
        return iter(min(found, key=lambda rows: sum(isinstance(cells, str) for _, cells in rows)))

    batches = partial(_batches, source, header, quoting, chunk.CHUNK_CHARACTERS)
    return Table(header.names, batches, head, header.line)
