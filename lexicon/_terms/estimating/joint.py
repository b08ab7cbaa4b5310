"""With labels, terms are fitted together, so that none takes the credit of its company."""

from collections.abc import Callable

import numpy as np

from lexicon._base.arrays import Numbers

_STEPS = 16
_RIDGE = 2.5

# Given a weight for each term and an intercept: see residuals.tally_residuals.
Residuals = Callable[[Numbers, float], Numbers]


def _scale_and_intercept(moments: Numbers) -> tuple[float, float]:
    """What turns a document's total into log-odds, if each class's totals are normal."""
    counts, sums, squares = moments.T
    means = sums / counts
    variance = (squares - sums * means).sum() / counts.sum()
    # The floor is for classes that the totals separate completely.
    scale = max(means[1] - means[0], 0) / max(variance, (means[1] - means[0]) ** 2 / 16, 1e-6)
    return scale, np.log(counts[1] / counts[0]) - scale * means.mean()


def refitted(scores: Numbers, moments: Numbers, residuals: Residuals) -> Numbers:
    """Logistic regression that starts from `scores` and is drawn back to them.

    Each of Nesterov's steps reads the matches again. Its length comes from a bound on the
    curvature, so that it needs no search.
    """
    scale, intercept = _scale_and_intercept(moments)
    ridge = np.append(np.full(len(scores), _RIDGE), 1e-3)
    change, velocity = np.zeros((2, len(ridge)))
    for step in range(_STEPS):
        ahead = change + velocity * step / (step + 3)
        slope, bound = residuals(scale * (scores + ahead[:-1]), intercept + scale * ahead[-1])
        moved = ahead + (scale * slope - ridge * ahead) / (scale**2 * bound + ridge)
        change, velocity = moved, moved - change
    return scores + change[:-1]
