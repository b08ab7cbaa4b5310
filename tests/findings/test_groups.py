import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import false_discovery_control, hypergeom
from stays import stays
from support import refusal, rows, run, write_csv

import lexicon
from lexicon._corpus.dates import period_of, start_of, written_date
from lexicon._findings.contrasts import complaint_shares
from lexicon._significance import discoveries, shares_p

TEXTS = stays(900)
PLANTED = " The shower was broken and mouldy, and the bathroom smelled terrible."


def test_a_planted_complaint_is_found_and_named_and_the_dictionary_stays_whole():
    rng = random.Random(0)
    groups = [rng.choice("ABCD") for _ in TEXTS]
    texts = [
        t + PLANTED * (g == "C" and rng.random() < 0.4) for t, g in zip(TEXTS, groups, strict=True)
    ]
    path = write_csv("a.csv", ["shop", "text"], zip(groups, texts, strict=True))
    found = lexicon.themes(path, by="shop", themes=3)
    (higher,) = [row for row in found if row.differs == "higher"]
    assert (higher.group, "bathroom" in higher.terms) == ("C", True)
    assert higher.ci_low < higher.complaint_share < higher.ci_high
    assert {each.group for each in found.group_terms} == {"C"}
    assert "mouldy" in " ".join(each.term for each in found.group_terms)
    result = run("build", path, "--by", "shop", "--groups", "g.csv")
    assert result.stdout == run("build", path).stdout
    assert "more often says" in result.stderr


def test_random_groups_seldom_differ():
    dictionary, hits = lexicon.build(TEXTS), 0
    for seed in range(10):
        groups = random.Random(seed).choices("ABCDEF", k=len(TEXTS))
        found = lexicon.themes(TEXTS, by=groups, dictionary=dictionary)
        hits += bool(found.group_terms) or any(row.differs for row in found)
    assert hits <= 1


def test_a_small_group_is_drawn_towards_the_whole():
    found = complaint_shares(np.array([[2], [100], [110]]), np.array([2, 1000, 1000]))
    assert found.shares[0, 0] < 0.5
    assert found.shares[1, 0] == pytest.approx(0.1, abs=0.002)


@pytest.mark.parametrize(
    "cell",
    [
        *["2015-03-31", "2015-03-31T23:10:00+02:00", "2015/3/31", "20150331", "31.03.2015"],
        *["31/03/15 14:00", "3/31/2015 2:00 PM", "March 31st, 2015", "31-Mar-15", "31. März 2015"],
        *["31 de marzo de 2015", "2015年3月31日", "Tue Mar 31 10:00:00 +0000 2015", "42094"],
        *["1427800000", "1427800000000", "Reviewed in Canada on March 31, 2015"],
    ],
)
def test_dates_as_people_write_them(cell):
    date = written_date(cell)
    assert period_of(date, "day", day_first=date.month > 12) == "2015-03-31"


@given(st.dates(), st.sampled_from(["day", "week", "month", "quarter", "year"]))
def test_a_period_starts_at_most_its_length_before_its_days(date, period):
    days = (date - start_of(period_of(written_date(date.isoformat()), period, False))).days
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


@given(st.integers(1, 300), st.integers(1, 300), st.floats(0, 1), st.floats(0, 1))
def test_the_test_of_two_shares_is_never_bolder_than_the_exact_one(size, rest, one, other):
    here, elsewhere = round(size * one), round(rest * other)
    law = hypergeom(size + rest, here + elsewhere, size)
    exact = min(2 * min(law.cdf(here), law.sf(here - 1)), 1)
    (p,) = shares_p([here], size, [elsewhere], rest)
    assert p >= exact * (1 - 1e-6)
    assert exact > 0.001 or p < 1.2 * exact


@given(st.lists(st.floats(0, 0.2), min_size=1))
def test_discoveries_are_benjamini_and_hochbergs(p):
    rate = 0.0512345
    assert (
        discoveries(np.array(p), rate=rate).tolist()
        == (false_discovery_control(p) <= rate).tolist()
    )
