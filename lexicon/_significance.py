"""Tests of differences, and which of many to believe."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexicon._arrays import Numbers, Truths

FALSE_DISCOVERY_RATE = 0.05
_log_gamma = np.vectorize(math.lgamma, [float])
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


def _log_choices(count: Numbers, chosen: Numbers) -> Numbers:
    return np.asarray(
        _log_gamma(count + 1) - _log_gamma(chosen + 1) - _log_gamma(count - chosen + 1)
    )


def shares_p(here: Any, size: Any, elsewhere: Any, rest: Any) -> Numbers:
    """Whether `here` of `size` and `elsewhere` of `rest` are one share: Fisher's test, two-sided.

    A geometric series stands for the tail, and errs on the safe side.
    """
    a, size, c, rest = np.array(np.broadcast_arrays(here, size, elsewhere, rest), float)
    total, hits = (size + rest).clip(1), a + c
    variance = size * rest * hits * (total - hits) / total**3
    # The others are far from significant, and most of the work.
    tested = (a - size * hits / total) ** 2 > 2 * variance
    a, size, c, rest = a[tested], size[tested], c[tested], rest[tested]
    b, d = size - a, rest - c
    chance = _log_choices(size, a) + _log_choices(rest, c) - _log_choices(size + rest, a + c)
    ratio = np.minimum(b * c / ((a + 1) * (d + 1)), a * d / ((b + 1) * (c + 1)))
    p = np.ones(tested.shape)
    p[tested] = np.minimum(2 * np.exp(chance) / (1 - ratio), 1)
    return p


def discoveries(p: Numbers, tests: int = 0, rate: float = FALSE_DISCOVERY_RATE) -> Truths:
    """Benjamini and Hochberg's choice. `tests` is their number, if `p` holds only some."""
    ordered = np.sort(p, axis=None)
    passes = ordered <= rate * np.arange(1, p.size + 1) / max(tests, p.size, 1)
    return np.asarray(p <= ordered[passes].max(initial=-1))
