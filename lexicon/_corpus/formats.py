"""One file of any format as chunks."""

import re
import statistics
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice, pairwise

from lexicon import _limits
from lexicon._choices import Format
from lexicon._corpus import columns, delimited
from lexicon._corpus.archives import Archives
from lexicon._corpus.chunk import Chunk, Remark, chunks_of_lines, chunks_of_records
from lexicon._corpus.contents import Head, choose_text, titles_left_out
from lexicon._corpus.corpus import Corpus
from lexicon._corpus.files import File, format_of
from lexicon._corpus.json_tables import json_table
from lexicon._corpus.source import ENCODING_CURE, Source, codec, name_of, open_source, too_long
from lexicon._corpus.table import Record, Table, table_of_rows, with_constants
from lexicon._errors import LexiconError

_SENTENCE_END = re.compile(r"[.!?…。！？][\"'”’)]*\s*\Z")
_WIDEST_WRAPPED, _LINES_TRIED = 130, 40
_WRAPPED = Remark(
    "warning",
    "some files look like one document each, wrapped into lines, but every line is read as a "
    "document; pass `format='document'` to read each file whole",
)


def find_format(corpus: Corpus, file: File, source: Source, has_columns: bool) -> Format:
    if named := corpus.format or format_of(file.place):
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
        name = str(file.place).encode(errors="replace").decode()
        cells = ["".join(lines), file.label or "", name]
        yield 1, [cells[i] for i in indices]

    return table_of_rows(["text", "label", "file"], records)


def _is_wrapped(lines: Sequence[str]) -> bool:
    """Lines of much the same length, which break off in the middle of a sentence."""
    filled = [line.strip() for line in islice(lines, _LINES_TRIED) if line.strip()]
    broken = [a for a, b in pairwise(filled) if b[0].islower() and not _SENTENCE_END.search(a)]
    if 3 * len(broken) < len(filled) or not any(map(_SENTENCE_END.search, filled)):
        return False
    widest = max(map(len, filled))
    return widest < _WIDEST_WRAPPED and statistics.median(map(len, broken)) > 0.7 * widest


def open_table(
    corpus: Corpus, kind: Format, source: Source, key: columns.Column, part: Source | None = None
) -> Table:
    if kind in ("json", "jsonl"):
        return json_table(source, part or source)
    if kind == "parquet":
        from lexicon._corpus.parquet import parquet_table

        return parquet_table(source)
    if kind in ("xlsx", "xls", "ods"):
        from lexicon._corpus.workbooks import workbook_table

        return workbook_table(source, key, corpus.sheet, corpus.header)
    delimiter = corpus.delimiter or ("\t" if kind == "tsv" else None)
    return delimited.delimited_table(source, key, delimiter, corpus.quoting, corpus.header)


def _joined(cells: Sequence[str]) -> str:
    """Each ends a sentence, so that a title does not run on into its body."""
    *firsts, last = [cell.strip() for cell in cells if cell.strip()] or [""]
    return "".join(cell + (" " if _SENTENCE_END.search(cell) else ". ") for cell in firsts) + last


def _text_columns(corpus: Corpus, head: Head, file: str, remarks: list[Remark]) -> list[int]:
    if given := corpus._text_columns:
        return [columns.text_column(name).index(head.names, file) for name in given]
    if head.names == ["1"]:
        return [0]
    chosen = choose_text(head, file)
    remarks += (
        Remark(
            "warning",
            f"{head.names[chosen]!r} is read, but not {title!r}; to join the two, give "
            "`text_column` for each",
        )
        for title in titles_left_out(head, chosen)
    )
    return [chosen]


def _records(
    corpus: Corpus, table: Table, file: str, wanted: Sequence[columns.Column], remarks: list[Remark]
) -> Iterator[Record]:
    head = Head.of(table)
    texts = _text_columns(corpus, head, file, remarks)
    others = [column.index(table.names, file) for column in wanted]
    remarks.append(Remark("text", " and ".join(repr(table.names[i]) for i in texts)))
    labels = (i for i, column in zip(others, wanted, strict=True) if column.role == "label")
    remarks += (Remark("label", table.names[i]) for i in labels)
    records = table.records([*texts, *others])
    if head.extra_headers:
        lines = " and ".join(map(str, head.extra_headers))
        remarks.append(Remark("note", f"In {file}, the header goes on in line {lines}."))
        records = (record for record in records if record[0] not in head.extra_headers)
    if (count := len(texts)) == 1:
        return records
    return (
        (line, cells if isinstance(cells, str) else [_joined(cells[:count]), *cells[count:]])
        for line, cells in records
    )


def _chunks(
    corpus: Corpus,
    file: File,
    whole: Source,
    part: Source,
    wanted: Sequence[columns.Column],
    remarks: list[Remark],
) -> Iterator[Chunk]:
    kind, given = find_format(corpus, file, whole, bool(wanted)), corpus._text_columns
    text = columns.text_column(given[0] if given else None)
    if kind == "text" and not wanted and not given:
        return chunks_of_lines(part)
    if kind == "text":
        if not (file.label and [column.role for column in wanted] == ["label"]):
            raise LexiconError(
                f"{whole.name} is read as plain text, which has no {[*wanted, text][0].role} "
                "column; give a table with a header, or name its format with `format`"
            )
        records: Iterator[Record] = (
            (n, [line, file.label]) for n, line in enumerate(part.lines(), 1)
        )
    elif kind == "document":
        table = with_constants(_whole_file(file, whole), file.partition)
        records = table.records([c.index(table.names, whole.name) for c in (text, *wanted)])
    else:
        table = with_constants(open_table(corpus, kind, whole, text, part), file.partition)
        records = _records(corpus, table, whole.name, wanted, remarks)
    return chunks_of_records(records, len(wanted), part.name)


@contextmanager
def open_file(corpus: Corpus, file: File, archives: Archives) -> Iterator[Source]:
    if file.member is None:
        with open_source(file.path, corpus.encoding, corpus.encoding_errors) as source:
            yield source
        return
    with archives.unpacked(file.path, file.member) as content:
        decoding = codec(corpus.encoding), corpus.encoding_errors, ENCODING_CURE
        yield Source(name_of(file.place), content, *decoding)


def read_file(
    corpus: Corpus, file: File, wanted: Sequence[columns.Column], archives: Archives, is_alone: bool
) -> Iterator[Chunk]:
    with open_file(corpus, file, archives) as whole:
        part, reported, remarks = whole, 0, list[Remark]()
        if file.span:
            start, stop = file.span
            name = f"{whole.name} from byte {start}" if start else whole.name
            part = replace(whole, name=name, start=start, stop=stop)
        for chunk in _chunks(corpus, file, whole, part, wanted, remarks):
            if chunk.skipped and not corpus.skip_bad_rows:
                raise LexiconError(f"{chunk.skipped[0][1]}; mend it, or pass `skip_bad_rows=True`")
            may_be_wrapped = not (is_alone or remarks or corpus.format or reported)
            chunk.remarks = (
                [_WRAPPED] if may_be_wrapped and _is_wrapped(chunk.texts) else remarks[:]
            )
            chunk.bytes_read = max(part.bytes_read() - reported, 0)
            reported += chunk.bytes_read
            yield chunk
