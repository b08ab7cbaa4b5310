"""What every format with columns is read as, and how its header is found."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from lexicon._corpus.input.chunk import Record, Rows, batched
from lexicon._corpus.input.columns import Column, is_question

ROWS_SEARCHED = 30
_LONGEST_TITLE, _MOST_HEADER_ROWS = 5, 3
_HEAD_ROWS, _HEAD_CHARACTERS = 300, 1 << 17


class Table(NamedTuple):
    names: Sequence[str]
    batches: Callable[[Sequence[int]], Iterator[Rows]]  # Takes the columns' indices.
    head: Callable[[], Iterator[Record]]  # The first rows with all their cells, quickly.
    header_line: int = 0
    rows: int | None = None  # If the file says.
    strings: Sequence[str] = ()  # The columns that the file itself types as text.

    def records(self, indices: Sequence[int]) -> Iterator[Record]:
        return chain.from_iterable(rows.records() for rows in self.batches(indices))


@dataclass(frozen=True)
class Header:
    names: list[str]
    line: int  # Rows start after it.
    delimiter: str = ""
    # What tells a short row from a broken one: csrc/tables/delimited.h.
    starts_with_digit: bool = False
    least_width: int | None = None

    @property
    def is_lone_name(self) -> bool:
        return sum(map(bool, self.names)) == 1

    @property
    def is_unmistakable(self) -> bool:
        """Prose that happens to hold "review" between commas has spaces after them."""
        return not self.is_lone_name and not any(name.startswith(" ") for name in self.names)

    def numbered(self) -> "Header":
        """For a table that starts with data: this row is the first of it."""
        return Header([str(i) for i in range(1, len(self.names) + 1)], 0, self.delimiter)


def _is_data(row: Header, readings: list[list[Header]]) -> bool:
    """Whether it stands under the table's real header, though one of its cells is a wanted name.
    Only a survey's second and third rows name columns too, and they hold no numbers."""
    filled = [name.strip() for name in row.names if name.strip()]
    above = sum(
        other.line < row.line
        and other.delimiter == row.delimiter
        and len(other.names) >= len(row.names)
        and sum(map(bool, other.names)) >= max(len(filled) / 2, 2)
        for choices in readings
        for other in choices
    )
    return above > (0 if any(map(str.isdecimal, filled)) else _MOST_HEADER_ROWS)


def is_second_header(cells: Sequence[str], names: Sequence[str]) -> bool:
    """SurveyMonkey's, which names the boxes under each question."""
    pairs = zip(cells, names, strict=False)
    return any(
        cell == "Open-Ended Response" or (cell == "Response" and is_question(name))
        for cell, name in pairs
    )


def choose_header(readings: list[list[Header]], key: Column) -> Header:
    """Of each row's possible readings, the first that names `key`; failing that, the likeliest."""
    named = [header for row in readings for header in row if key.matches(header.names)]
    if key.name is not None:
        named = [header for header in named if not _is_data(header, readings)]
    if not named:
        widest = (row[0] for row in readings[:_LONGEST_TITLE])
        return next((header for header in widest if header.is_unmistakable), readings[0][0])
    first = named[0]
    for above in (each for row in readings for each in row if each.delimiter == first.delimiter):
        is_above = above.line == first.line - 1 and len(above.names) == len(first.names)
        if is_above and is_second_header(first.names, above.names):
            return above
    if key.name is None and (filled := sum(map(bool, first.names))) > 2:
        # A full row of names above it is no title: this one is data, or a second header row.
        for above in (row[0] for row in readings if row[0].line < first.line):
            names = set(filter(None, above.names))
            if len(names) >= filled and not any(name[0].isdigit() for name in names):
                return above
    if first.is_lone_name:
        # "Reviews" may be a title above the real header.
        near = (header for header in named if header.line <= first.line + _LONGEST_TITLE)
        return next((header for header in near if header.is_unmistakable), first)
    return first


def first_records(records: Iterator[Record]) -> list[Record]:
    found, size = [], 0
    for record in islice(records, _HEAD_ROWS):
        found.append(record)
        if (size := size + sum(map(len, record[1]))) > _HEAD_CHARACTERS and len(found) > 5:
            break
    return found


def table_of_rows(
    names: Sequence[str],
    records: Callable[[Sequence[int]], Iterator[Record]],
    header_line: int = 0,
    rows: int | None = None,
) -> Table:
    return Table(
        names,
        lambda indices: batched(records(indices), len(indices)),
        lambda: iter(first_records(records(range(len(names))))),
        header_line,
        rows,
    )


def with_constants(table: Table, constants: Mapping[str, str]) -> Table:
    """With more columns, each of one value."""
    more = {name: value for name, value in constants.items() if name not in table.names}
    width, values = len(table.names), list(more.values())

    def batches(indices: Sequence[int]) -> Iterator[Rows]:
        own = [i for i in indices if i < width] or [0]
        for rows in table.batches(own):
            columns = dict(zip(own, rows.columns, strict=True))
            columns |= {i: [values[i - width]] * len(rows.lines) for i in indices if i >= width}
            yield rows._replace(columns=[columns[i] for i in indices])

    def head() -> Iterator[Record]:
        return ((n, c if isinstance(c, str) else [*c[:width], *values]) for n, c in table.head())

    return (
        table._replace(names=[*table.names, *more], batches=batches, head=head) if more else table
    )
