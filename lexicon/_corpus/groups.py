"""The group or the period of each document."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, get_args

import numpy as np

from lexicon._base import limits
from lexicon._base.arguments import ArgumentError, check_choice
from lexicon._base.arrays import Ids
from lexicon._base.choices import Period
from lexicon._base.errors import LexiconError
from lexicon._base.progress import Progress
from lexicon._corpus.input.chunk import Chunk
from lexicon._corpus.input.no_answer import is_no_answer
from lexicon._corpus.labelling import RowLabels
from lexicon._corpus.values.date_layouts import settled
from lexicon._corpus.values.dates import Readings, period_of, readings_of

_DATES_TRIED = 20


class Sighting(NamedTuple):
    place: str  # Where a key first stands, and as what.
    rows: int
    readings: Readings


Sightings = dict[str, Sighting]


class Groups(NamedTuple):
    column: str
    period: Period | None
    names: list[str]
    numbers: dict[str, int]  # Of each key.

    def of(self, keys: RowLabels) -> Ids:
        """Each row's group, or -1."""
        return np.array([self.numbers.get(key, -1) for key in keys.distinct], np.int32)[keys.places]


def _add(sightings: Sightings, key: str, met: Sighting) -> None:
    earlier = sightings.get(key)
    sightings[key] = earlier._replace(rows=earlier.rows + met.rows) if earlier else met


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _usual_spellings(sightings: Sightings) -> dict[str, str]:
    """Names that differ only in case, spaces or Unicode form are one, under the commonest."""
    usual: dict[str, str] = {}
    for key in sorted(sightings, key=lambda key: (-sightings[key].rows, key)):
        usual.setdefault(_folded(key), unicodedata.normalize("NFC", " ".join(key.split())))
    return {key: usual[_folded(key)] for key in sightings}


@dataclass(frozen=True)
class Grouping:
    """A chunk's cells become keys at once. Only all of them tell whether 03/04 is in March."""

    column: str
    period: Period | None = None
    day_first: bool | None = None

    def __post_init__(self) -> None:
        check_choice("period", self.period, (None, *get_args(Period)))

    def keys(self, chunk: Chunk, cells: Sequence[str]) -> tuple[RowLabels, Sightings]:
        written, keys, sightings = RowLabels.of(cells), [], Sightings()
        _, firsts, counts = np.unique(written.places, return_index=True, return_counts=True)
        for cell, row, count in zip(
            written.distinct, firsts.tolist(), counts.tolist(), strict=True
        ):
            key, readings = "" if self.period and is_no_answer(cell) else cell.strip(), None
            if key and self.period:
                if (readings := readings_of(key)) == {}:
                    raise LexiconError(
                        f"{chunk.place(row)} has {cell[:40]!r} in {self.column!r}, which is no "
                        "date; write it as 2015-03-31, empty the cell, or leave out `period`"
                    )
                key = " ".join(f"{x}:{a}:{b}" for x, (a, b) in (readings or {}).items())
            keys.append(key)
            met = Sighting(f"{cell[:40]!r} in {chunk.place(row)}", count, readings or {})
            _add(sightings, key, met)
        merged = RowLabels.of(keys)
        return RowLabels(merged.distinct, merged.places[written.places]), sightings

    def add(self, sightings: Sightings, more: Sightings) -> None:
        for key, met in more.items():
            _add(sightings, key, met)
        if not self.period and len(sightings) > limits.GROUPS:
            raise LexiconError(
                f"{self.column!r} has over {limits.GROUPS:,} values, the limit of groups; choose "
                "another column for `by`, or add `period` if these are dates"
            )

    def _periods(self, sightings: Sightings, period: Period) -> dict[str, str]:
        cells = {met.place: met.readings for met in sightings.values()}
        stretches, named = settled(cells, period, self.day_first), {}
        for key, (place, *_) in sightings.items():
            if not (name := period_of(stretches[place], period)):
                raise LexiconError(
                    f"{place} names no {period}; pass `period={stretches[place].length!r}`"
                )
            named[key] = name
        return named

    def resolve(self, sightings: Sightings, progress: Progress) -> Groups:
        given = {key: met for key, met in sightings.items() if key}
        named = self._periods(given, self.period) if self.period else _usual_spellings(given)
        if not self.period and _are_dates(named):
            progress.warn(f"each date in {self.column!r} is a group; `period='month'` joins them")
        if "" in sightings:
            progress.warn(
                f"documents with nothing in {self.column!r} are in no group, such as "
                + sightings[""].place.partition(" in ")[2]
            )
        numbers = {name: i for i, name in enumerate(sorted(set(named.values())))}
        if len(numbers) < 2:
            progress.warn(f"{self.column!r} gives fewer than two groups, so none can differ")
        by_key = {key: numbers[name] for key, name in named.items()}
        return Groups(self.column, self.period, list(numbers), by_key)


def _are_dates(cells: Iterable[str]) -> bool:
    tried = list(cells)[:_DATES_TRIED]
    return len(tried) == _DATES_TRIED and all(len(c) > 7 and readings_of(c) for c in tried)


def grouping_of(by: object, period: Period | None, day_first: bool | None) -> Grouping | None:
    """`by` is a column's name, or a value for each text."""
    if by is None and period is not None:
        raise ArgumentError("`period` needs a column of dates; name it with `by`")
    if period is None and day_first is not None:
        raise ArgumentError("the order of day and month matters only with `period`")
    name = by if isinstance(by, str) else str(getattr(by, "name", None) or "group")
    return None if by is None else Grouping(name, period, day_first)
