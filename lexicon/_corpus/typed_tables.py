"""Parquet and xlsx, whose cells have types."""

import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from lexicon import _limits
from lexicon._corpus.columns import Column
from lexicon._corpus.source import Source, check_expansion, too_long
from lexicon._corpus.table import ROWS_SEARCHED, Header, Record, Table, choose_header
from lexicon._errors import LexiconError, needs_extra, suggestion

_FILLED_CELL = rb'c r="([A-Z]{%d,3})(\d{1,10})"[^<>]*(?<!/)><(?!/)'
_PARQUET_BATCH = 512


def cell_text(value: object) -> str:
    """As a CSV export would have it."""
    if value is None or (isinstance(value, float) and value != value):
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.decode() if isinstance(value, bytes) else str(value)


@contextmanager
def _refusing_damage(source: Source, kind: str, *errors: type[Exception]) -> Iterator[None]:
    caught: tuple[type[Exception], ...] = (*errors, OSError, ValueError, OverflowError)
    try:
        yield
    except caught as error:
        reason = str(error).partition("\n")[0][:100]
        raise LexiconError(
            f"{source.name} is not {kind} file, or is damaged ({reason}); export it again, or "
            "name its format with `format`"
        ) from error


def parquet_table(source: Source) -> Table:
    with needs_extra("formats", "reading Parquet"):
        import pyarrow
        from pyarrow import parquet

    with _refusing_damage(source, "a Parquet", pyarrow.ArrowException):
        file = parquet.ParquetFile(source.file, pre_buffer=False, buffer_size=1 << 20)
        names = file.schema_arrow.names
        for group in map(file.metadata.row_group, range(file.num_row_groups)):
            for part in map(group.column, range(group.num_columns)):
                sizes = part.total_compressed_size, part.total_uncompressed_size
                check_expansion(source.name, *sizes)

    def records(indices: Sequence[int]) -> Iterator[Record]:
        wanted, row = [names[i] for i in indices], 0
        with _refusing_damage(source, "a Parquet", pyarrow.ArrowException):
            distinct = list(dict.fromkeys(wanted))
            for batch in file.iter_batches(_PARQUET_BATCH, columns=distinct, use_threads=False):
                columns = (map(cell_text, batch[name].to_pylist()) for name in wanted)
                for cells in zip(*columns, strict=True):
                    row += 1
                    if len(cells[0]) > _limits.DOCUMENT_CHARACTERS:
                        raise too_long(f"{source.name}, line {row}")
                    yield row, cells

    return Table(names, records)


def _choose_sheet(source: Source, headers: dict[str, Header], key: Column) -> str:
    if not headers:
        raise LexiconError(f"{source.name} is empty; give a workbook with rows in it")
    fitting = [name for name, header in headers.items() if key.matches(header.names)] or [*headers]
    if len(fitting) > 1:
        listed = ", ".join(map(repr, fitting))
        raise LexiconError(f"{source.name} has several sheets ({listed}); choose with `sheet`")
    return fitting[0]


def _check_extent(source: Source, sheet: bytes) -> None:
    """The reader allocates the whole rectangle around the values, and aborts if it cannot."""
    if wide := {found[1] for found in re.finditer(_FILLED_CELL % 2, sheet)}:
        letters = max(wide, key=lambda name: (len(name), name))
        columns = sum((letter - ord("@")) * 26**i for i, letter in enumerate(letters[::-1]))
        rows = max(int(found[2]) for found in re.finditer(_FILLED_CELL % 1, sheet))
        if columns * rows > _limits.SHEET_CELLS:
            raise LexiconError(
                f"{source.name} has values as far as column {letters.decode()} and row {rows}, "
                f"past the limit of {_limits.SHEET_CELLS:,} cells; clear stray ones, or save as CSV"
            )


def xlsx_table(source: Source, key: Column, sheet: str | None, has_header: bool) -> Table:
    with needs_extra("formats", "reading xlsx"):
        from python_calamine import CalamineError, CalamineWorkbook

    with _refusing_damage(
        source, "an xlsx", CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError
    ):
        archive = zipfile.ZipFile(source.file)
        for part in archive.infolist():
            check_expansion(source.name, part.compress_size, part.file_size)
            if "worksheets/" in part.filename:
                _check_extent(source, archive.read(part))
        source.file.seek(0)
        book = CalamineWorkbook.from_filelike(source.file)
        if sheet is not None and sheet not in book.sheet_names:
            cure = suggestion(sheet, book.sheet_names) or f"it has {book.sheet_names}"
            raise LexiconError(f"{source.name} has no sheet {sheet!r}; {cure}")
        sheets = {
            name: book.get_sheet_by_name(name) for name in ([sheet] if sheet else book.sheet_names)
        }

    def rows(name: str) -> Iterator[tuple[int, list[str]]]:
        found = sheets[name].iter_rows() if sheets[name].height else ()
        return ((line, [*map(cell_text, row)]) for line, row in enumerate(found, 1))

    headers = {}
    for name in sheets:
        filled = ([Header(cells, line)] for line, cells in rows(name) if any(cells))
        if readings := list(islice(filled, ROWS_SEARCHED)):
            headers[name] = (
                choose_header(readings, key) if has_header else readings[0][0].numbered()
            )
    chosen = _choose_sheet(source, headers, key)
    header = headers[chosen]

    def records(indices: Sequence[int]) -> Iterator[Record]:
        for line, cells in rows(chosen):
            if line > header.line and any(map(str.strip, cells)):
                yield line, [cells[i] for i in indices]

    return Table(header.names, records)
