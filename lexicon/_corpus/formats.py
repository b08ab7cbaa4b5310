"""One file of any format as chunks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lexicon import _limits
from lexicon._choices import Format
from lexicon._corpus import columns, delimited
from lexicon._corpus.chunk import Chunk, chunks_of_lines, chunks_of_records
from lexicon._corpus.corpus import Corpus
from lexicon._corpus.files import File, format_of
from lexicon._corpus.json_lines import json_table
from lexicon._corpus.source import Source, name_of, open_source, too_long
from lexicon._corpus.table import Record, Table
from lexicon._errors import LexiconError


def find_format(corpus: Corpus, file: File, source: Source, has_columns: bool) -> Format:
    if named := corpus.format or format_of(file.path):
        return named
    if file.label:
        return "document"
    if corpus.delimiter or corpus.text_column or corpus.quoting:
        return "csv"
    text = columns.text_column(None)
    if corpus.header and delimited.starts_with_header(source, text):
        return "csv"
    return "csv" if has_columns and not corpus.header else "text"


def _whole_file(file: File, source: Source) -> Table:
    def records(indices: Sequence[int]) -> Iterator[Record]:
        lines, size = [], 0
        for line in source.lines():
            lines.append(line)
            size += len(line)
            if size > _limits.DOCUMENT_CHARACTERS:
                raise too_long(source.name)
        name = str(file.path).encode(errors="replace").decode()
        cells = ["".join(lines), file.label or "", name]
        yield 1, [cells[i] for i in indices]

    return Table(["text", "label", "file"], records)


def open_table(
    corpus: Corpus, kind: Format, source: Source, key: columns.Column, part: Source | None = None
) -> Table:
    if kind == "jsonl":
        return json_table(source, part or source)
    if kind in ("parquet", "xlsx"):
        from lexicon._corpus.typed_tables import parquet_table, xlsx_table

        if kind == "parquet":
            return parquet_table(source)
        return xlsx_table(source, key, corpus.sheet, corpus.header)
    delimiter = corpus.delimiter or ("\t" if kind == "tsv" else None)
    return delimited.delimited_table(source, key, delimiter, corpus.quoting, corpus.header)


def _chunks(
    corpus: Corpus, file: File, whole: Source, part: Source, wanted: Sequence[columns.Column]
) -> Iterator[Chunk]:
    kind = find_format(corpus, file, whole, bool(wanted))
    text = columns.text_column(corpus.text_column)
    if kind == "text" and not wanted and not text.name:
        return chunks_of_lines(part.lines(newline=None), part.name)
    if kind == "text":
        if not (file.label and [column.role for column in wanted] == ["label"]):
            raise LexiconError(
                f"{whole.name} is read as plain text, which has no {[*wanted, text][0].role} "
                "column; give a table with a header, or name its format with `format`"
            )
        records = ((n, [line, file.label]) for n, line in enumerate(part.lines(), 1))
        return chunks_of_records(records, 1, part.name)
    table = (
        _whole_file(file, whole)
        if kind == "document"
        else open_table(corpus, kind, whole, text, part)
    )
    is_only_column = table.names == ["1"] and not text.name
    indices = [0 if is_only_column else text.index(table.names, whole.name)]
    indices += [column.index(table.names, whole.name) for column in wanted]
    return chunks_of_records(table.records(indices), len(wanted), part.name)


def read_file(corpus: Corpus, file: File, wanted: Sequence[columns.Column]) -> Iterator[Chunk]:
    with open_source(file.copy or file.path, corpus.encoding, corpus.encoding_errors) as source:
        part = whole = replace(source, name=name_of(file.path))
        if file.span:
            start, stop = file.span
            name = f"{whole.name} from byte {start}" if start else whole.name
            part = replace(whole, name=name, start=start, stop=stop)
        reported = 0
        for chunk in _chunks(corpus, file, whole, part, wanted):
            if chunk.skipped and not corpus.skip_bad_rows:
                raise LexiconError(f"{chunk.skipped[0][1]}; mend it, or pass `skip_bad_rows=True`")
            chunk.bytes_read = max(part.bytes_read() - reported, 0)
            reported += chunk.bytes_read
            yield chunk
