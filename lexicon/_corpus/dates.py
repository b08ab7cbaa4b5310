"""Dates as people and their tools write them."""

import re
import unicodedata
from datetime import date, datetime, timedelta
from functools import cache, lru_cache
from typing import Any, NamedTuple

from lexicon._choices import Period

_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.年년] ?(\d\d?)(?:[-/.月월] ?(\d\d?)(?!\d)|[月월]?$)|$)")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:t\d|(?:\d{6})?$)")
_YEAR_LAST = re.compile(r"(?<![\d:])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_SPREADSHEET_DAYS = re.compile(r"([2-6]\d{4})(?:[.,]\d+)?")
_UNIX_SECONDS = re.compile(r"(\d{9,10})(?:\d{3}){0,3}(?:\.\d+)?")
_LAST_SHORT_YEAR = 68
# In German, Dutch, French, Spanish, Portuguese and Italian, without accents.
_MONTHS = (
    "januar januari janvier janv enero ene janeiro gennaio gen, "
    "februar februari fevrier fevr febrero fevereiro fev febbraio, "
    "marz mrz maart mrt mars marzo marco, avril avr abril abr aprile, "
    "mai mei mayo maio maggio mag, "
    "juni juin junio junho giugno giu, juli juillet juil julio julho luglio lug, "
    "augustus aout agosto ago, septembre septiembre setembro settembre set, "
    "oktober okt octobre octubre outubro ottobre ott, novembre noviembre novembro, "
    "dezember dez decembre diciembre dic dezembro dicembre"
)


class WrittenDate(NamedTuple):
    """A month or a day that was not given is 0."""

    year: int
    month: int
    day: int
    may_be_swapped: bool = False  # As in 03/04/2015. It is held as if the month came first.


@cache
def _named_months() -> Any:
    from dateutil import parser

    names = parser.parserinfo.MONTHS, _MONTHS.split(", ")
    months = [(*english, *others.split()) for english, others in zip(*names, strict=True)]
    return parser.parser(type("Months", (parser.parserinfo,), {"MONTHS": months})())


def _in_words(text: str) -> WrittenDate:
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    # What it lacks comes from the default, and so differs between the two readings.
    one, other = (
        _named_months().parse(plain, default, ignoretz=True, fuzzy=True)
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
    )
    if one.year != other.year or one.month != other.month:
        raise ValueError("no year or month")
    return WrittenDate(one.year, one.month, one.day * (one.day == other.day))


def _parts(text: str) -> WrittenDate:
    if found := _COMPACT.match(text) or _YEAR_FIRST.match(text):
        year, month, day = (int(part or 0) for part in found.groups())
        return WrittenDate(year, month, day)
    if found := _YEAR_LAST.search(text):
        first, second, year = int(found[1]), int(found[3]), int(found[4])
        year += 0 if year > 99 else 1900 if year > _LAST_SHORT_YEAR else 2000
        if found[2] == ".":
            return WrittenDate(year, second, first)
        return WrittenDate(year, first, second, may_be_swapped=True)
    if found := _SPREADSHEET_DAYS.fullmatch(text):
        known = date(1899, 12, 30) + timedelta(int(found[1]))
    elif found := _UNIX_SECONDS.fullmatch(text):
        known = date(1970, 1, 1) + timedelta(seconds=int(found[1]))
    else:
        return _in_words(text)
    return WrittenDate(known.year, known.month, known.day)


@lru_cache(1 << 14)
def written_date(cell: str) -> WrittenDate | None:
    try:
        found = _parts(unicodedata.normalize("NFKC", cell[:200]).strip().lower())
        month, day = sorted(found[1:3]) if found.may_be_swapped else found[1:3]
        date(found.year, month or 1, day or 1)
    except (ValueError, ArithmeticError):
        return None
    return found


def period_of(written: WrittenDate, period: Period, day_first: bool) -> str | None:
    """Its name, which sorts by time; or None, if the date is not exact enough to tell."""
    year, month, day, may_be_swapped = written
    month, day = (day, month) if may_be_swapped and day_first else (month, day)
    if period == "year":
        return f"{year:04}"
    if not month or (period in ("day", "week") and not day):
        return None
    if period == "week":
        return "{:04}-W{:02}".format(*date(year, month, day).isocalendar())
    within = {
        "quarter": f"Q{(month + 2) // 3}",
        "month": f"{month:02}",
        "day": f"{month:02}-{day:02}",
    }
    return f"{year:04}-{within[period]}"


def start_of(period: str) -> date:
    """The first day of what `period_of` names."""
    year, _, rest = period.partition("-")
    if rest.startswith("W"):
        return date.fromisocalendar(int(year), int(rest[1:]), 1)
    month, _, day = (str(3 * int(rest[1:]) - 2) if rest.startswith("Q") else rest).partition("-")
    return date(int(year), int(month or 1), int(day or 1))
