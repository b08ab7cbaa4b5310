"""One file of any format as chunks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice

from lexicon import _limits
from lexicon._choices import Format
from lexicon._corpus import columns, delimited
from lexicon._corpus.archives import Archives
from lexicon._corpus.chats import chat_table, is_chat
from lexicon._corpus.chunk import Chunk, Remark, chunks_of_lines, chunks_of_records
from lexicon._corpus.contents import (
    Head,
    choose_text,
    identifying_columns,
    ratings_column,
    titles_left_out,
)
from lexicon._corpus.corpus import Corpus
from lexicon._corpus.files import File, format_of
from lexicon._corpus.json_tables import json_table
from lexicon._corpus.letters import FILES_TRIED, LINES_TRIED, are_letters
from lexicon._corpus.no_answer import is_no_answer
from lexicon._corpus.source import ENCODING_CURE, Source, codec, name_of, open_source, too_long
from lexicon._corpus.table import Record, Table, table_of_rows, with_constants
from lexicon._errors import LexiconError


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
            if size > _limits.DOCUMENT_CHARACTERS:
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
        from lexicon._corpus.parquet import parquet_table

        return parquet_table(source)
    if kind in ("xlsx", "xls", "ods"):
        from lexicon._corpus.workbooks import workbook_table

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


def _records(
    corpus: Corpus, table: Table, file: str, wanted: Sequence[columns.Column], remarks: list[Remark]
) -> Iterator[Record]:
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
    records = table.records([*texts, *others, *identifying])
    if head.extra_headers:
        lines = " and ".join(map(str, head.extra_headers))
        remarks.append(Remark("note", f"In {file}, the header goes on in line {lines}."))
        records = (record for record in records if record[0] not in head.extra_headers)
    count, end = len(texts), len(texts) + len(others)
    if count == 1 and columns.RECORD not in wanted:
        return records

    def gathered(cells: Sequence[str]) -> list[str]:
        text = cells[0] if count == 1 else _joined(cells[:count])
        return [text, *cells[count:end], "\t".join(cells[end:])]

    return ((n, cells if isinstance(cells, str) else gathered(cells)) for n, cells in records)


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
        return chunks_of_lines(part, len(wanted))
    if kind == "text":
        if not (file.label and [column.role for column in named] == ["label"]):
            raise LexiconError(
                f"{whole.name} is read as plain text, which has no {[*named, text][0].role} "
                "column; give a table with a header, or name its format with `format`"
            )
        records: Iterator[Record] = (
            (n, [line, file.label, ""]) for n, line in enumerate(part.lines(), 1)
        )
    elif kind == "document":
        table = with_constants(_whole_file(file, whole), file.partition)
        found = [c.index(table.names, whole.name) for c in (text, *named)]
        records = table.records([*found, table.names.index("file")])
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
