"""How the people who filled in coding sheets agree, with each other and with the scores."""

from collections.abc import Sequence

import numpy as np

from lexicon._base.arrays import Integers
from lexicon._corpus.documents import Texts
from lexicon._dictionary.dictionary import Dictionary
from lexicon._evaluation.results import Coders
from lexicon._scoring.scorers import DictionaryScorer, Scorer


def agreement_and_alpha(counts: Integers) -> tuple[float | None, float | None]:
    """`counts` is [term, side]. The share of pairs that agree, and Krippendorff's nominal alpha."""
    counts = counts[counts.sum(axis=1) > 1]
    if not len(counts):
        return None, None
    sizes, totals = counts.sum(axis=1), counts.sum(axis=0)
    observed = float(((counts * (counts - 1)).sum(axis=1) / (sizes - 1)).sum() / sizes.sum())
    expected = float((totals * (totals - 1)).sum() / (sizes.sum() * (sizes.sum() - 1)))
    return observed, (observed - expected) / (1 - expected) if expected < 1 else None


def _sides(scorer: Scorer, terms: list[str]) -> Integers:
    if isinstance(scorer, DictionaryScorer):
        index = scorer.index
        own = dict(zip(index.terms, np.sign(index.scores) * index.is_polar, strict=False))
        return np.array([own.get(term, 0) for term in terms], np.int64)
    return np.concatenate([scorer(chunk).sides for chunk in Texts(terms).chunks([])]).astype(
        np.int64
    )


def coders_of(sheets: Sequence[Dictionary], scorer: Scorer) -> Coders | None:
    terms = list(dict.fromkeys(term for sheet in sheets for term in sheet._codes))
    if not terms:
        return None
    columns = []
    for codes in (sheet._codes for sheet in sheets if sheet._codes):
        blank = [None] * len(next(iter(codes.values())))
        columns.append(np.array([codes.get(term, blank) for term in terms], float))
    given = np.sign(np.hstack(columns))
    counts = (given[:, :, None] == [-1, 0, 1]).sum(axis=1)
    agreeing = counts[np.arange(len(terms)), _sides(scorer, terms) + 1].sum()
    people = int((~np.isnan(given)).any(axis=0).sum())
    return Coders(people, len(terms), float(agreeing / counts.sum()), *agreement_and_alpha(counts))
