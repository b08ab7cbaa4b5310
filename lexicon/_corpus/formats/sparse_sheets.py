"""The reader of xlsx and ods allocates the whole rectangle around a sheet's values, and aborts if
it cannot. So a sheet with a stray cell far from its data is first drawn together."""

import re
import zipfile
from io import BytesIO
from typing import BinaryIO

from lexicon._base import limits
from lexicon._base.errors import LexiconError
from lexicon._corpus.input.source import check_expansion

_SMALL_RECTANGLE, _LONGEST_GAP = 1 << 21, 1024
_FILLED_CELL = re.compile(
    rb'(<(?:\w+:)?c (?:[^<>]*? )?r=")([A-Z]{1,7})(\d{1,10})(?="[^<>]*(?<!/)><(?!/))'
)
_WIDE = re.compile(rb' r="[A-Z]{2,}\d{4}| r="[A-Z]{3}| r="[A-Z]\d{7}')
_EMPTY_CELL = rb"<table:(?:covered-)?table-cell[^<>]*/>"
_EMPTY_COLUMNS = re.compile(rb'(number-columns-repeated=")(\d{4,})(?="[^<>]*/>)')
_EMPTY_ROWS = re.compile(
    rb'(number-rows-repeated=")(\d{4,})(?="[^<>]*>(?:\s*%b)*\s*</table:table-row)' % _EMPTY_CELL
)
_ROW_OR_CELL = re.compile(
    rb'<table:table-(row|cell)\b(?:[^<>]*?number-(?:rows|columns)-repeated="(\d+)")?[^<>]*?(/?)>'
)


def _check_size(name: str, columns: int, rows: int) -> None:
    if columns * rows > limits.SHEET_CELLS:
        raise LexiconError(
            f"{name} has values in {columns:,} columns and {rows:,} rows, past the limit of "
            f"{limits.SHEET_CELLS:,} cells; save it as CSV"
        )


def _letters(number: int) -> bytes:
    return _letters((number - 1) // 26) + bytes([65 + (number - 1) % 26]) if number else b""


def _closer(numbers: set[int], longest_gap: int) -> dict[int, int]:
    moved, last, place = {}, 0, 0
    for number in sorted(numbers):
        moved[number] = place = place + min(number - last, longest_gap)
        last = number
    return moved


def _drawn_together_xlsx(name: str, sheet: bytes) -> bytes:
    if not _WIDE.search(sheet):
        return sheet
    letters, rows = set[bytes](), set[int]()
    for cell in _FILLED_CELL.finditer(sheet):
        letters.add(cell[2])
        rows.add(int(cell[3]))
    numbers = {x: sum((c - 64) * 26**i for i, c in enumerate(x[::-1])) for x in letters}
    if max(numbers.values(), default=0) * max(rows, default=0) <= _SMALL_RECTANGLE:
        return sheet
    columns, lines = _closer(set(numbers.values()), 1), _closer(rows, 10)
    _check_size(name, len(columns), max(lines.values()))
    renamed = {old: _letters(columns[number]) for old, number in numbers.items()}
    return _FILLED_CELL.sub(lambda c: b"%b%b%d" % (c[1], renamed[c[2]], lines[int(c[3])]), sheet)


def _drawn_together_ods(name: str, content: bytes) -> bytes:
    for empty in (_EMPTY_COLUMNS, _EMPTY_ROWS):
        content = empty.sub(lambda run: b"%b%d" % (run[1], min(int(run[2]), _LONGEST_GAP)), content)
    rows = columns = row = column = 0
    for tag in _ROW_OR_CELL.finditer(content):
        if tag[1] == b"row":
            row, column = row + int(tag[2] or 1), 0
        else:
            column += int(tag[2] or 1)
            rows, columns = (rows, columns) if tag[3] else (row, max(columns, column))
    _check_size(name, columns, rows)
    return content


def drawn_together(name: str, file: BinaryIO) -> BinaryIO:
    archive, changed = zipfile.ZipFile(file), {}
    for part in archive.infolist():
        check_expansion(name, part.compress_size, part.file_size)
        if "worksheets/" in part.filename or part.filename == "content.xml":
            draw = _drawn_together_ods if part.filename == "content.xml" else _drawn_together_xlsx
            if (after := draw(name, before := archive.read(part))) != before:
                changed[part.filename] = after
    if changed:
        with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
            for part in archive.infolist():
                copy.writestr(part.filename, changed.get(part.filename) or archive.read(part))
    file.seek(0)
    return file
