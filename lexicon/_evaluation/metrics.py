"""How well scores tell two classes apart."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexicon._base.significance import (
    Z_95,
    auc,
    auc_interval,
    normal_p,
    share_interval,
    shares_beaten,
)

Figures = dict[str, Any]


def kendall_tau(ours: NDArray[Any], theirs: NDArray[Any]) -> float | None:
    """Tau-b, which allows for ties."""
    agreement = sum(
        np.sign(ours[:i] - ours[i]) @ np.sign(theirs[:i] - theirs[i]) for i in range(len(ours))
    )
    untied = [
        (len(x) ** 2 - int((np.unique(x, return_counts=True)[1] ** 2).sum())) / 2
        for x in (ours, theirs)
    ]
    return float(agreement / math.sqrt(math.prod(untied))) if all(untied) else None


def _macro_f1_interval(confusion: dict[str, dict[str, int]]) -> list[float]:
    """Of 95%, from draws of the table's shares with Jeffreys's prior."""
    counts = np.array([[*row.values()] for row in confusion.values()])
    drawn = np.random.default_rng(0).gamma(counts + 0.5, size=(4000, *counts.shape))
    f1s = [2 * drawn[:, i, i] / (drawn[:, i].sum(1) + drawn[:, :, i].sum(1)) for i in (0, 1)]
    return [*np.quantile(sum(f1s) / 2, [0.025, 0.975]).tolist()]


def classification(
    scores: NDArray[Any], positive: NDArray[np.bool_], answered: NDArray[np.bool_] | None = None
) -> Figures:
    """A score above zero says positive. A document that is not `answered` counts as wrong."""
    answered = np.ones(len(scores), bool) if answered is None else answered
    truths = {"positive": positive, "negative": ~positive}
    said = {"positive": answered & (scores > 0), "negative": answered & (scores <= 0)}
    if not answered.all():
        said["none"] = ~answered
    confusion = {t: {s: int((truths[t] & said[s]).sum()) for s in said} for t in truths}
    right = sum(confusion[side][side] for side in truths)
    f1s = [2 * confusion[s][s] / int(truths[s].sum() + said[s].sum()) for s in truths]
    macro_f1, area, (low, high) = sum(f1s) / 2, auc(scores, positive), _macro_f1_interval(confusion)
    return {
        "documents": len(scores),
        "accuracy": right / len(scores),
        "accuracy_interval": [*map(float, share_interval(right, len(scores)))],
        "macro_f1": macro_f1,
        "macro_f1_interval": [min(low, macro_f1), max(high, macro_f1)],
        "auc": area,
        "auc_interval": None
        if area is None
        else auc_interval(area, *np.bincount(positive).tolist()),
        "majority_baseline": max(float(truth.mean()) for truth in truths.values()),
        "confusion": confusion,
    }


def three_way(said: NDArray[np.int8], truth: NDArray[np.int8]) -> Figures:
    """Both are 1, -1, or 0 for neutral."""
    sides = {"positive": 1, "neutral": 0, "negative": -1}
    counts = np.array(
        [[np.sum((truth == t) & (said == s)) for s in sides.values()] for t in sides.values()]
    )
    f1s = 2 * counts.diagonal() / (counts.sum(axis=0) + counts.sum(axis=1))
    rows = (dict(zip(sides, row, strict=True)) for row in counts.tolist())
    return {
        "documents": len(said),
        "accuracy": float(np.mean(said == truth)),
        "macro_f1": float(f1s.mean()),
        "confusion": dict(zip(sides, rows, strict=True)),
    }


def paired_test(ours: NDArray[Any], theirs: NDArray[Any], positive: NDArray[np.bool_]) -> Figures:
    gains = [
        sign * np.subtract(*(shares_beaten(s[side], s[~side]) for s in (ours, theirs)))
        for sign, side in ((1, positive), (-1, ~positive))
    ]
    difference = float(gains[0].mean())
    error = math.sqrt(sum(gain.var() / max(len(gain) - 1, 1) for gain in gains))
    is_right, is_theirs_right = (np.sign(s) == 2 * positive - 1 for s in (ours, theirs))
    won, lost = int((is_right > is_theirs_right).sum()), int((is_right < is_theirs_right).sum())
    z = difference / max(error, 1e-12), max(abs(won - lost) - 1, 0) / math.sqrt(max(won + lost, 1))
    auc_p, accuracy_p = normal_p(np.array(z)).tolist()
    return {
        "auc": auc(theirs, positive),
        "auc_difference": difference,
        "auc_difference_interval": [difference - Z_95 * error, difference + Z_95 * error],
        "auc_p": auc_p,
        "accuracy": float(is_theirs_right.mean()),
        "accuracy_difference": (won - lost) / len(ours),
        "accuracy_p": accuracy_p,
    }
