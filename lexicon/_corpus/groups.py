"""The group or the period of each document."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, get_args

import numpy as np

from lexicon import _limits
from lexicon._arguments import ArgumentError, check_choice
from lexicon._arrays import Ids
from lexicon._choices import Period
from lexicon._corpus.chunk import Chunk
from lexicon._corpus.dates import WrittenDate, period_of, written_date
from lexicon._corpus.labelling import RowLabels
from lexicon._errors import LexiconError
from lexicon._progress import Progress

_MISSING = {"", "nan", "nat", "null", "none", "na", "n/a", "#n/a", "-"}
_DATES_TRIED = 20

Sightings = dict[str, str]  # Where each key first stands, and as what.


class Groups(NamedTuple):
    column: str
    period: Period | None
    names: list[str]
    numbers: dict[str, int]  # Of each key.

    def of(self, keys: RowLabels) -> Ids:
        """Each row's group, or -1."""
        return np.array([self.numbers.get(key, -1) for key in keys.distinct], np.int32)[keys.places]


def _date_of(key: str) -> WrittenDate:
    year, month, day, may_be_swapped = map(int, key.split())
    return WrittenDate(year, month, day, bool(may_be_swapped))


@dataclass(frozen=True)
class Grouping:
    """A chunk's cells become keys at once. Only all of them tell whether 03/04 is in March."""

    column: str
    period: Period | None = None
    day_first: bool | None = None

    def __post_init__(self) -> None:
        check_choice("period", self.period, (None, *get_args(Period)))

    def _key(self, cell: str) -> str | None:
        if not self.period:
            return cell.strip()
        if cell.strip().lower() in _MISSING:
            return ""
        found = written_date(cell)
        return found and " ".join(str(int(part)) for part in found)

    def keys(self, chunk: Chunk, cells: Sequence[str]) -> tuple[RowLabels, Sightings]:
        written, keys, sightings = RowLabels.of(cells), [], Sightings()
        firsts = np.unique(written.places, return_index=True)[1].tolist()
        for cell, row in zip(written.distinct, firsts, strict=True):
            if (key := self._key(cell)) is None:
                raise LexiconError(
                    f"{chunk.place(row)} has {cell[:40]!r} in {self.column!r}, which is no date; "
                    "write it as 2015-03-31, empty the cell, or leave out `period`"
                )
            keys.append(key)
            if key not in sightings:
                sightings[key] = f"{cell[:40]!r} in {chunk.place(row)}"
        merged = RowLabels.of(keys)
        return RowLabels(merged.distinct, merged.places[written.places]), sightings

    def add(self, sightings: Sightings, more: Sightings) -> None:
        sightings |= {key: place for key, place in more.items() if key not in sightings}
        if not self.period and len(sightings) > _limits.GROUPS:
            raise LexiconError(
                f"{self.column!r} has over {_limits.GROUPS:,} values, the limit of groups; choose "
                "another column for `by`, or add `period` if these are dates"
            )

    def _is_day_first(self, sightings: Sightings) -> bool:
        dates = {place: _date_of(key) for key, place in sightings.items() if key}
        open_ones = {place: date for place, date in dates.items() if date.may_be_swapped}
        day_first = next((place for place, date in open_ones.items() if date.month > 12), None)
        month_first = next((place for place, date in open_ones.items() if date.day > 12), None)
        if self.day_first is not None:
            if against := month_first if self.day_first else day_first:
                first = "day" if self.day_first else "month"
                raise LexiconError(f"{against} cannot have the {first} first; check that date")
            return self.day_first
        if day_first and month_first:
            raise LexiconError(
                f"{day_first} has the day first, but {month_first} the month; write all dates alike"
            )
        unsettled = (place for place, date in open_ones.items() if date.month != date.day)
        if not (day_first or month_first or self.period == "year") and (one := next(unsettled, "")):
            raise LexiconError(
                f"{one} may have the day or the month first; pass `day_first=True` or "
                "`day_first=False`"
            )
        return bool(day_first)

    def resolve(self, sightings: Sightings, progress: Progress) -> Groups:
        named = {key: key for key in sightings if key}
        if self.period:
            day_first = self._is_day_first(sightings)
            for key in named:
                if not (name := period_of(_date_of(key), self.period, day_first)):
                    raise LexiconError(
                        f"{sightings[key]} names no {self.period}; choose a longer `period`"
                    )
                named[key] = name
        elif _are_dates(named):
            progress.warn(f"each date in {self.column!r} is a group; `period='month'` joins them")
        if "" in sightings:
            progress.warn(
                f"documents with nothing in {self.column!r} are in no group, such as "
                + sightings[""].partition(" in ")[2]
            )
        numbers = {name: i for i, name in enumerate(sorted(set(named.values())))}
        if len(numbers) < 2:
            progress.warn(f"{self.column!r} gives fewer than two groups, so none can differ")
        by_key = {key: numbers[name] for key, name in named.items()}
        return Groups(self.column, self.period, list(numbers), by_key)


def _are_dates(cells: Iterable[str]) -> bool:
    tried = list(cells)[:_DATES_TRIED]
    return len(tried) == _DATES_TRIED and all(len(c) > 7 and written_date(c) for c in tried)


def grouping_of(by: object, period: Period | None, day_first: bool | None) -> Grouping | None:
    """`by` is a column's name, or a value for each text."""
    if by is None and period is not None:
        raise ArgumentError("`period` needs a column of dates; name it with `by`")
    if period is None and day_first is not None:
        raise ArgumentError("the order of day and month matters only with `period`")
    name = by if isinstance(by, str) else str(getattr(by, "name", None) or "group")
    return None if by is None else Grouping(name, period, day_first)
