"""Workbooks: xlsx, ods and xls, whatever their names say."""

import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from io import StringIO
from itertools import islice
from typing import Any, BinaryIO, NamedTuple

from lexicon._base.errors import LexiconError, needs_extra, suggestion
from lexicon._corpus.formats.cells import cell_text, refusing_damage, unpacked
from lexicon._corpus.formats.table import ROWS_SEARCHED, Header, Table, choose_header, table_of_rows
from lexicon._corpus.input.chunk import Record
from lexicon._corpus.input.columns import Column
from lexicon._corpus.input.source import Source, check_expansion

_XLS = b"\xd0\xcf\x11\xe0"
_KIND = "a workbook"
_LAST_CELL, _FEW_CELLS = re.compile(rb'dimension ref="\w+:([A-Z]+)(\d+)"'), 1 << 21


class _Sheet(NamedTuple):
    is_visible: bool
    rows: Callable[[], Iterable[Sequence[Any]]]


def _xls_sheets(file: BinaryIO) -> dict[str, _Sheet]:
    with needs_extra("formats", "reading xls"):
        import xlrd

    book = xlrd.open_workbook(file_contents=file.read(), logfile=StringIO(), ragged_rows=True)

    def value(cell: Any) -> Any:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        kinds = {xlrd.XL_CELL_BOOLEAN: bool(cell.value), xlrd.XL_CELL_ERROR: None}
        return kinds.get(cell.ctype, cell.value)

    def rows(sheet: Any) -> Iterator[list[Any]]:
        return (list(map(value, row)) for row in sheet.get_rows())

    return {
        sheet.name: _Sheet(not sheet.visibility, partial(rows, sheet)) for sheet in book.sheets()
    }


def _has_far_cells(name: str, file: BinaryIO) -> bool:
    """Whether a sheet says that it spans more cells than it has bytes, as one stray value makes
    it."""
    archive, is_sparse = zipfile.ZipFile(file), False
    for part in archive.infolist():
        check_expansion(name, part.compress_size, part.file_size)
        if "worksheets/" in part.filename and (
            last := _LAST_CELL.search(archive.open(part).read(4096))
        ):
            columns = sum((letter - 64) * 26**i for i, letter in enumerate(last[1][::-1]))
            is_sparse |= columns * int(last[2]) > max(part.file_size, _FEW_CELLS)
    file.seek(0)
    return is_sparse


def _sparse_sheets(file: BinaryIO) -> dict[str, _Sheet]:
    """openpyxl is slow, but holds only the cells that have values."""
    with needs_extra("formats", "reading a workbook"):
        import openpyxl

    def rows(sheet: Any) -> Any:
        sheet.reset_dimensions()
        return sheet.values

    sheets = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
    return {s.title: _Sheet(s.sheet_state == "visible", partial(rows, s)) for s in sheets}


def _zipped_sheets(name: str, file: BinaryIO) -> dict[str, _Sheet]:
    if _has_far_cells(name, file):
        return _sparse_sheets(file)
    with needs_extra("formats", "reading a workbook"):
        from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(file)
    sheet_named = cache(partial(book.get_sheet_by_name, load_merged_cells=False))

    def rows(name: str) -> Iterable[Sequence[Any]]:
        return sheet_named(name).iter_rows() if sheet_named(name).height else ()

    return {
        about.name: _Sheet(about.visible == SheetVisibleEnum.Visible, partial(rows, about.name))
        for about in book.sheets_metadata
    }


def _table(source: Source, sheet: _Sheet, key: Column, has_header: bool) -> Table | None:
    def rows() -> Iterator[tuple[int, list[str]]]:
        with refusing_damage(source, _KIND):
            for line, row in enumerate(sheet.rows(), 1):
                if any(map(str.strip, cells := list(map(cell_text, row)))):
                    yield line, cells

    if not (firsts := list(islice(rows(), ROWS_SEARCHED))):
        return None
    width = max(i for _, cells in firsts for i, cell in enumerate(cells, 1) if cell.strip())
    readings = [[Header((cells + [""] * width)[:width], line)] for line, cells in firsts]
    header = choose_header(readings, key) if has_header else readings[0][0].numbered()
    # What stands beside the table is a stray cell, and makes no row.
    named = max(i for i, name in enumerate(header.names, 1) if name)

    def records(indices: Sequence[int]) -> Iterator[Record]:
        for line, cells in rows():
            if line > header.line and any(map(str.strip, cells[:named])):
                yield line, [cells[i] if i < len(cells) else "" for i in indices]

    return table_of_rows(header.names, records, header.line)


def _choose_sheet(
    source: Source, tables: dict[str, Table], key: Column, has_prose: Callable[[Table], bool]
) -> Table:
    if not tables:
        raise LexiconError(f"{source.name} has no visible sheet with rows in it; check the file")
    fitting = [name for name, table in tables.items() if key.matches(table.names)]
    if len(tables) > 1 and not fitting:
        fitting = [name for name, table in tables.items() if has_prose(table)]
    if len(fitting := fitting or [*tables]) > 1:
        listed = ", ".join(map(repr, fitting))
        raise LexiconError(f"{source.name} has several sheets ({listed}); choose with `sheet`")
    return tables[fitting[0]]


def workbook_table(
    source: Source,
    key: Column,
    sheet: str | None,
    has_header: bool,
    has_prose: Callable[[Table], bool],
) -> Table:
    with refusing_damage(source, _KIND):
        file = unpacked(source)
        is_xls = file.read(len(_XLS)) == _XLS
        file.seek(0)
        sheets = _xls_sheets(file) if is_xls else _zipped_sheets(source.name, file)
    if sheet is not None and sheet not in sheets:
        cure = suggestion(sheet, sheets) or f"it has {list(sheets)}"
        raise LexiconError(f"{source.name} has no sheet {sheet!r}; {cure}")
    tried = [sheet] if sheet else [name for name, each in sheets.items() if each.is_visible]
    tables = {
        name: table for name in tried if (table := _table(source, sheets[name], key, has_header))
    }
    return _choose_sheet(source, tables, key, has_prose)
