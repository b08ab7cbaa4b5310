"""What every format with columns is read as, and how its header is found."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lexicon._corpus.columns import Column

ROWS_SEARCHED = 30
_LONGEST_TITLE = 5

# The line on which a row starts, and the cells asked for; or, for a broken row, what is wrong.
Record = tuple[int, Sequence[str] | str]


class Table(NamedTuple):
    names: Sequence[str]
    records: Callable[[Sequence[int]], Iterator[Record]]  # Takes the columns' indices.


@dataclass(frozen=True)
class Header:
    names: list[str]
    line: int  # Rows start after it.
    delimiter: str = ""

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


def choose_header(readings: list[list[Header]], key: Column) -> Header:
    """Of each row's possible readings, the first that names `key`; failing that, the likeliest."""
    named = [header for row in readings for header in row if key.matches(header.names)]
    if not named:
        widest = (row[0] for row in readings[:_LONGEST_TITLE])
        return next((header for header in widest if header.is_unmistakable), readings[0][0])
    first = named[0]
    if first.is_lone_name:
        # "Reviews" may be a title above the real header.
        near = (header for header in named if header.line <= first.line + _LONGEST_TITLE)
        return next((header for header in near if header.is_unmistakable), first)
    return first
