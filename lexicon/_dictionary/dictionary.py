"""A ranked polarity dictionary, and its CSV file."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator, Mapping, ValuesView
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from lexicon._base.arguments import path_of
from lexicon._base.choices import PathLike
from lexicon._base.progress import Progress, current_progress
from lexicon._dictionary.entry import COLUMNS, Entry
from lexicon._dictionary.notebook import dictionary_html
from lexicon._dictionary.plot import plot_terms
from lexicon._dictionary.record import FORMAT, bound, record_path, write_record
from lexicon._dictionary.replacing import check_outputs
from lexicon._dictionary.scoring_cell import SCORING, WORDS, scoring_cell, table_id
from lexicon._dictionary.term_lists import read_entries
from lexicon._output.files import written_together
from lexicon._output.frames import frame_of
from lexicon._output.tables import Table, format_of_output, packed_write, table_of, writer_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

_ALWAYS_WRITTEN = 8
Leading = Literal["positive", "negative", "specific"]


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
        self._source: Path | None = None  # Its edits are all in these entries.
        self._codes: dict[str, list[float | None]] = {}  # Each person's, on a coding sheet.
        self.record = dict(record or {})

    def __getitem__(self, term: str) -> Entry:
        return self._entries[term]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def values(self) -> ValuesView[Entry]:
        """The entries, in the order of their ranks."""
        return self._entries.values()

    def __repr__(self) -> str:
        return f"<Dictionary of {len(self):,} terms>"

    def _repr_html_(self) -> str:
        return dictionary_html(len(self), self._leading("positive"), self._leading("negative"))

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

    def _leading(self, of: Leading, count: int = 10) -> list[Entry]:
        """What the views show: a row for each family, and no name or function word."""
        is_sentiment = self.record.get("corpus", {}).get("trust_in_model", 1) == 1
        families: dict[str, Entry] = {}
        for entry in getattr(self, f"most_{of}")(len(self)):
            if len(families) == count:
                break
            # "Awful lounge" says little beside "awful".
            parts = map(self.get, entry.term.split(" ") if " " in entry.term else ())
            echoes = any(part and part.score * entry.score > entry.score**2 / 2 for part in parts)
            if not (echoes or (is_sentiment and entry.kind in ("name", "other"))):
                families.setdefault(entry.family or entry.term, entry)
        return list(families.values())

    @property
    def _is_sentiment(self) -> bool:
        """Or else its sides are others, such as hawkish and dovish."""
        corpus = self.record.get("corpus", {})
        trust = corpus.get("trust_in_model")
        is_trusted = not isinstance(trust, int | float) or trust >= 0.5
        return bool(corpus.get("is_sentiment", is_trusted))

    @property
    def _sides(self) -> dict[str, str]:
        """What the labels call each side."""
        named = self.record.get("corpus", {}).get("sides")
        own = named if isinstance(named, dict) else {}
        return {side: str(own.get(side, side)) for side in ("positive", "negative")}

    def to_frame(self) -> DataFrame:
        """A pandas frame with a column for each field of the entries."""
        return frame_of(self._entries.values(), self._columns())

    def plot(self, path: PathLike | None = None, *, count: int = 15) -> Figure:
        """Draw the top terms of each side; save them if given a .png or .svg path."""
        return plot_terms(
            self._leading("positive", count) + self._leading("negative", count)[::-1], path
        )

    @classmethod
    def load(cls, path: PathLike, *, list_encoding: str | None = None) -> Self:
        """Read a dictionary, or a word list in any of the layouts in docs/formats.md."""
        return cls._load([path_of("path", path)], current_progress(), list_encoding)

    @classmethod
    def _load(cls, paths: list[Path], progress: Progress, encoding: str | None) -> Self:
        entries, record, codes = read_entries(paths, progress, encoding)
        loaded = cls._ranked(entries.values(), record)
        loaded._codes, loaded._source = codes, paths[0].resolve()
        return loaded

    @classmethod
    def _ranked(cls, entries: Iterable[Entry], record: Mapping[str, Any]) -> Self:
        by = "specificity" if record.get("settings", {}).get("sort") == "specificity" else "score"
        ranked = enumerate(sorted(entries, key=lambda e: -(getattr(e, by) or 0)), 1)
        return cls((e if e.rank == rank else replace(e, rank=rank) for rank, e in ranked), record)

    def save(self, path: PathLike, *, force: bool = False) -> None:
        """Write CSV, or the format that the name ends in; and the record, with ".json" added.

        force: also replace a dictionary that somebody has edited.
        """
        path = path_of("path", path)
        check_outputs(
            [path, record_path(path)], self._inputs, force or path.resolve() == self._source
        )
        identity = table_id(self._entries.values()) if self._stands_alone else None
        kind, table = format_of_output(path), self._table(identity)
        with writer_of(kind, held := io.BytesIO(), table.names) as write:
            write(table.columns)
        content = held.getvalue()
        record = bound(self.record, identity, content) if identity else self.record
        with written_together(), packed_write(path) as file:
            file.write(content)
            file.flush()
            if path.is_file() or not path.exists():
                write_record(path, record)

    def _columns(self) -> list[str]:
        entries = self._entries.values()
        optional = COLUMNS[_ALWAYS_WRITTEN:]
        filled = {name for name in optional if any(getattr(e, name) is not None for e in entries)}
        filled |= {"theme"} if "family" in filled else set()
        return [*COLUMNS[:_ALWAYS_WRITTEN], *filter(filled.__contains__, optional)]

    @property
    def _stands_alone(self) -> bool:
        """One of an earlier format is written again as it was."""
        return "tokenizer" in self.record and self.record.get("format", FORMAT) == FORMAT

    def _table(self, identity: str | None = None) -> Table:
        names, columns = table_of(self._entries.values(), self._columns())
        if not (self._stands_alone and self._entries):
            return Table(names, columns)
        more: dict[str, list[str | None]] = {SCORING: [None] * len(self)}
        more[SCORING][0] = more[SCORING][-1] = scoring_cell(
            identity or table_id(self.values()), self.record
        )
        if words := self.record.get("words"):
            more[WORDS] = list(map(words.get, self))
        return Table([*names, *more], [*columns, *more.values()])
