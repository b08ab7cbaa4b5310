"""Parquet. The fields of a struct are columns such as "review.text"."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from lexicon._base import limits
from lexicon._base.errors import needs_extra
from lexicon._corpus.formats.cells import cell_text, refusing_damage, unpacked
from lexicon._corpus.formats.table import Table, first_records
from lexicon._corpus.input.chunk import ROW_OVERHEAD, Record, Rows
from lexicon._corpus.input.source import Source, check_expansion, too_long

_BATCH, _HEAD_BATCH = 2048, 128


def _leaves(fields: Iterable[Any], above: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    for field in fields:
        if str(field.type).startswith("struct"):
            yield from _leaves(field.type, (*above, field.name))
        else:
            yield *above, field.name


def _cells(batch: Any, path: tuple[str, ...], errors: str) -> list[str]:
    array = batch[path[0]]
    for name in path[1:]:
        array = array.flatten()[array.type.get_field_index(name)]
    return _texts(array, errors)


def _texts(array: Any, errors: str) -> list[str]:
    """Python's own times hold no nanoseconds, and its zones need a database."""
    kind = str(array.type)
    if kind.startswith("timestamp") and array.type.tz:
        return [
            cell and f"{cell}Z"
            for cell in _texts(array.cast(f"timestamp[{array.type.unit}]"), errors)
        ]
    if kind in ("string", "large_string") or kind.startswith(
        ("int", "uint", "date", "time", "dur")
    ):
        return list(array.cast("large_string").fill_null("").to_pylist())
    if "time" not in kind and "duration" not in kind:
        return [cell_text(value, errors) for value in array.to_pylist()]
    if kind.startswith("dictionary"):
        return _texts(array.dictionary_decode(), errors)
    if kind.startswith("struct"):
        fields = (_texts(field, errors) for field in array.flatten())
        return [*map(", ".join, zip(*fields, strict=True))]
    return [", ".join(_texts(cell.values, errors)) if cell.is_valid else "" for cell in array]


def parquet_table(source: Source) -> Table:
    with needs_extra("formats", "reading Parquet"):
        from pyarrow import parquet

    with refusing_damage(source, "a Parquet file"):
        file = parquet.ParquetFile(unpacked(source), pre_buffer=False, buffer_size=1 << 20)
        paths = list(_leaves(file.schema_arrow))
        for group in map(file.metadata.row_group, range(file.num_row_groups)):
            for part in map(group.column, range(group.num_columns)):
                sizes = part.total_compressed_size, part.total_uncompressed_size
                check_expansion(source.name, *sizes)

    def batches(
        indices: Sequence[int], errors: str = source.errors, size: int = _BATCH
    ) -> Iterator[Rows]:
        wanted, first = [paths[i] for i in indices], 1
        with refusing_damage(source, "a Parquet file"):
            tops = list(dict.fromkeys(path[0] for path in wanted))
            for batch in file.iter_batches(size, columns=tops, use_threads=False):
                columns = [_cells(batch, path, errors) for path in wanted]
                for row, text in enumerate(
                    columns[0] if batch.nbytes > limits.DOCUMENT_CHARACTERS else ()
                ):
                    if len(text) > limits.DOCUMENT_CHARACTERS:
                        raise too_long(f"{source.name}, line {first + row}")
                lines = range(first, first := first + len(batch))
                yield Rows(columns, lines, [], batch.nbytes + ROW_OVERHEAD * len(batch))

    def head() -> Iterator[Record]:
        # A column of pictures must not stop the look at all columns.
        found = batches(range(len(paths)), "ignore", _HEAD_BATCH)
        return iter(first_records(record for rows in found for record in rows.records()))

    names = [".".join(path) for path in paths]
    strings = [field.name for field in file.schema_arrow if "string" in str(field.type)]
    return Table(names, batches, head, rows=file.metadata.num_rows, strings=strings)
