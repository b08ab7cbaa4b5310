"""Writing a table in the format that its file's name asks for."""

import json
import pickle
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from importlib import import_module
from itertools import islice
from operator import attrgetter, is_not
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, BinaryIO, NamedTuple

from lexicon import _native
from lexicon._base.errors import LexiconError, needs_extra
from lexicon._output.files import atomic_write, text_cell
from lexicon._output.sheets import Sheet, new_workbook

Columns = Sequence[Sequence[Any]]  # Of text, numbers and None.
Write = Callable[[Columns], None]  # Takes some more rows, column by column.

_INTEGER = re.compile("0|-?[1-9][0-9]{0,17}|[1-8][0-9]{18}")  # "007" is a name.
_is_given = partial(is_not, None)
_COMPRESSORS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
_UNWRITTEN = (
    ".xls",
    ".xlsm",
    ".ods",
    ".zip",
    ".zst",
    ".7z",
    ".tar",
    ".pdf",
    ".docx",
    ".html",
    ".htm",
    ".feather",
    ".pkl",
    ".onnx",
)


class Table(NamedTuple):
    names: Sequence[str]
    columns: Columns


def table_of(rows: Iterable[object], names: Sequence[str]) -> Table:
    held = list(rows)
    return Table(names, [list(map(attrgetter(name), held)) for name in names])


def kept_names(taken: Sequence[str], kept: Sequence[str]) -> list[str]:
    """A kept column whose name is taken, such as "label", becomes "input_label"."""
    names = [*taken]
    for name in kept:
        while name.casefold() in map(str.casefold, names):
            name = f"input_{name}"
        names.append(name)
    return names[len(taken) :]


def number_cell(value: object) -> str:
    if isinstance(value, float):
        rounded = f"{value:.4f}"
        return rounded if float(rounded) == value else repr(value)
    return "" if value is None else str(value)


def _cell(value: object) -> bytes:
    written = text_cell(value) if isinstance(value, str) else number_cell(value)
    return written.encode(errors="replace")


@contextmanager
def csv_writer(file: BinaryIO, names: Sequence[str], delimiter: str = ",") -> Iterator[Write]:
    def write(columns: Columns) -> None:
        file.write(_native.table_rows([*map(list, columns)], delimiter, _cell))

    write([[name] for name in names])
    yield write


@contextmanager
def _json_writer(file: BinaryIO, names: Sequence[str], is_array: bool) -> Iterator[Write]:
    before = "[\n" if is_array else ""

    def write(columns: Columns) -> None:
        nonlocal before
        for row in zip(*columns, strict=True):
            line = json.dumps(dict(zip(names, row, strict=True)), ensure_ascii=False)
            file.write((before + line + "\n" * (not is_array)).encode(errors="replace"))
            before = ",\n" if is_array else ""

    yield write
    if is_array:
        file.write(b"\n]\n" if before == ",\n" else b"[]\n")


@contextmanager
def _parquet_writer(
    file: BinaryIO,
    names: Sequence[str],
    types: Mapping[str, type],
    metadata: Mapping[str, str],
    may_be_integers: Callable[[str], bool],
) -> Iterator[Write]:
    """Only the last row tells whether ids are integers, so the rows wait in a draft."""
    with needs_extra("formats", "writing Parquet"):
        import pyarrow
        from pyarrow import parquet

    of_type = {str: pyarrow.string(), int: pyarrow.int64(), float: pyarrow.float64()}
    kinds, integers = dict(types), set(names)

    def write(columns: Columns) -> None:
        for name, column in zip(names, columns, strict=True):
            if first := [type(value) for value in islice(filter(_is_given, column), 1)]:
                kinds.setdefault(name, first[0])
            if name in integers and not (
                kinds.get(name, str) is str and all(map(_INTEGER.fullmatch, filter(None, column)))
            ):
                integers.remove(name)
        pickle.dump(columns, draft)

    with TemporaryFile() as draft:
        yield write
        end, whole = draft.tell(), set(filter(may_be_integers, integers))
        fields = [(n, of_type[int if n in whole else kinds.get(n, str)]) for n in names]
        draft.seek(0)
        with parquet.ParquetWriter(file, pyarrow.schema(fields, dict(metadata))) as writer:
            while draft.tell() < end:
                columns = [
                    [int(cell) if cell else None for cell in cells] if n in whole else list(cells)
                    for n, cells in zip(names, pickle.load(draft), strict=True)
                ]
                writer.write_table(pyarrow.table(columns, schema=writer.schema))


@contextmanager
def _xlsx_writer(file: BinaryIO, names: Sequence[str]) -> Iterator[Write]:
    with new_workbook(file) as book, Sheet(book, "Table", names) as sheet:
        yield lambda columns: sheet.add(zip(*columns, strict=True))


def format_of_output(path: Path | None) -> str:
    """Any name that says nothing else is CSV."""
    suffixes = [suffix.lower() for suffix in path.suffixes[-2:]] if path else []
    is_packed = bool(suffixes) and suffixes[-1] in _COMPRESSORS
    suffix = "".join(suffixes[: -1 if is_packed else None][-1:])
    kind = {".tab": "tsv", ".ndjson": "jsonl", ".pq": "parquet"}.get(suffix, suffix[1:])
    if suffix in _UNWRITTEN or (is_packed and kind in ("xlsx", "parquet")):
        raise LexiconError(
            f"cannot write a table to {path}; end the name with .csv, .tsv, .json or .jsonl (also "
            "with .gz, .bz2 or .xz), .xlsx or .parquet"
        )
    if kind == "parquet":
        with needs_extra("formats", "writing Parquet"):
            import_module("pyarrow")
    return kind if kind in ("tsv", "json", "jsonl", "xlsx", "parquet") else "csv"


@contextmanager
def packed_write(path: Path) -> Iterator[BinaryIO]:
    """Whole or not at all, and compressed if the name says so."""
    with atomic_write(path) as file, ExitStack() as stack:
        name = _COMPRESSORS.get(path.suffix.lower())
        module = import_module(name) if name else None
        if module and name == "gzip":
            # Without a name and a time, the same table gives the same bytes.
            yield stack.enter_context(module.GzipFile("", "wb", 6, file, mtime=0))
        else:
            yield stack.enter_context(module.open(file, "wb")) if module else file


def writer_of(
    kind: str,
    file: BinaryIO,
    names: Sequence[str],
    types: Mapping[str, type] | None = None,
    metadata: Mapping[str, str] | None = None,
    may_be_integers: Callable[[str], bool] = lambda _: False,
) -> AbstractContextManager[Write]:
    """`types` are those of the columns whose first rows may be blank."""
    if kind == "parquet":
        return _parquet_writer(file, names, types or {}, metadata or {}, may_be_integers)
    if kind == "xlsx":
        return _xlsx_writer(file, names)
    if kind in ("json", "jsonl"):
        return _json_writer(file, names, kind == "json")
    return csv_writer(file, names, "\t" if kind == "tsv" else ",")


@contextmanager
def table_writer(
    path: Path, names: Sequence[str], may_be_integers: Callable[[str], bool] = lambda _: False
) -> Iterator[Write]:
    kind = format_of_output(path)
    with (
        packed_write(path) as file,
        writer_of(kind, file, names, may_be_integers=may_be_integers) as write,
    ):
        yield write


def write_table(path: Path, table: Table) -> None:
    with table_writer(path, table.names) as write:
        write(table.columns)


def write_csv(file: BinaryIO, table: Table) -> None:
    with csv_writer(file, table.names) as write:
        write(table.columns)
