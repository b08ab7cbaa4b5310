"""Files of any supported kind as one stream of rows."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from lexicon._corpus import columns, delimited
from lexicon._corpus.source import STANDARD_INPUT, Source, open_source
from lexicon._errors import LexiconError
from lexicon._progress import Advance

PathLike = str | os.PathLike[str]
Format = Literal["text", "csv", "tsv"]

_TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
_UNSUPPORTED_SUFFIXES = (".json", ".jsonl", ".ndjson", ".parquet", ".xls", ".xlsx", ".zip")
_ROWS_BETWEEN_REPORTS = 512


class Row(NamedTuple):
    text: str
    id: str | None
    label: str
    file: str
    line: int


class Corpus:
    """Files of documents, and how to read them. The path "-" is standard input."""

    def __init__(
        self,
        *paths: PathLike,
        text_column: str | None = None,
        id_column: str | None = None,
        label_column: str | None = None,
        encoding: str = "utf-8",
        format: Format | None = None,
        delimiter: str | None = None,
        quoting: delimited.Quoting | None = None,
    ) -> None:
        if format not in (None, "text", "csv", "tsv") or quoting not in (None, "csv", "none"):
            raise LexiconError("format must be text, csv or tsv, and quoting csv or none")
        if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n'):
            raise LexiconError(f"--delimiter must be one character, such as ';', not {delimiter!r}")
        self._paths = tuple(map(Path, paths))
        self._text = columns.text_column(text_column)
        self._id = columns.Column("id", id_column)
        self._label = columns.label_column(label_column)
        self._encoding = encoding
        self._format = format
        self._delimiter = delimiter
        self._quoting = quoting

    def __repr__(self) -> str:
        return f"Corpus({', '.join(repr(str(path)) for path in self._paths)})"

    def _size(self) -> int | None:
        if all(path != STANDARD_INPUT and path.is_file() for path in self._paths):
            return sum(path.stat().st_size for path in self._paths)
        return None

    def _rows(self, labelled: bool, advance: Advance) -> Iterator[Row]:
        """Every document in order; `advance` hears of the bytes read."""
        for path in self._paths:
            if path != STANDARD_INPUT and not path.exists():
                raise LexiconError(f"there is no file {path}; check the path")
        for path in self._paths:
            with open_source(path, self._encoding) as source:
                count = reported = 0
                for count, row in enumerate(self._file_rows(path, source, labelled), 1):
                    yield row
                    if count % _ROWS_BETWEEN_REPORTS == 0:
                        advance(source.file.tell() - reported)
                        reported = source.file.tell()
                if not count:
                    raise LexiconError(f"{source.name} is empty; give a file with documents in it")
                advance(source.file.tell() - reported)

    def _file_rows(self, path: Path, source: Source, labelled: bool) -> Iterator[Row]:
        needs_columns = bool(labelled or self._text.name or self._id.name)
        if self._is_table(path, source):
            return self._table_rows(source, labelled)
        if needs_columns:
            raise LexiconError(
                f"{source.name} is read as plain text, which has no {'labels' if labelled else 'columns'}; "
                "give a CSV or TSV file with a header, or pass --format csv if it is one"
            )
        lines = enumerate(source.lines(), 1)
        return (Row(line, None, "", source.name, number) for number, line in lines)

    def _is_table(self, path: Path, source: Source) -> bool:
        if self._format:
            return self._format != "text"
        suffix = Path(path.name.lower().removesuffix(".gz")).suffix
        if suffix in _UNSUPPORTED_SUFFIXES:
            raise LexiconError(f"cannot read {suffix} files; save {source.name} as CSV")
        if suffix in _TABLE_SUFFIXES or self._delimiter or self._text.name:
            return True
        return delimited.starts_with_header(source, self._text)

    def _table_rows(self, source: Source, labelled: bool) -> Iterator[Row]:
        delimiter = self._delimiter or ("\t" if self._format == "tsv" else None)
        header = delimited.find_header(source, self._text, delimiter)
        text = self._text.index(header.names, source.name)
        id_ = self._id.index(header.names, source.name) if self._id.name else None
        label = self._label.index(header.names, source.name) if labelled else None
        for line, cells in delimited.read_records(source, header, self._quoting):
            yield Row(
                cells[text],
                None if id_ is None else cells[id_],
                "" if label is None else cells[label],
                source.name,
                line,
            )
