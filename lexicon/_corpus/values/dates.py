"""Dates as people and their tools write them. A cell may have several readings: only its whole
column tells whether 03/04 is in March."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import cache, lru_cache
from itertools import product
from typing import Literal, NamedTuple, get_args

from lexicon._base.choices import Period

ANY = ""  # The layout of a cell that has one reading.
DAY_FIRST, MONTH_FIRST, YEAR_FIRST, BUDDHIST = "day", "month", "year", "buddhist"
_WIDTHS: tuple[Literal["wide", "abbreviated"], ...] = "wide", "abbreviated"
_PERSIAN = "solar hijri"  # As a locale: the names of that calendar's months.
_LOCALES = (
    "af ar ar_SY bg ca cs da de de_AT el en en_GB es es_PE et eu fa fi fr "
    "gl gu he hi hr hu hy id is "
    "it ja ka ko ku lt lv mk mn mr ms my nb nl pl pt ro ru sk sl sq sr "
    "sr_Latn sv sw th tr uk ur vi zh"
)
# What a month's name becomes beside its day, apart from its listed forms.
_IN_A_DATE = {"en": "{:.3}", "he": "ב{}", "ku": "{}a", "mn": "{}ын"}
# Hours ahead of UTC. Names that several zones share, such as CST and IST, are left out.
_ZONES = {"est": -5, "edt": -4, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7, "bst": 1}
_ZONES |= {"cet": 1, "cest": 2, "eet": 2, "eest": 3, "msk": 3, "jst": 9, "kst": 9, "aest": 10}
_TIME = re.compile(
    r"(?:t?(?<!\d)(?=\d\d?:)|(?<=\d{8})t)(?P<hour>\d\d?):?(?P<minute>\d\d)(?::?\d\d(?:[.,]\d+)?)?"
    r"(?: ?(?P<half>[ap])\.? ?m\b\.?)?(?: ?(?:z\b|(?P<zone>" + "|".join(_ZONES) + r")\b"
    r"|(?:utc|gmt)?(?P<hours>[+-]\d\d?)(?::?(?P<minutes>\d\d))?\b))?"
)
_PLACEHOLDER = re.compile(
    r"[0\W_]*|(?:0001|1753|1900)-01-01|1899-12-3[01]|9999-?\d\d-?\d\d|(?:31.12|12.31).9999|"
    r"0?1.0?1.(?:0001|1900)|unknown|invalid date|tbd"
)
_YEAR = r"((?:19|20|21|25)\d\d)"
_ISO = re.compile(
    r"(?:\D+(?=\d{4}\D\d\d?\D\d))?(\d{4}) ?(?:[-/.年년]|оны) ?(\d\d?)"
    r"(?: ?(?:[-/.月월]|-р сарын) ?(\d\d?)(?!\d)| ?[月월]?$)"
)
_KOREAN = re.compile(r"(\d\d)\. (\d\d?)\. (\d\d?)\.")
_COMPACT = re.compile(
    rf"{_YEAR}(?:[年년]|m?(\d\d)(?:(\d\d)(?:t\d.*|(?:[01]\d|2[0-3])(?:\d\d|\d{{4}}|\d{{7}})?)?)?)?"
)
_THREE_NUMBERS = re.compile(r"(?<![\d:])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_MONTH_AND_YEAR = re.compile(r"(\d\d?)[-/.](\d{4})")
_WEEK = r"(?:w|wk|week|cw|kw|woche|semaine|semana|settimana|sem|v|vecka|uke|uge|tydzien|неделя)"
_SPREADSHEET_DAYS = re.compile(r"([2-6]\d{4})(?:[.,]\d+)?")
_UNIX_SECONDS = re.compile(r"(\d{9,10})(?:\d{3}){0,3}(?:\.\d+)?")
_FILLERS = re.compile(
    r"(?<=\d)(?:st|nd|rd|th|er|o|e|an|go|го)\b|\b(?:de|del|of|du|d|m|(?:thu|th) [2-7](?=,))\b"
)
_LAST_SHORT_YEAR, _BUDDHIST_ERA = 44, 543
_SHORT_BUDDHIST_YEARS = range(45, 90)  # Of two digits: 2002 to 2046.
_PERSIAN_YEARS = range(1370, 1420)  # 1991 to 2040. The lunar calendar's years come after these.


class Stretch(NamedTuple):
    """What a cell names: a day, or a longer period by its first day."""

    start: date
    length: Period


Readings = dict[str, Stretch]  # By layout: an order of the numbers, or a month name's language.


def _plain(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", text).casefold()
    bare = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f\u200e\u200f]", "", decomposed))
    return re.sub(r"\d", lambda digit: str(int(digit[0])), bare).strip()


def _parts(text: str) -> list[str]:
    """Numbers and words. Other scripts' vowel signs are no word characters to `re`."""
    return re.findall(r"\d+|[^\d\s.,/'’()\[\]_،年-]+", _FILLERS.sub(" ", text))


@cache
def _weekdays(locales: str) -> dict[str, dict[int, set[str]]]:
    """By locale, the words that name each day of the week."""
    from babel.dates import get_day_names

    return {
        code: {
            day: {
                word for w in _WIDTHS for word in _parts(_plain(get_day_names(w, locale=code)[day]))
            }
            for day in range(7)
        }
        for code in locales.split()
    }


@cache
def _names(locales: str) -> dict[tuple[str, ...], dict[str, tuple[int, Period]]]:
    """The month in which each named month or quarter starts, in each locale that has the name."""
    from babel.dates import get_month_names, get_quarter_names

    found: dict[tuple[str, ...], dict[str, tuple[int, Period]]] = defaultdict(dict)
    for code in locales.split():
        for width in _WIDTHS:
            for context in ("format", "stand-alone"):
                for month, name in get_month_names(width, context, code).items():
                    for spelled in (name, _IN_A_DATE.get(code, "{}").format(name)):
                        found[(*_parts(_plain(spelled)),)][code] = month, "month"
                for quarter, name in get_quarter_names(width, context, code).items():
                    found[tuple(_parts(_plain(name)))][code] = 3 * quarter - 2, "quarter"
    if "fa" in locales:
        import jdatetime

        for month, name in enumerate(jdatetime.date.j_months_fa, 1):
            found[(_plain(name),)][_PERSIAN] = month, "month"
    for quarter in range(1, 5):
        for words in (("q", "N"), ("N", "q"), ("qtr", "N"), ("quarter", "N"), ("第", "N", "季度")):
            numbered = tuple(word.replace("N", str(quarter)) for word in words)
            found[numbered]["en"] = 3 * quarter - 2, "quarter"
    return {words: of for words, of in found.items() if not "".join(words).isdigit()}


def _year(digits: str, is_buddhist: bool = False) -> int:
    year = int(digits)
    if len(digits) == 2 and is_buddhist and year in _SHORT_BUDDHIST_YEARS:
        return 2500 + year - _BUDDHIST_ERA
    if len(digits) == 2 and not _LAST_SHORT_YEAR < year < 69:
        return year + (1900 if year > _LAST_SHORT_YEAR else 2000)
    if len(digits) != 4 or 1000 < year < 1500:
        raise ValueError("no year")
    return year - _BUDDHIST_ERA * (2400 < year < 2700)


def _day(year: str, month: int, day: int, is_buddhist: bool = False) -> Stretch:
    if len(year) == 4 and int(year) in _PERSIAN_YEARS:
        import jdatetime

        return Stretch(jdatetime.date(int(year), month, day).togregorian(), "day")
    return Stretch(date(_year(year, is_buddhist), month, day), "day")


def _around_name(
    before: list[str], after: list[str], code: str, month: int, length: Period
) -> Stretch:
    """The name must stand beside its day, or else its year, and no other number may be left."""
    numbers = [part for part in before + after if part.isdigit()]
    beside = [part for part in before[-1:] + after[:1] if part.isdigit()]
    if len(numbers) == 2 and length == "month":
        year, day = numbers if len(numbers[0]) == 4 else numbers[::-1]
        if day in beside and (code == _PERSIAN) == (int(year) in _PERSIAN_YEARS):
            return _day(year, month, int(day), code == "th")
    elif len(numbers) == 1 and beside and (len(numbers[0]) == 4 or not before):
        return Stretch(date(_year(numbers[0], code == "th"), month, 1), length)
    raise ValueError("no date")


def _in_words(text: str, locales: str) -> tuple[Readings, int]:
    """The readings that explain the most words as a month and its weekday, and how many they leave.
    "mar" is March in English, and Tuesday in Spanish."""
    parts, names, found = _parts(text), _names(locales), []
    is_short = len(parts) == 2 and len(parts[1]) == 2 and not re.search("[-/'’]", text)
    if is_short or "fy" in parts:  # "Jan 24" may name a day, and a fiscal year starts anywhere.
        return {}, 0
    for size, at in product((3, 2, 1), range(len(parts))):
        before, after = parts[:at], parts[at + size :]
        for code, name in names.get((*parts[at : at + size],), {}).items():
            with suppress(ValueError):
                stretch = _around_name(before, after, code, *name)
                known = _weekdays(locales).get(code, {}).get(stretch.start.weekday(), ())
                left = [part for part in before + after if not (part.isdigit() or part in known)]
                # Of two names of months, the weekday's stands first.
                found.append((len(left), any((part,) in names for part in after), code, stretch))
    best = min((each[:2] for each in found), default=(0, False))
    return {code: stretch for *own, code, stretch in found if (*own,) == best}, best[0]


def _in_any_order(first: str, second: str, third: str, sign: str) -> Iterator[tuple[str, Stretch]]:
    orders = {DAY_FIRST: (third, second, first)}
    if sign != ".":
        orders[MONTH_FIRST] = third, first, second
    if len(first) == len(second) == len(third):
        orders[YEAR_FIRST] = first, second, third
    if len(third) == 2 and int(third) in _SHORT_BUDDHIST_YEARS:
        orders[BUDDHIST] = third, second, first
    for order, (year, month, day) in orders.items():
        with suppress(ValueError):
            yield order, _day(year, int(month), int(day), order == BUDDHIST)


def _in_one_way(text: str) -> Stretch | None:
    if found := _COMPACT.fullmatch(text) or _ISO.match(text):
        year, month, day = found.groups()
        if day:
            return _day(year, int(month), int(day))
        return Stretch(date(_year(year), int(month or 1), 1), "month" if month else "year")
    if found := _MONTH_AND_YEAR.fullmatch(text):
        return Stretch(date(_year(found[2]), int(found[1]), 1), "month")
    if found := re.fullmatch(rf"{_YEAR}\W*(?:{_WEEK}\W*|年?第)(\d\d?)(?:周|-[1-7])?", text):
        return Stretch(date.fromisocalendar(int(found[1]), int(found[2]), 1), "week")
    if found := re.fullmatch(rf"{_WEEK}\W*(\d\d?)(?:\W+| of | de ){_YEAR}", text):
        return Stretch(date.fromisocalendar(int(found[2]), int(found[1]), 1), "week")
    if found := _SPREADSHEET_DAYS.fullmatch(text):
        return Stretch(date(1899, 12, 30) + timedelta(int(found[1])), "day")
    if found := _UNIX_SECONDS.fullmatch(text):
        return Stretch(date(1970, 1, 1) + timedelta(seconds=int(found[1])), "day")
    return None


@lru_cache(1 << 14)
def _readings(text: str) -> Readings:
    try:
        if stretch := _in_one_way(text):
            return {ANY: stretch}
    except (ValueError, ArithmeticError):
        return {}
    readings = {}
    if found := _KOREAN.fullmatch(text):
        with suppress(ValueError):
            readings[YEAR_FIRST] = _day(found[1], int(found[2]), int(found[3]))
    if found := _THREE_NUMBERS.search(text):
        readings |= _in_any_order(found[1], found[3], found[4], found[2])
    if found or readings:
        return readings
    # English first, which spares most columns the loading of fifty locales.
    english, left = _in_words(text, "en")
    return english if english and not left else _in_words(text, _LOCALES)[0]


def _days_to_utc(time: re.Match[str]) -> int:
    """A time with a zone is one instant, whichever zone it was written in."""
    hour = (
        int(time["hour"]) % 12 + 12 * (time["half"] == "p") if time["half"] else int(time["hour"])
    )
    ahead = 60 * int(time["hours"] or _ZONES.get(time["zone"], 0))
    ahead += int(time["minutes"] or 0) * (-1 if (time["hours"] or "").startswith("-") else 1)
    return (60 * hour + int(time["minute"]) - ahead) // (24 * 60) if ahead else 0


def readings_of(cell: str) -> Readings | None:
    """None for a placeholder, such as 0000-00-00. What is no date has no reading."""
    whole = cell[:200].strip().lower() if cell.isascii() else _plain(cell[:200])
    text = _TIME.sub(" ", whole).strip(" ,")
    is_epoch = text == "1970-01-01" and "00:00:00" in whole
    if (text and _PLACEHOLDER.fullmatch(text)) or is_epoch:
        return None
    readings, time = _readings(text), _TIME.search(whole)
    if not (time and (shift := _days_to_utc(time))):
        return readings
    return {
        layout: Stretch(
            start + timedelta(shift * (length == "day" and 1 < start.year < 9999)), length
        )
        for layout, (start, length) in readings.items()
    }


def period_of(stretch: Stretch, period: Period) -> str | None:
    """Its name, which sorts by time; or None, if the stretch does not lie within one."""
    (start, length), ranks = stretch, get_args(Period)
    if ranks.index(length) > ranks.index(period) or (length == "week" and period in ranks[2:4]):
        return None
    year, week, _ = start.isocalendar()
    names = {
        "day": start.isoformat(),
        "week": f"{year:04}-W{week:02}",
        "month": start.isoformat()[:7],
        "quarter": f"{start.year:04}-Q{(start.month + 2) // 3}",
        "year": f"{year if length == 'week' else start.year:04}",
    }
    return names[period]


def start_of(period: str) -> date:
    """The first day of what `period_of` names."""
    year, _, rest = period.partition("-")
    if rest.startswith("W"):
        return date.fromisocalendar(int(year), int(rest[1:]), 1)
    month, _, day = (str(3 * int(rest[1:]) - 2) if rest.startswith("Q") else rest).partition("-")
    return date(int(year), int(month or 1), int(day or 1))
