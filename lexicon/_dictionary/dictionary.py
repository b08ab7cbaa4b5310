"""A ranked polarity dictionary, and its CSV file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Self

import numpy as np

from lexicon._arguments import path_of
from lexicon._choices import PathLike
from lexicon._dictionary.entry import COLUMNS, Entry
from lexicon._dictionary.notebook import dictionary_html
from lexicon._dictionary.plot import plot_terms
from lexicon._dictionary.record import read_record, record_path, write_record
from lexicon._dictionary.term_lists import entry_of, read_rows
from lexicon._display.frames import frame_of
from lexicon._errors import LexiconError
from lexicon._output import atomic_write, check_output, text_cell
from lexicon._progress import Progress, current_progress

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

_ALWAYS_WRITTEN = 8


def number_cell(value: object) -> str:
    if isinstance(value, float):
        rounded = f"{value:.4f}"
        return rounded if float(rounded) == value else repr(value)
    return "" if value is None else str(value)


def _cells(column: str, values: list[Any]) -> tuple[str, Iterable[object]]:
    """A column's printf format and values: as number_cell gives them, but quicker."""
    kinds = set(map(type, values))
    if column == "term":
        return "%s", map(text_cell, values)
    if kinds == {float} and np.array_equal(np.round(array := np.array(values), 4), array):
        return "%.4f", values
    return "%s", values if kinds <= {int, str} else map(number_cell, values)


class Dictionary(Mapping[str, Entry]):
    """Entries by term, in the order of their ranks. `record` tells how they were made.

    >>> dictionary = lexicon.build("examples/reviews.csv")
    >>> dictionary["leaks"].polarity
    'negative'
    >>> dictionary.save("dictionary.csv")
    >>> lexicon.Dictionary.load("dictionary.csv") == dictionary
    True
    """

    def __init__(self, entries: Iterable[Entry], record: Mapping[str, Any] | None = None) -> None:
        self._entries = {entry.term: entry for entry in entries}
        self._inputs: list[Path] = []
        self.record = dict(record or {})

    def __getitem__(self, term: str) -> Entry:
        return self._entries[term]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __repr__(self) -> str:
        return f"<Dictionary of {len(self):,} terms>"

    def _repr_html_(self) -> str:
        return dictionary_html(len(self), self.most_positive(), self.most_negative())

    def most_positive(self, count: int = 10) -> list[Entry]:
        """The positive terms, the strongest first."""
        found = (entry for entry in self._entries.values() if entry.polarity == "positive")
        return sorted(found, key=lambda entry: -entry.score)[:count]

    def most_negative(self, count: int = 10) -> list[Entry]:
        """The negative terms, the strongest first."""
        found = (entry for entry in self._entries.values() if entry.polarity == "negative")
        return sorted(found, key=lambda entry: entry.score)[:count]

    def most_specific(self, count: int = 10) -> list[Entry]:
        """The polar terms that set this domain apart from general text."""
        found = (entry for entry in self._entries.values() if entry.specificity)
        return sorted(found, key=lambda entry: -(entry.specificity or 0))[:count]

    def to_frame(self) -> DataFrame:
        """A pandas frame with the columns of the CSV file."""
        return frame_of(self._entries.values(), self._columns())

    def plot(self, path: PathLike | None = None, *, count: int = 15) -> Figure:
        """Draw the top terms of each side; save them if given a .png or .svg path."""
        return plot_terms(self.most_positive(count) + self.most_negative(count)[::-1], path)

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """Read a dictionary, or any list of terms and scores."""
        return cls._load(path_of("path", path), current_progress())

    @classmethod
    def _load(cls, path: Path, progress: Progress) -> Self:
        entries: dict[str, Entry] = {}
        conflicts = []
        for row in read_rows(path):
            entry = entry_of(row, len(entries) + 1)
            if entries.setdefault(row.term, entry).score != entry.score:
                conflicts.append(row)
        if not entries:
            raise LexiconError(f"{path} has no terms; give a dictionary from lexicon build")
        if conflicts:
            progress.warn(
                f"{len(conflicts):,} terms come again with another score, such as "
                f"{conflicts[0].term!r} in {conflicts[0].place}; the first score counts"
            )
        return cls._ranked(entries.values(), read_record(path))

    @classmethod
    def _ranked(cls, entries: Iterable[Entry], record: Mapping[str, Any]) -> Self:
        by = "specificity" if record.get("settings", {}).get("sort") == "specificity" else "score"
        ranked = enumerate(sorted(entries, key=lambda e: -(getattr(e, by) or 0)), 1)
        return cls((e if e.rank == rank else replace(e, rank=rank) for rank, e in ranked), record)

    def save(self, path: PathLike) -> None:
        """Write the CSV file, and its record beside it with ".json" added to the name."""
        path = path_of("path", path)
        for output in (path, record_path(path)):
            check_output(output, self._inputs)
        with atomic_write(path) as file:
            self._write_csv(file)
            file.flush()
            if path.is_file() or not path.exists():
                write_record(path, self.record)

    def _columns(self) -> list[str]:
        entries = self._entries.values()
        optional = COLUMNS[_ALWAYS_WRITTEN:]
        filled = (name for name in optional if any(getattr(e, name) is not None for e in entries))
        return [*COLUMNS[:_ALWAYS_WRITTEN], *filled]

    def _write_csv(self, file: BinaryIO) -> None:
        columns = self._columns()
        entries = self._entries.values()
        styles, cells = zip(
            *(_cells(name, list(map(attrgetter(name), entries))) for name in columns), strict=True
        )
        lines = map(",".join(styles).__mod__, zip(*cells, strict=True))
        file.write("\n".join([",".join(columns), *lines, ""]).encode())
