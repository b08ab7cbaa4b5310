import datetime

import pytest
from babel import Locale
from babel.dates import format_date
from hypothesis import given
from hypothesis import strategies as st
from stays import stays
from support import refusal, rows, write_csv

from lexicon import LexiconError
from lexicon._corpus.values.date_layouts import settled
from lexicon._corpus.values.dates import period_of, readings_of, start_of
from lexicon._model.languages import LANGUAGES

TEXTS = stays(100)


def periods(cells, period="month", day_first=None):
    found = settled({cell: readings_of(cell) for cell in cells}, period, day_first)
    return [period_of(found[cell], period) for cell in cells]


@pytest.mark.parametrize(
    "cell",
    [
        *["2015-03-31", "2015-03-31T23:10:00+02:00", "2015/3/31", "20150331", "31.03.2015"],
        *[
            "31/03/2015 14:00",
            "3/31/2015 2:00 PM",
            "March 31st, 2015",
            "31-Mar-15",
            "31. März 2015",
        ],
        *["31 de marzo de 2015", "2015年3月31日", "Tue Mar 31 10:00:00 +0000 2015", "42094"],
        *["1427800000", "1427800000000", "Reviewed in Canada on March 31, 2015", "2015년 3월 31일"],
        *["31 марта 2015 г.", "31 mars 2015", "31 marca 2015", "31 Mart 2015", "2015. március 31."],
        *["31 maaliskuuta 2015", "31 मार्च 2015", "٣١ مارس ٢٠١٥", "31 มีนาคม 2558", "3/31/15"],
        *["mar, 31 de marzo de 2015", "31 Μαρτίου 2015", "20150331T101500Z"],
    ],
)
def test_days_as_people_write_them(cell):
    assert periods([cell], "day") == ["2015-03-31"]


@pytest.mark.parametrize(
    ("cells", "period", "name"),
    [
        (
            "Jul-24|202407|07/2024|July 2024|2024年7月|2024M07|juillet 2024|Jul '24",
            "month",
            "2024-07",
        ),
        (
            "Q3 2024|2024Q3|2024-Q3|3Q24|Q3-24|T3 2024|3. Quartal 2024|2024年第3季度",
            "quarter",
            "2024-Q3",
        ),
        ("Week 5 2024|2024-W05|KW 5/2024|2024W5|wk 5, 2024", "week", "2024-W05"),
    ],
)
def test_longer_periods(cells, period, name):
    assert {cell: periods([cell], period)[0] for cell in cells.split("|")} == dict.fromkeys(
        cells.split("|"), name
    )


@pytest.mark.parametrize(
    "cell", ["5 foo 2024", "Sprint 5 2024", "FY24 Q1", "Jan 24", "24-Jan", "2024-13-01", "Q5 2024"]
)
def test_what_is_unclear_is_no_date(cell):
    assert readings_of(cell) == {}


@pytest.mark.parametrize(
    "cell", ["0000-00-00", "0000-00-00 00:00:00", "00/00/0000", "9999-12-31", "1970-01-01 00:00:00"]
)
def test_placeholders(cell):
    assert readings_of(cell) is None


def test_one_layout_holds_for_the_column():
    assert periods(["3 listopada 2024", "5 grudnia 2024"]) == ["2024-11", "2024-12"]
    assert periods(["3 listopada 2024", "5 studenoga 2024"]) == ["2024-10", "2024-11"]
    assert set(periods([f"24-02-{day}" for day in range(10, 20)])) == {"2024-02"}
    assert set(periods([f"{day}/02/24" for day in range(10, 20)])) == {"2024-02"}
    with pytest.raises(LexiconError, match="2013-01-24 or 2024-01-13"):
        periods(["24-01-13"])


@given(
    st.dates(datetime.date(1901, 1, 1), datetime.date(2199, 1, 1)),
    st.sampled_from(["day", "week", "month", "quarter", "year"]),
)
def test_a_period_starts_at_most_its_length_before_its_days(date, period):
    days = (date - start_of(*periods([date.isoformat()], period))).days
    assert 0 <= days < {"day": 1, "week": 7, "month": 31, "quarter": 92, "year": 366}[period]


def test_day_and_month_are_settled_by_the_column_or_by_the_user():
    def command(*dates):
        path = write_csv("a.csv", ["date", "text"], zip(dates * 50, TEXTS, strict=False))
        return "themes", path, "--by", "date", "--period", "month"

    def months(*words):
        return sorted({row["group"] for row in rows(*words)})

    assert "--day-first or --month-first" in refusal(*command("03/04/2015", "05/06/2015"))
    assert months(*command("03/04/2015", "05/06/2015"), "--month-first") == ["2015-03", "2015-05"]
    assert months(*command("03/04/2015", "25/06/2015", "")) == ["2015-04", "2015-06"]
    assert "write all dates alike" in refusal(*command("25/06/2015", "06/25/2015"))
    assert "line 3 has 'soon'" in refusal(*command("2015-01-01", "soon"))
    assert "--period quarter" in refusal(*command("Q1 2015", "Q2 2015"))


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_day_in_every_pattern_of_our_languages(code):
    locale = Locale.parse(code.replace("no", "nb"))
    days = [datetime.date(2024, 1, 1) + datetime.timedelta(n) for n in range(366)]
    skeletons = (
        locale.datetime_skeletons.get(f"y{m}{e}d") for m in ("M", "MMM", "MMMM") for e in ("", "E")
    )
    for pattern in ("full", "long", "medium", "short", *filter(None, skeletons)):
        cells = [format_date(day, pattern, locale) for day in days]
        assert periods(cells, "day") == [day.isoformat() for day in days], cells[0]


@pytest.mark.parametrize(
    "cell",
    [
        "2024011514",
        "15/1/2567",
        "25670115",
        "15/1/67",
        "15 ม.ค. 67",
        "1402/10/25",
        "۲۵ دی ۱۴۰۲",
        "15 בינואר 2024",
    ],
)
def test_hours_and_other_calendars(cell):
    assert periods([cell], "day") == ["2024-01-15"]


def test_a_lunar_year_is_refused():
    assert readings_of("1445/07/04") == {}


def test_one_instant_falls_in_one_month():
    cells = [
        "2024-01-31T23:30:00-05:00",
        "2024-02-01T04:30:00Z",
        "1706761800",
        "20240131T233000-0500",
    ]
    cells += [
        "Wed Jan 31 23:30:00 EST 2024",
        "January 31, 2024 11:30 PM GMT-5",
        "2024-02-01 10:00+05:30",
    ]
    assert {*periods(cells, "day")} == {"2024-02-01"}
