"""How a share moves from period to period: a steady trend, a spike, or only its own noise."""

from typing import NamedTuple

import numpy as np

from lexicon._base.arrays import Numbers, Truths, sigmoid
from lexicon._base.significance import t_p

THIN = 30  # A period with fewer documents tells little.
FEWEST_PERIODS = 3
# A few periods cannot tell how much a rate varies by itself, so it is expected to vary by this
# share of itself, as if that had been seen in so many periods.
_USUAL_NOISE, _PERIODS_OF_USUAL_NOISE = 0.18, 4
_SPIKE_Z, _SPIKE_RATIO, _PERIODS_FOR_EACH_SPIKE = 4.0, 1.5, 6
_STRAY_SHARE, _DAYS_OF_A_STRAY = 0.02, 366


class Fit(NamedTuple):
    """A logistic line through the periods' shares."""

    shares: Numbers  # In each period, also those that it was not fitted on.
    noise: float  # The variance of a period's own log-odds around it.
    slope_p: float


class Course(NamedTuple):
    p: float  # The chance of such a slope with no trend.
    ends: tuple[int, int]  # The first and the last period that the line rests on,
    shares: tuple[float, float]  # and its shares there.
    spikes: list[int]


def stray_periods(days: Numbers, sizes: Numbers) -> Truths:
    """Those of a few documents that lie far from all others, as mistyped dates do."""
    few = max(_STRAY_SHARE * sizes.sum(), min(2, sizes.sum() / 4))
    first, last = (days[order][np.argmax(sizes[order].cumsum() > few)] for order in np.s_[:, ::-1])
    reach = max(last - first, _DAYS_OF_A_STRAY)
    return np.asarray((days < first - reach) | (days > last + reach))


def _fit(days: Numbers, hits: Numbers, sizes: Numbers) -> Fit:
    """Williams's (1982) regression for shares that vary more than their counts explain. A period
    of size zero is left out."""
    centre = np.average(days, weights=sizes)
    spread = max(np.sqrt(np.average((days - centre) ** 2, weights=sizes)), 1e-9)
    design, whole = np.column_stack([days * 0 + 1, (days - centre) / spread]), hits.sum()
    line = np.array([np.log((whole + 0.5) / (sizes.sum() - whole + 0.5)), 0])
    noise, spare = _USUAL_NOISE**2, max(int(np.count_nonzero(sizes)) - 2, 0)
    freedom, ridge = spare + _PERIODS_OF_USUAL_NOISE, np.diag([1e-6, 0.1])
    for _ in range(25):
        shares = sigmoid(design @ line).clip(1e-6, 1 - 1e-6)
        variances = sizes * shares * (1 - shares)
        discounts, errors = 1 / (1 + noise * variances), hits - sizes * shares
        weights = variances * discounts
        covariance = np.linalg.inv(design.T * weights @ design + ridge)
        line += (covariance @ (design.T @ (discounts * errors) - ridge @ line)).clip(-1, 1)
        misfit = (errors**2 * discounts / variances.clip(1e-9)).sum()
        seen = max(noise + (misfit - spare) / weights.sum(), 0)
        noise = (spare * seen + _PERIODS_OF_USUAL_NOISE * _USUAL_NOISE**2) / freedom
    return Fit(shares, noise, t_p(line[1] / np.sqrt(covariance[1, 1]), freedom))


def _spikes(days: Numbers, hits: Numbers, sizes: Numbers, is_higher: Truths) -> list[int]:
    """The few periods that stand far above the line through all others."""
    excess = (hits - sizes * hits.sum() / sizes.sum()) / np.sqrt(sizes.clip(1))
    highest = [i for i in np.argsort(-excess, kind="stable").tolist() if is_higher[i]]
    most = max(int(np.count_nonzero(sizes)) // _PERIODS_FOR_EACH_SPIKE, 1)
    for count in range(min(len(highest), most), 0, -1):
        tried, is_other = highest[:count], ~np.isin(range(len(days)), highest[:count])
        shares, noise, _ = _fit(days, hits * is_other, sizes * is_other)
        expected = (sizes * shares)[tried]
        variances = expected * (1 - shares[tried])
        z = (hits[tried] - expected) / np.sqrt(variances * (1 + noise * variances) + 1)
        if (z > _SPIKE_Z).all() and (hits[tried] > _SPIKE_RATIO * expected).all():
            return sorted(tried)
    return []


def course_of(days: Numbers, hits: Numbers, sizes: Numbers, is_higher: Truths) -> Course:
    """`days` rise. `is_higher` marks the periods whose share is above the others' beyond chance."""
    spikes = _spikes(days, hits, sizes, is_higher)
    is_used = ~np.isin(range(len(days)), spikes)
    hits, sizes = hits * is_used, sizes * is_used
    shares, _, p = _fit(days, hits, sizes)
    # The line's ends are where enough documents have been met to bear them out.
    enough = min(THIN, sizes.sum() / 4)
    first = int(np.argmax(sizes.cumsum() >= enough))
    last = len(days) - 1 - int(np.argmax(sizes[::-1].cumsum() >= enough))
    ends = round(float(shares[first]), 4), round(float(shares[last]), 4)
    has_line = np.count_nonzero(sizes) >= FEWEST_PERIODS and ends[0] != ends[1]
    return Course(p if has_line else 1, (first, last), ends, spikes)
