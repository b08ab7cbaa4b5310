"""Trends and intervals, in seeded simulations."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from stays import stays

import lexicon
from lexicon._analysis.analysis import Cell, Movement
from lexicon._analysis.contrasts import Counts
from lexicon._analysis.series import Series
from lexicon._base.significance import auc, auc_interval, share_interval, t_p


def trends_of(hits, sizes):
    """`hits` is [month, subject]."""
    counts = Counts(sizes[:, None], hits, hits.sum(axis=0)[None])
    courses = counts.courses(30.0 * np.arange(len(sizes)), counts.differences())
    return {i: course for i, course in courses.items() if course.p < 1}


@pytest.mark.parametrize("size", [300, 3000])
@pytest.mark.parametrize("months", [6, 12, 36])
def test_a_rates_own_noise_is_no_trend(size, months):
    rng = np.random.default_rng(size + months)
    rates = rng.uniform(0.02, 0.3, 150) * rng.normal(1, 0.25, (months, 150)).clip(0.1)
    assert len(trends_of(rng.binomial(size, rates), np.full(months, size))) <= 15


@pytest.mark.parametrize("size", [300, 3000])
def test_a_climb_is_found_through_that_noise(size):
    rng = np.random.default_rng(size)
    rates = np.linspace(0.01, 0.12, 12)[:, None] * rng.normal(1, 0.25, (12, 100)).clip(0.1)
    found = trends_of(rng.binomial(size, rates), np.full(12, size))
    assert sum(course.shares[1] > course.shares[0] for course in found.values()) >= 90


@given(st.lists(st.sampled_from([0, 2, 9, 40, 400, 5000]), min_size=3, max_size=14), st.integers(0))
def test_a_trends_figures_run_in_its_direction(sizes, seed):
    rng, sizes = np.random.default_rng(seed), np.array(sizes) + 1
    rates = np.linspace(*rng.random((2, 8)), len(sizes)) * rng.uniform(0.7, 1, (len(sizes), 8))
    for i, course in trends_of(hits := rng.binomial(sizes[:, None], rates), sizes).items():
        slope = np.polyfit(range(len(sizes)), hits[:, i] / sizes, 1, w=np.sqrt(sizes))[0]
        movement = Movement("rising" if slope > 0 else "falling", ("a", "b"), course.shares, [])
        said = Series(Cell("finding", "x", "negative"), 1, 0.5, movement, []).course()
        first, last = map(float, re.findall(r"([\d.]+)%", said))
        assert np.sign(last - first) == np.sign(slope)


@pytest.mark.parametrize("size", [20, 40, 100])
def test_an_interval_covers_any_true_share_nine_times_in_ten(size):
    hits, truths = np.arange(size + 1), np.linspace(0.002, 0.998, 499)[:, None]
    low, high = share_interval(hits, size)
    assert np.all((low <= hits / size) & (hits / size <= high))
    covers = (low <= truths) & (truths <= high)
    assert (stats.binom.pmf(hits, size, truths) * covers).sum(axis=1).min() >= 0.9


def test_a_themes_share_in_a_group_is_that_of_its_counts():
    groups = ["a"] * 20 + ["b"] * 40 + ["c"] * 240
    found = lexicon.themes(stays(300), by=groups, keep_duplicates=True)
    assert len(found) >= 6
    for row in found:
        expected = (
            row.negative / groups.count(row.group),
            *share_interval(row.negative, groups.count(row.group)),
        )
        assert (row.complaint_share, row.ci_low, row.ci_high) == pytest.approx(
            [*map(float, expected)], abs=1e-4
        )


def test_an_aucs_interval_covers_the_truth():
    rng, truth, positive = np.random.default_rng(0), stats.norm.cdf(2 / 2**0.5), np.arange(30) < 12
    areas = (auc(rng.normal(2 * positive), positive) for _ in range(300))
    assert (
        np.mean([low <= truth <= high for low, high in (auc_interval(a, 12, 18) for a in areas)])
        > 0.92
    )


@pytest.mark.parametrize("freedom", [5, 14, 60])
def test_students_p(freedom):
    for t in (1, 2.5, 4):
        assert t_p(t, freedom) == pytest.approx(2 * stats.t.sf(t, freedom), rel=0.08)
