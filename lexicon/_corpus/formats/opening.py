"""One file of any format as chunks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice

import numpy as np

from lexicon import _native
from lexicon._base import limits
from lexicon._base.choices import Format
from lexicon._base.errors import LexiconError, refusing_surrogates
from lexicon._corpus.formats import delimited
from lexicon._corpus.formats.archives import Archives
from lexicon._corpus.formats.chats import chat_table, is_chat
from lexicon._corpus.formats.contents import (
    Head,
    choose_text,
    identifying_columns,
    ratings_column,
    titles_left_out,
)
from lexicon._corpus.formats.files import File, format_of
from lexicon._corpus.formats.json_tables import json_table
from lexicon._corpus.formats.letters import FILES_TRIED, LINES_TRIED, are_letters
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


def find_format(corpus: Corpus, file: File, source: Source, has_columns: bool) -> Format:
    if named := corpus.format or format_of(file.place):
        return named
    if file.label:
        return "document"
    if is_chat(source):
        return "whatsapp"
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
    if kind == "parquet":
        from lexicon._corpus.formats.parquet import parquet_table

        return parquet_table(source)
    if kind in ("xlsx", "xls", "ods"):
        from lexicon._corpus.formats.workbooks import workbook_table

        return workbook_table(source, key, corpus.sheet, corpus.header)
    delimiter = corpus.delimiter or ("\t" if kind == "tsv" else None)
    return delimited.delimited_table(source, key, delimiter, corpus.quoting, corpus.header)


def _joined(cells: Sequence[str]) -> str:
    """Each ends a sentence, so that a title does not run on into its body."""
    *firsts, last = [cell.strip() for cell in cells if not is_no_answer(cell)] or [""]
    return (
        "".join(cell + (" " if columns.SENTENCE_END.search(cell) else ". ") for cell in firsts)
        + last
    )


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


def _repeated_headers(rows: Rows, headers: Sequence[Sequence[str]]) -> list[int]:
    """As in files that were joined end to end."""
    names = {name for header in headers for name in (header[0], f"\ufeff{header[0]}")}
    with refusing_surrogates():
        is_named = np.isin(_native.text_hashes(rows.columns[0]), _native.text_hashes([*names]))
    return [
        row
        for row in np.flatnonzero(is_named).tolist()
        if [column[row].removeprefix("\ufeff") for column in rows.columns] in headers
    ]


def _batches(
    corpus: Corpus, table: Table, file: str, wanted: Sequence[columns.Column], remarks: list[Remark]
) -> Iterator[Rows]:
    head = Head.of(table)
    texts = _text_columns(corpus, head, file, remarks)
    named = [column for column in wanted if column != columns.RECORD]
    others = [column.index(table.names, file) for column in named]
    identifying = identifying_columns(head, texts) if columns.RECORD in wanted else []
    remarks.append(Remark("text", " and ".join(repr(table.names[i]) for i in texts)))
    labels = (i for i, column in zip(others, named, strict=True) if column.role == "label")
    remarks += (Remark("label", table.names[i]) for i in labels)
    remarks += (Remark("ratings", name) for name in [ratings_column(head)] if name)
    typed = ((c, table.names[i]) for c, i in zip(named, others, strict=True))
    remarks += (Remark("string", c.name or name) for c, name in typed if name in table.strings)
    if head.extra_headers:
        lines = " and ".join(map(str, head.extra_headers))
        remarks.append(Remark("note", f"In {file}, the header goes on in line {lines}."))
    indices = [*texts, *others, *identifying]
    # One cell alone could be a document that happens to be its column's name.
    witness = [i for i in range(len(table.names)) if i != texts[0]][:1] * (len({*indices}) == 1)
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
        rows = rows._replace(columns=rows.columns[: len(indices)])
        if (count := len(texts)) > 1:
            joined = list(map(_joined, zip(*rows.columns[:count], strict=True)))
            rows = rows._replace(columns=[joined, *rows.columns[count:]])
        yield rows


def _chunks(
    corpus: Corpus,
    file: File,
    whole: Source,
    part: Source,
    wanted: Sequence[columns.Column],
    remarks: list[Remark],
) -> Iterator[Chunk]:
    named = [column for column in wanted if column != columns.RECORD]
    kind, given = find_format(corpus, file, whole, bool(named)), corpus._text_columns
    text = columns.text_column(given[0] if given else None)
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
        batches = _batches(corpus, table, whole.name, wanted, remarks)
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
    corpus: Corpus, file: File, wanted: Sequence[columns.Column], archives: Archives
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
            chunk.remarks = remarks[:]
            chunk.bytes_read = max(part.bytes_read() - reported, 0)
            reported += chunk.bytes_read
            yield chunk
