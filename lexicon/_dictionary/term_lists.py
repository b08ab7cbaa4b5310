"""Lists of terms: our dictionaries as a spreadsheet leaves them, and anyone's table."""

import csv
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain, islice, permutations
from pathlib import Path
from typing import Any

from lexicon._base import limits
from lexicon._base.errors import LexiconError
from lexicon._base.progress import Progress
from lexicon._corpus.formats.files import format_of
from lexicon._corpus.formats.table import Table, table_of_rows
from lexicon._corpus.input.chunk import Record
from lexicon._corpus.input.columns import Column
from lexicon._corpus.input.corpus import Corpus
from lexicon._corpus.input.source import Source, codec, open_source
from lexicon._corpus.opening import open_table
from lexicon._dictionary.entry import COLUMNS, Entry
from lexicon._dictionary.layouts import layout_of, side_named
from lexicon._dictionary.record import record_path
from lexicon._dictionary.rows import CODES, CORRECTION, Row, entry_of, is_score, number_of
from lexicon._dictionary.scoring_cell import SCORING, WORDS, OwnRecord
from lexicon._output.files import unescape_formula

TERM = Column(
    "term", None, ["term", "word terms words token phrase englishword english(en) dicterm"]
)
_SCORE = Column("score", None, ["score yourscore", "value valence weight", "polarity sentiment"])
CATEGORY = Column("category", None, ["emotion affectcategory category sentiment"])
_EVIDENCE = (*COLUMNS[3:], CORRECTION, SCORING, WORDS)
_NO_CODER = re.compile(r"passage \d+|notes?|comments?|remarks?|", re.IGNORECASE)
_BROKEN_SCORE = re.compile(r"n/?a|nan|-?inf(inity)?|#.*|\D* -?\d([.,]\d+)?", re.IGNORECASE)
_MARKS = ("", "0", "0.0", "x", "true", "false", "yes", "no")
_DELIMITERS = "\t;, "
_LINES_TRIED = 30
_SAVE_AS_UTF8 = 'save it as UTF-8 (in a spreadsheet, "CSV UTF-8")'


class _HeaderOfList(Column):
    """Beside a score, "word" is a term and no name of a column."""

    def matches(self, header: Sequence[str]) -> list[int]:
        return [] if _is_row(header) else TERM.matches(header)


def _is_row(cells: Sequence[str]) -> bool:
    is_two_sides = len(cells) > 2 and side_named(cells[1]) * side_named(cells[2]) < 0
    return any(map(is_score, cells[1:2])) and not is_two_sides


def open_list(path: Path, encoding: str | None) -> AbstractContextManager[Source]:
    """A dictionary with its record is ours, and so UTF-8, whatever the other lists are."""
    if record_path(path).is_file():
        return open_source(path, cure=_SAVE_AS_UTF8)
    cure = f"name its encoding with `list_encoding` (such as latin-1), or {_SAVE_AS_UTF8}"
    return open_source(path, codec(encoding or "utf-8", "list_encoding"), cure=cure)


@contextmanager
def listed_table(
    path: Path, encoding: str | None, key: Column, corpus: Corpus | None = None
) -> Iterator[tuple[list[str], Iterator[tuple[str, list[str]]]]]:
    """A table that people keep: its header, and each filled row's place and cells."""

    def rows() -> Iterator[tuple[str, list[str]]]:
        for line, cells in table.records(range(len(table.names))):
            if isinstance(cells, str):
                raise LexiconError(f"{path}, line {line} {cells.partition(' (')[0]}; mend that row")
            if any(own := [unescape_formula(cell).strip() for cell in cells]):
                yield f"{path}, line {line}", own

    named = corpus.encoding if corpus and corpus.encoding != "utf-8" else encoding
    with open_list(path, named) as source:
        kind = (corpus and corpus.format) or format_of(path) or "csv"
        table = open_table(corpus or Corpus(path), kind, source, key)
        yield [unescape_formula(name).strip() for name in table.names], rows()


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[: 1 << 16].strip("\r\n")], delimiter=delimiter), [])


def is_comment(line: str) -> bool:
    """Beside a score, "#fail" and ";)" are terms."""
    if not line.lstrip('"').startswith(("#", ";", "//", "sep=")):
        return False
    is_remark = re.match(r"(?:#+|;+|//)(?: |$)|\"?sep=", line)
    return bool(is_remark) or not any(_has_score(line, delimiter) for delimiter in _DELIMITERS)


def _has_score(line: str, delimiter: str) -> bool:
    cells = _cells(line, delimiter)
    if delimiter == ";" and line.startswith(";;"):
        return any(map(is_score, cells))
    return len(cells) > 1 and (_is_row(cells) or any(map(is_score, cells[2:3])))


def _check_length(source: Source, rows: int | None) -> None:
    limit = limits.DICTIONARY_TERMS
    if rows is None:
        blocks = iter(partial(source.stream().read, 1 << 20), b"")
        rows = sum(block.count(b"\n") for block in blocks) - _LINES_TRIED
    if rows > limit:
        raise LexiconError(f"{source.name} has over {limit:,} terms, the limit; shorten it")


def _headerless(path: Path, source: Source, first: str) -> Table | None:
    for delimiter in _DELIMITERS:
        cells = _cells(first, delimiter)
        if delimiter == " " and re.search("[\t;,]", "".join(cells[:1])):
            break
        is_long = len(cells) == 3 and cells[2] in ("0", "1") and cells[1].isalpha()
        if is_long or (len(cells) > 1 and _is_row(cells)):
            table = open_table(Corpus(path, header=False, delimiter=delimiter), "csv", source, TERM)
            names = ["term", "emotion", "value"] if is_long and not TERM.matches(cells) else None
            return table._replace(names=names or ["term", "score", *table.names[2:]])
    return None


def _with_header_as_row(table: Table) -> Table:
    """What was taken for the header is the first row."""
    cells = table.names

    def records(indices: Sequence[int]) -> Iterator[Record]:
        return chain([(table.header_line, [cells[i] for i in indices])], table.records(indices))

    names = ["term", "score"][:: 1 if is_score(cells[1]) else -1]
    whole = table_of_rows([*names, *[""] * (len(cells) - 2)], records, table.header_line)
    return whole._replace(head=table.head)


def _records(
    source: Source, table: Table, columns: list[int]
) -> Iterator[tuple[str, str, Sequence[str]]]:
    for line, cells in table.records(columns):
        place = f"{source.name}, line {line}"
        if isinstance(cells, str):
            raise LexiconError(f"{place} {cells.partition(' (')[0]}; mend that row")
        if not (term := unescape_formula(cells[0]).strip()):
            raise LexiconError(f"{place} has no term; give it one, or delete the row")
        # A spreadsheet takes these two words for truth values, and saves them in capitals.
        yield place, term.lower() if term in ("TRUE", "FALSE", "True", "False") else term, cells[1:]


def is_marked(cell: str) -> bool:
    """Loughran and McDonald give the year of adding, and a negative one for removing."""
    return (number_of(cell) or 0) > 0 or cell.strip().lower() in ("x", "true", "yes")


def holds_marks(cells: set[str]) -> bool:
    is_mark = (cell.lower() in _MARKS or 0 <= (number_of(cell) or -1) <= 1 for cell in cells)
    return any(cells) and all(is_mark)


def _by_marks(source: Source, table: Table, term: int, sides: dict[int, int]) -> Iterator[Row]:
    for place, word, cells in _records(source, table, [term, *sides]):
        marked = {side for side, cell in zip(sides.values(), cells, strict=True) if is_marked(cell)}
        if side := sum(marked):
            yield Row(place, word.lower() if word.isupper() else word, str(side), {})


def _by_categories(source: Source, table: Table, columns: list[int]) -> Iterator[Row]:
    """A row for each word and category, as NRC has."""
    sides: dict[str, tuple[str, set[int]]] = {}
    for place, word, (category, *mark) in _records(source, table, columns):
        if (side := side_named(category)) and all(map(is_marked, mark)):
            sides.setdefault(word, (place, set()))[1].add(side)
    return (Row(place, w, str(sum(met)), {}) for w, (place, met) in sides.items() if sum(met))


def _by_coders(source: Source, table: Table, term: int) -> Iterator[Row]:
    """A coding sheet has a column for each person. A term's score is their mean."""
    coders = [
        i
        for i, name in enumerate(table.names)
        if i != term and not _NO_CODER.fullmatch(name.strip())
    ]
    is_filled = False
    for place, word, cells in _records(source, table, [term, *coders]):
        codes = [number_of(cell) for cell in cells]
        for cell, code in zip(cells, codes, strict=True):
            if code is None and cell.strip() not in ("", "?"):
                raise LexiconError(
                    f"{place} rates {word[:40]!r} as {cell[:20]!r}; write positive, neutral or "
                    "negative"
                )
        if given := [code for code in codes if code is not None]:
            is_filled = True
            yield Row(place, word, repr(sum(given) / len(given)), {CODES: json.dumps(codes)})
    if not is_filled:
        raise LexiconError(f"{source.name} is a coding sheet that nobody has filled in yet")


def _long_layout(head: list[Sequence[str]]) -> list[int] | None:
    """The columns of NRC's word, category and mark, whatever their names: a word comes again under
    several categories, and two of those are the sides."""
    columns = [[cell.strip().lower() for cell in column] for column in zip(*head, strict=True)]
    for order in permutations(range(3)) if len(columns) == 3 else ():
        words, categories, marks = (columns[i] for i in order)
        is_long = len(set(words)) < len(words) == len(set(zip(words, categories, strict=True)))
        sides = {side_named(name) for name in categories if name in ("positive", "negative")}
        if is_long and len(sides) == 2 and set(marks) <= {"0", "1"} and set(words) - {"0", "1"}:
            return list(order)
    return None


def _rows_of_table(source: Source, table: Table) -> Iterator[Row]:
    names = table.names
    if table.header_line and len(names) > 1 and (_is_row(names) or number_of(names[0]) is not None):
        table = _with_header_as_row(table)
        names = table.names
    term, score, category = (column.matches(names)[:1] for column in (TERM, _SCORE, CATEGORY))
    sides = {
        i: side for i, name in enumerate(names) if (side := side_named(name)) and "top" not in name
    }
    head = [cells for _, cells in table.head() if not isinstance(cells, str)]
    if long := _long_layout(head):
        return _by_categories(source, table, long)
    met = {cells[i].lower() for cells in head for i in category}
    rest = (i for i in range(len(names)) if i not in term + category)
    mark = [i for i in rest if holds_marks({cells[i].strip() for cells in head})][:1]
    # Beside "negative", a value of 1 is a mark and no score.
    has_emotions = any(map(side_named, met)) and (bool(mark) or not all(map(is_score, met)))
    if term and Column("passage", "passage 1").matches(names):
        return _by_coders(source, table, term[0])
    if term and not score and len(set(sides.values())) == 2:
        return _by_marks(source, table, term[0], sides)
    if term and has_emotions and _SCORE.matches(names) != Column("", "score").matches(names):
        return _by_categories(source, table, term + category + mark)
    if not (term and score):
        if len(names) != 2:
            shown = ", ".join(repr(cell[:30]) for cell in names[:12])
            raise LexiconError(
                f"{source.name} is no list of terms (its columns: {shown}); it needs "
                "'term' and 'score'"
            )
        if not (term or score) and _BROKEN_SCORE.fullmatch(names[1].strip()):
            raise LexiconError(
                f"{source.name}, line {table.header_line} gives {names[0][:40]!r} the score "
                f"{names[1][:20]!r}; make that a number, or head the columns 'term' and 'score'"
            )
        term, score = ([1], [0]) if term == [1] or score == [0] else ([0], [1])
    others = {
        n: i for n in _EVIDENCE for i in Column(n, n).matches(names) if [i] not in (term, score)
    }
    return (
        Row(place, word, cells[0], dict(zip(others, cells[1:], strict=True)))
        for place, word, cells in _records(source, table, [*term, *score, *others.values()])
    )


def _rows_of_file(path: Path, source: Source) -> Iterator[Row]:
    kind = format_of(path) or "csv"
    if kind in ("csv", "jsonl"):
        _check_length(source, None)
    if kind == "csv":
        source = replace(source, is_comment=is_comment)
        firsts = list(islice(filter(None, (line[:1000].strip() for line in source.lines())), 5))
        if layout := layout_of(path.name, firsts):
            return layout(source)
        if firsts and (table := _headerless(path, source, firsts[0])):
            return _rows_of_table(source, table)
    table = open_table(Corpus(path), kind, source, _HeaderOfList("term"))
    _check_length(source, table.rows or 0)
    return _rows_of_table(source, table)


def files_of_list(path: Path) -> list[Path]:
    """A folder holds the files of one list, such as positive-words.txt and negative-words.txt."""
    if not path.is_dir():
        return [path]
    files = [
        inner for inner in sorted(path.iterdir()) if inner.is_file() and side_named(inner.name)
    ]
    if not files:
        raise LexiconError(
            f"{path} is a folder without 'positive' or 'negative' files; name a file"
        )
    return files


def read_rows(paths: Sequence[Path], encoding: str | None) -> Iterator[Row]:
    """A row without a place is an inflection, which yields to any word's own row."""
    inflections = []
    for file in chain.from_iterable(map(files_of_list, paths)):
        with open_list(file, encoding) as source:
            for row in _rows_of_file(file, source):
                if row.place:
                    yield row
                else:
                    inflections.append(row)
    yield from inflections


def stop_words_in(path: Path, encoding: str | None) -> list[str]:
    """Snowball's lists have comments after a bar, and others after a hash."""
    with open_list(path, encoding) as source:
        lines = (
            re.sub(r"\|.*|(?:^|\s)(?:#(?!\w)|//).*|^;.*|^#\w+ .*", "", line)
            for line in source.lines()
        )
        return [word for line in lines for word in re.split(r'[\s,;"]+', line) if word]


def read_entries(
    paths: Sequence[Path], progress: Progress, encoding: str | None
) -> tuple[dict[str, Entry], Mapping[str, Any], dict[str, Any]]:
    """With the list's record, and any coders' ratings of each term."""
    entries: dict[str, Entry] = {}
    conflicts, edited, codes, own = [], [], {}, OwnRecord()
    for row in read_rows(paths, encoding):
        entry, is_at_odds = entry_of(row, len(entries) + 1)
        own.add(row)
        if CODES in row.others:
            codes[row.term] = json.loads(row.others[CODES])
        edited += [(row.place, entry)] * is_at_odds
        if entries.setdefault(row.term, entry).score != entry.score and row.place:
            conflicts.append(row)
    if not entries:
        raise LexiconError(f"{paths[0]} has no terms; give a dictionary from lexicon build")
    if conflicts:
        progress.warn(
            f"{len(conflicts):,} terms come again with another score, such as "
            f"{conflicts[0].term!r} in {conflicts[0].place}; the first score counts"
        )
    if edited:
        place, entry = edited[0]
        progress.warn(
            f"{len(edited):,} terms have a polarity that was edited against their score, or "
            f"the reverse; so {entry.term!r} in {place} is {entry.polarity}, at {entry.score:g}"
        )
    return entries, own.or_beside(paths[0]) if len(paths) == 1 else {}, codes
