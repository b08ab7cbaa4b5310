"""From estimates to ranked entries."""

from statistics import NormalDist

import numpy as np

from lexicon._dictionary.curation import Curation
from lexicon._dictionary.entry import Entry, polarity_of
from lexicon._dictionary.measuring import Measured
from lexicon._dictionary.settings import BuildSettings
from lexicon._pipeline.sums import Numbers


def specificity(measured: Measured, scores: Numbers, is_polar: Numbers) -> Numbers:
    rarity = np.log(measured.word_rates / measured.general_rates).clip(0)
    return rarity * is_polar * np.abs(scores)


def ranked_entries(measured: Measured, curation: Curation, settings: BuildSettings) -> list[Entry]:
    terms, (scores, errors) = measured.terms, measured.estimate
    for term, score in curation.pins.items():
        row = terms.index(term)
        scores[row], errors[row] = score, 0
    margins = -NormalDist().inv_cdf(settings.significance / 2) * errors
    # Adding zero turns -0.0 into 0.0.
    scores, lows, highs = (np.round(x, 4) + 0.0 for x in (scores, scores - margins, scores + margins))
    is_polar = (lows > 0) | (highs < 0)
    specific = np.round(specificity(measured, scores, is_polar), 4) + 0.0

    rows = np.array(sorted(curation.kept(terms, scores, is_polar, settings.max_terms), key=terms.__getitem__), np.intp)
    rows = rows[np.argsort(-scores[rows], kind="stable")]
    if settings.sort == "specificity":
        rows = rows[np.argsort(-specific[rows], kind="stable")]
    sums = measured.sums
    columns = (scores, lows, highs, sums.documents, sums.occurrences, specific, *measured.columns.values())
    cells = zip(rows.tolist(), *(column[rows].tolist() for column in columns), strict=True)
    return [
        Entry(rank, terms[row], score, polarity_of(low, high), low, high, *rest)
        for rank, (row, score, low, high, *rest) in enumerate(cells, 1)
    ]
