"""From estimates to ranked entries."""

from collections.abc import Mapping
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from lexicon._arrays import Numbers
from lexicon._build.curation import Curation
from lexicon._build.estimates import damped
from lexicon._build.measuring import Measured
from lexicon._build.settings import BuildSettings
from lexicon._dictionary.entry import Entry, polarity_of

_WEAK_IN_GENERAL = 0.5


def _specificity(measured: Measured, scores: Numbers, is_polar: NDArray[np.bool_]) -> Numbers:
    """Polar, common here, and either rare in general text or read otherwise there."""
    if not is_polar.any():
        return np.zeros(len(scores))
    # Past the usual strength, being stronger is nothing special.
    strength = is_polar * (np.abs(scores) / np.median(np.abs(scores[is_polar]))).clip(0, 1)
    otherwise = (_WEAK_IN_GENERAL - measured.general_scores * np.sign(scores)).clip(0, 1)
    product: Numbers = (
        strength * np.log10(measured.sums.documents + 1) * (measured.rarity.clip(0) + otherwise)
    )
    return product


def _scores_and_bounds(measured: Measured, settings: BuildSettings) -> Numbers:
    scores, errors = measured.estimate
    margins = -NormalDist().inv_cdf(settings.significance / 2) * errors
    rows = np.stack([scores, scores - margins, scores + margins])
    return damped(rows, measured.sums.documents) if settings.method == "combined" else rows


def ranked_entries(
    measured: Measured, curation: Curation, settings: BuildSettings, shown: Mapping[str, str]
) -> list[Entry]:
    terms, numbers = measured.terms, _scores_and_bounds(measured, settings)
    for term, score in curation.pins.items():
        numbers[:, terms.index(term)] = score
    # Adding zero turns -0.0 into 0.0.
    scores, lows, highs = np.round(numbers, 4) + 0.0
    is_polar = (lows > 0) | (highs < 0)
    specific = np.round(_specificity(measured, scores, is_polar), 4) + 0.0

    rows = np.array(
        sorted(curation.kept(terms, scores, is_polar, settings.max_terms), key=terms.__getitem__),
        np.intp,
    )
    rows = rows[np.argsort(-scores[rows], kind="stable")]
    if settings.sort == "specificity":
        rows = rows[np.argsort(-specific[rows], kind="stable")]
    sums = measured.sums
    columns = (
        scores,
        lows,
        highs,
        sums.documents,
        sums.occurrences,
        specific,
        *measured.columns.values(),
    )
    named = [shown.get(terms[row], terms[row]) for row in rows.tolist()]
    own, low, high, *rest = (column[rows].tolist() for column in columns)
    ranks, polarities = range(1, len(rows) + 1), map(polarity_of, low, high)
    return list(map(Entry, ranks, named, own, polarities, low, high, *rest))
