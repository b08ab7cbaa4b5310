"""Parquet. The fields of a struct are columns such as "review.text"."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from lexicon import _limits
from lexicon._corpus.cells import cell_text, refusing_damage, unpacked
from lexicon._corpus.source import Source, check_expansion, too_long
from lexicon._corpus.table import Record, Table, table_of_rows
from lexicon._errors import needs_extra

_BATCH = 512


def _leaves(fields: Iterable[Any], above: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    for field in fields:
        if str(field.type).startswith("struct"):
            yield from _leaves(field.type, (*above, field.name))
        else:
            yield *above, field.name


def _cells(batch: Any, path: tuple[str, ...], errors: str) -> Iterator[str]:
    array = batch[path[0]]
    for name in path[1:]:
        array = array.flatten()[array.type.get_field_index(name)]
    return (cell_text(value, errors) for value in array.to_pylist())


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

    def records(indices: Sequence[int], errors: str = source.errors) -> Iterator[Record]:
        wanted, row = [paths[i] for i in indices], 0
        with refusing_damage(source, "a Parquet file"):
            tops = list(dict.fromkeys(path[0] for path in wanted))
            for batch in file.iter_batches(_BATCH, columns=tops, use_threads=False):
                for cells in zip(*(_cells(batch, path, errors) for path in wanted), strict=True):
                    row += 1
                    if len(cells[0]) > _limits.DOCUMENT_CHARACTERS:
                        raise too_long(f"{source.name}, line {row}")
                    yield row, cells

    names = [".".join(path) for path in paths]
    # A column of pictures must not stop the look at all columns.
    head = table_of_rows(names, lambda indices: records(indices, "ignore")).head
    strings = [field.name for field in file.schema_arrow if "string" in str(field.type)]
    return Table(names, records, head, rows=file.metadata.num_rows, strings=strings)
