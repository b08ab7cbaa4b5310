"""One file of any format as chunks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from lexicon import _native
from lexicon._base import limits
from lexicon._base.choices import Format
from lexicon._base.errors import LexiconError, refusing_surrogates
from lexicon._corpus.formats import delimited
from lexicon._corpus.formats.archives import Archives
from lexicon._corpus.formats.chats import chat_table, is_chat
from lexicon._corpus.formats.files import File, format_of
from lexicon._corpus.formats.json_tables import json_table
from lexicon._corpus.formats.letters import FILES_TRIED, LINES_TRIED, are_letters
from lexicon._corpus.formats.subtitles import are_subtitles, subtitle_table
from lexicon._corpus.formats.table import Table, table_of_rows, with_constants
from lexicon._corpus.input import columns
from lexicon._corpus.input.chunk import (
    Chunk,
    Record,
    Remark,
    Rows,
    batched,
    chunk_of,
    chunks_of_lines,
)
from lexicon._corpus.input.columns import is_question
from lexicon._corpus.input.corpus import Corpus
from lexicon._corpus.input.no_answer import is_no_answer
from lexicon._corpus.input.source import (
    ENCODING_CURE,
    Source,
    codec,
    name_of,
    open_source,
    too_long,
)
from lexicon._corpus.input.translations import without_originals
from lexicon._corpus.layouts.choice import layout_of
from lexicon._corpus.layouts.contents import (
    Head,
    has_prose,
    identifying_columns,
    ratings_column,
)
from lexicon._corpus.layouts.conversations import is_transcript
from lexicon._corpus.layouts.shapes import WHOLE_FILE, Interpreter, Shape, joined, shaped_chunks
from lexicon._corpus.layouts.surveys import QUESTION

_START_OF_A_NAME = 16  # Characters. Hashing whole documents would take longer than parsing them.


def find_format(corpus: Corpus, file: File, source: Source, has_columns: bool) -> Format:
    if named := corpus.format or format_of(file.place):
        return named
    if file.label:
        return "document"
    if is_chat(source):
        return "whatsapp"
    if are_subtitles(source):
        return "vtt"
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
            if size > limits.DOCUMENT_CHARACTERS:
                raise too_long(source.name)
        name = str(file.place).encode(errors="replace").decode()
        cells = ["".join(lines), file.label or "", name]
        yield 1, [cells[i] for i in indices]

    return table_of_rows(["text", "label", "file"], records)


def open_table(
    corpus: Corpus, kind: Format, source: Source, key: columns.Column, part: Source | None = None
) -> Table:
    if kind in ("json", "jsonl"):
        return json_table(source, part or source)
    if kind == "whatsapp":
        return chat_table(source)
    if kind in ("vtt", "srt"):
        return subtitle_table(source)
    if kind == "parquet":
        from lexicon._corpus.formats.parquet import parquet_table

        return parquet_table(source)
    if kind in ("xlsx", "xls", "ods"):
        from lexicon._corpus.formats.workbooks import workbook_table

        return workbook_table(source, key, corpus.sheet, corpus.header, has_prose)
    delimiter = corpus.delimiter or ("\t" if kind == "tsv" else None)
    return delimited.delimited_table(source, key, delimiter, corpus.quoting, corpus.header)


def _joined(cells: Sequence[str]) -> str:
    return joined([("", cell.strip()) for cell in cells if not is_no_answer(cell)], " ")[0]


def _repeated_headers(rows: Rows, headers: Sequence[Sequence[str]]) -> list[int]:
    """As in files that were joined end to end."""
    names = {name for header in headers for name in (header[0], f"\ufeff{header[0]}")}
    with refusing_surrogates():
        starts = (
            _native.texts_at(texts, np.arange(len(texts)), _START_OF_A_NAME)
            for texts in (rows.columns[0], [*names])
        )
        cells, known = map(_native.text_hashes, starts)
    is_named = np.isin(cells, known, kind="sort")
    return [
        row
        for row in np.flatnonzero(is_named).tolist()
        if [column[row].removeprefix("\ufeff") for column in rows.columns] in headers
    ]


def _batches(
    table: Table, head: Head, indices: list[int], file: str, remarks: list[Remark]
) -> Iterator[Rows]:
    """Of those columns, without the rows that are headers."""
    if head.extra_headers:
        lines = " and ".join(map(str, head.extra_headers))
        remarks.append(Remark("note", f"In {file}, the header goes on in line {lines}."))
    # One cell alone could be a document that happens to be its column's name.
    witness = [i for i in range(len(table.names)) if i != indices[0]][:1] * (len({*indices}) == 1)
    headers = [[row[i] for i in indices + witness] for row in head.headers] * bool(
        table.header_line
    )
    for rows in table.batches(indices + witness):
        if extra := sum(line in head.extra_headers for line in rows.lines[:2]):
            rows = rows.without(range(extra))
        if repeated := _repeated_headers(rows, headers):
            said = f"In {file}, the header is repeated, as in line {rows.lines[repeated[0]]}."
            remarks += [Remark("note", said)] * all("repeated" not in r.said for r in remarks)
            rows = rows.without(repeated)
        yield rows._replace(columns=rows.columns[: len(indices)])


def _chunks_of_table(
    corpus: Corpus,
    table: Table,
    is_one: bool,
    file: str,
    wanted: Sequence[columns.Column],
    interpreter: Interpreter | None,
    remarks: list[Remark],
) -> Iterator[Chunk]:
    head, named = Head.of(table), [column for column in wanted if column != columns.RECORD]
    asked_at = next(
        (i for i, c in enumerate(named) if c.role == "group" and QUESTION.matches([c.name or ""])),
        None,
    )
    layout = layout_of(corpus, head, interpreter, asked_at is not None, is_one, file, remarks)
    texts = layout.columns if isinstance(layout, Shape) else layout
    asked_at = asked_at if isinstance(layout, Shape) and layout.splits else None
    others = [texts[0] if i == asked_at else head.place(c, file) for i, c in enumerate(named)]
    identifying = identifying_columns(head, texts) if columns.RECORD in wanted else []
    labels = (i for i, column in zip(others, named, strict=True) if column.role == "label")
    remarks += (Remark("label", table.names[i]) for i in labels)
    remarks += (Remark("ratings", name) for name in [ratings_column(head)] if name)
    typed = ((c, table.names[i]) for c, i in zip(named, others, strict=True))
    remarks += (Remark("string", c.name or name) for c, name in typed if name in table.strings)
    is_wide = not isinstance(layout, Shape) or (layout.key is None and not layout.note)
    own = head.labels()
    shown = dict.fromkeys(
        own[i] if is_question(own[i]) else table.names[i] or own[i]
        for i in texts[0 if is_wide else -1 :]
    )
    remarks.insert(0, Remark("text", " and ".join(map(repr, shown))))
    if isinstance(layout, Shape):
        remarks += [Remark("note", layout.note)] * bool(layout.note)
        key = texts[0] if layout.key in (None, WHOLE_FILE) else layout.key or 0
        batches = _batches(table, head, [*texts, key, *others, *identifying], file, remarks)
        records = chain.from_iterable(rows.records() for rows in batches)
        yield from shaped_chunks(
            layout, records, len(named), len(others + identifying), asked_at, file
        )
        return
    for rows in _batches(table, head, [*texts, *others, *identifying], file, remarks):
        if (count := len(texts)) > 1:
            whole = list(map(_joined, zip(*rows.columns[:count], strict=True)))
            rows = rows._replace(columns=[whole, *rows.columns[count:]])
        yield chunk_of(rows, len(named), file)


def _chunks(
    corpus: Corpus,
    file: File,
    whole: Source,
    part: Source,
    wanted: Sequence[columns.Column],
    interpreter: Interpreter | None,
    remarks: list[Remark],
) -> Iterator[Chunk]:
    named = [column for column in wanted if column != columns.RECORD]
    kind, given = find_format(corpus, file, whole, bool(named)), corpus._text_columns
    text = columns.text_column(given[0] if given else None)
    reads_speakers = interpreter and not interpreter.keeps_rows and not file.span
    may_be_one = kind == "document" or (kind == "text" and not corpus.format)
    if reads_speakers and may_be_one and (corpus._speakers or is_transcript(whole)):
        table = with_constants(_whole_file(file, whole), file.partition)
        return _chunks_of_table(corpus, table, False, whole.name, wanted, interpreter, remarks)
    if kind == "text" and not named and not given:
        return chunks_of_lines(part)
    if kind == "text":
        if not (file.label and [column.role for column in named] == ["label"]):
            raise LexiconError(
                f"{whole.name} is read as plain text, which has no {[*named, text][0].role} "
                "column; give a table with a header, or name its format with `format`"
            )
        lines = enumerate(part.lines(), 1)
        batches = batched(((n, [line, file.label]) for n, line in lines), 2)
    elif kind == "document":
        table = with_constants(_whole_file(file, whole), file.partition)
        found = [c.index(table.names, whole.name) for c in (text, *named)]
        batches = table.batches([*found, *[table.names.index("file")] * (columns.RECORD in wanted)])
    else:
        table = with_constants(open_table(corpus, kind, whole, text, part), file.partition)
        is_one = kind in ("vtt", "srt") and not corpus._speakers
        return _chunks_of_table(corpus, table, is_one, part.name, wanted, interpreter, remarks)
    return (chunk_of(rows, len(named), part.name) for rows in batches)


@contextmanager
def open_file(corpus: Corpus, file: File, archives: Archives) -> Iterator[Source]:
    if file.member is None:
        with open_source(file.path, corpus.encoding, corpus.encoding_errors) as source:
            yield source
        return
    with archives.unpacked(file.path, file.member) as content:
        decoding = codec(corpus.encoding), corpus.encoding_errors, ENCODING_CURE
        yield Source(name_of(file.place), content, *decoding)


def holds_letters(corpus: Corpus, files: Sequence[File]) -> bool:
    if corpus.format or len(files) < 2 or any(f.label or format_of(f.place) for f in files):
        return False
    firsts = []
    with Archives() as archives:
        for file in files[:: -(-len(files) // FILES_TRIED)]:
            if not (file.member or file.path.is_file()):  # A pipe can be read only once.
                return False
            with open_file(corpus, file, archives) as source:
                if find_format(corpus, file, source, False) != "text":
                    return False
                firsts.append([line[:500].strip() for line in islice(source.lines(), LINES_TRIED)])
    return are_letters(firsts, str(files[0].place.parent))


def read_file(
    corpus: Corpus,
    file: File,
    wanted: Sequence[columns.Column],
    archives: Archives,
    interpreter: Interpreter | None,
) -> Iterator[Chunk]:
    with open_file(corpus, file, archives) as whole:
        part, reported, remarks = whole, 0, list[Remark]()
        if file.span:
            start, stop = file.span
            name = f"{whole.name} from byte {start}" if start else whole.name
            part = replace(whole, name=name, start=start, stop=stop)
        for chunk in _chunks(corpus, file, whole, part, wanted, interpreter, remarks):
            if chunk.skipped and not corpus.skip_bad_rows:
                raise LexiconError(f"{chunk.skipped[0][1]}; mend it, or pass `skip_bad_rows=True`")
            chunk.remarks = remarks[:]
            chunk.bytes_read = max(part.bytes_read() - reported, 0)
            reported += chunk.bytes_read
            yield without_originals(chunk) if interpreter and not interpreter.keeps_rows else chunk
