"""Tests of differences, and which of many to believe."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexicon._base.arrays import Numbers, Truths

FALSE_DISCOVERY_RATE = 0.05
Z_95 = 1.959964
_SMALL_T = 12.7062, 4.3027, 3.1824, 2.7764, 2.5706
_POISSON_BOUNDS = np.array([0, 0.0513, 0.3554, 0.8177, np.inf])  # For counts of 0 to 3, and more.
_LOG_FACTORIALS = np.array([math.lgamma(n + 1) for n in range(64)])
_erfc = np.vectorize(math.erfc, [float])


def shares_beaten(scores: NDArray[Any], others: NDArray[Any]) -> Numbers:
    """For each score, the share of the others below it; a tie counts half."""
    ordered = np.sort(others)
    below, up_to = np.searchsorted(ordered, scores), np.searchsorted(ordered, scores, "right")
    return np.asarray((below + up_to) / (2 * len(others)))


def auc(scores: NDArray[Any], positive: Truths) -> float | None:
    """The chance that a positive outscores a negative."""
    if positive.all() or not positive.any():
        return None
    return float(shares_beaten(scores[positive], scores[~positive]).mean())


def normal_p(z: NDArray[Any]) -> Numbers:
    """Two-sided."""
    return np.asarray(_erfc(np.abs(z) / math.sqrt(2)))


def _log_factorial(n: Numbers) -> Numbers:
    """Past the table, by Stirling's series."""
    x = n.clip(1)
    large = (x + 0.5) * np.log(x) - x + math.log(math.tau) / 2 + 1 / (12 * x) - 1 / (360 * x**3)
    return np.where(n < 64, _LOG_FACTORIALS[n.clip(0, 63).astype(np.intp)], large)


def _log_chance(a: Numbers, size: Numbers, rest: Numbers, hits: Numbers) -> Numbers:
    """Of `a` among the hits falling to the first sample, by the hypergeometric law."""
    above = size, rest, hits, size + rest - hits
    below = a, size - a, hits - a, rest - hits + a, size + rest
    return np.asarray(sum(map(_log_factorial, above)) - sum(map(_log_factorial, below)))


def _upper_tail(a: Numbers, size: Numbers, rest: Numbers, hits: Numbers) -> Numbers:
    """From `a` on, where that is past the mode."""
    rows = np.flatnonzero(a <= np.minimum(size, hits))
    sums, (a, size, rest, hits) = np.zeros(len(a)), (x[rows] for x in (a, size, rest, hits))
    terms = np.exp(_log_chance(a, size, rest, hits))
    while len(rows):
        sums[rows] += terms
        terms = terms * (size - a) * (hits - a) / ((a + 1) * (rest - hits + a + 1))
        going = terms > 1e-12 * sums[rows]
        rows, a = rows[going], a[going] + 1
        terms, size, rest, hits = (x[going] for x in (terms, size, rest, hits))
    return sums


def shares_p(here: Any, size: Any, elsewhere: Any, rest: Any) -> Numbers:
    """Whether `here` of `size` and `elsewhere` of `rest` are one share, by Fisher's exact test:
    the chance of a table that is at most as likely."""
    given = np.rint(np.array(np.broadcast_arrays(here, size, elsewhere, rest), float))
    tables, places = np.unique(given.reshape(4, -1), axis=1, return_inverse=True)
    is_high = tables[0] * tables[3] >= tables[2] * tables[1]
    a, size, c, rest = np.where(is_high, tables, tables[[2, 3, 0, 1]])
    hits = a + c
    # The other tail starts where the other sample's count is no likelier than ours.
    limit = _log_chance(a, size, rest, hits) + 1e-7
    low, high = np.floor((hits + 1) * (rest + 1) / (size + rest + 2)), np.minimum(rest, hits) + 1
    low = np.maximum(low, c + 1)
    while (is_open := low < high).any():
        middle = (low + high) // 2
        is_rare = _log_chance(middle, rest, size, hits) <= limit
        low, high = np.where(is_open & ~is_rare, middle + 1, low), np.where(is_rare, middle, high)
    p = _upper_tail(a, size, rest, hits) + _upper_tail(low, rest, size, hits)
    return np.asarray(p.clip(0, 1)[places.ravel()].reshape(given.shape[1:]))


def discoveries(p: Numbers, tests: int = 0, rate: float = FALSE_DISCOVERY_RATE) -> Truths:
    """Benjamini and Hochberg's choice. `tests` is their number, if `p` holds only some."""
    ordered = np.sort(p, axis=None)
    passes = ordered <= rate * np.arange(1, p.size + 1) / max(tests, p.size, 1)
    return np.asarray(p <= ordered[passes].max(initial=-1))


def t_quantile(freedom: int) -> float:
    """Student's, for a 95% interval. Past a small table, by the Cornish-Fisher expansion."""
    if freedom <= len(_SMALL_T):
        return _SMALL_T[freedom - 1]
    return Z_95 + 2.372271 / freedom + 2.822499 / freedom**2 + 2.555849 / freedom**3


def t_p(t: float, freedom: float) -> float:
    """Two-sided, of Student's t, by Wallace's approximation."""
    return math.erfc(math.sqrt((freedom - 0.5) * math.log1p(t * t / freedom) / 2))


def share_interval(hits: Any, sizes: Any) -> tuple[Numbers, Numbers]:
    """Wilson's, of 95%. It covers too seldom within three of either end, so there it takes the
    Poisson bound, as Brown, Cai and DasGupta (2001) advise."""

    def lowest(count: Any) -> Numbers:
        margin = Z_95 * np.sqrt(count * (sizes - count) / np.maximum(sizes, 1e-9) + Z_95**2 / 4)
        wilson = (count + Z_95**2 / 2 - margin) / (sizes + Z_95**2)
        poisson = _POISSON_BOUNDS[np.clip(count, 0, 4).astype(np.intp)] / np.maximum(sizes, 1)
        return np.asarray(np.minimum(wilson, poisson).clip(0, 1))

    return lowest(hits), 1 - lowest(sizes - hits)


def auc_interval(value: float, positives: int, negatives: int) -> list[float]:
    """Of 95%: the AUCs from which this one lies within chance, by Hanley and McNeil's variance, as
    in Newcombe (2006). It has some width also where the AUC is 1."""
    tried, size = np.linspace(0, 1, 2001), (positives + negatives) / 2 - 1
    spread = 1 + size * ((1 - tried) / (2 - tried) + tried / (1 + tried))
    variances = tried * (1 - tried) * spread / (positives * negatives)
    likely = np.append(tried[(tried - value) ** 2 <= Z_95**2 * variances], value)
    return [float(likely.min()), float(likely.max())]
