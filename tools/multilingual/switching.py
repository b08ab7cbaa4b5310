"""English lessons, put word by word into another language's nearest words.

The network then meets the encoder's errors in that language, its function words and its word order.
"""

import numpy as np
import torch
from numpy.typing import NDArray
from recipe import Words
from torch.nn import functional

from lexicon._base.arrays import Ids, Numbers
from lexicon._model.scoped import FIRST_WORD

_ENGLISH_WORDS, _CHOICES, _NEAR, _SMALL_WORDS = 8000, 4, 0.65, 50
_FILLER_SHARE, _REVERSED_SHARE = 0.12, 0.7
_VERB_LAST = ("hi", "ja", "ko", "tr", "ur")
_TURNING = "not no never none nothing nor without don't doesn't didn't isn't can't but however too"


class Language:
    def __init__(self, code: str, rows: Ids, shares: Numbers, words: Words) -> None:
        """`rows` are its words, the commonest first."""
        self._is_verb_last, (self._but,) = code in _VERB_LAST, words.rows(["but"])
        english, own = (
            functional.normalize(torch.from_numpy(words.components[part]), dim=1)
            for part in (slice(_ENGLISH_WORDS), rows)
        )
        nearness = english @ own.T
        # A word stands only for what it is about nearest to, and the commoner of two is likelier.
        excess = nearness - 0.5 * nearness.max(dim=0).values
        best = (40 * excess + torch.from_numpy(0.5 * np.log(shares)).float()).topk(_CHOICES)
        is_near = nearness.gather(1, best.indices).numpy() > _NEAR
        is_near[:FIRST_WORD] = False
        kept = np.arange(_ENGLISH_WORDS)[:, None]
        self._choices = np.where(is_near, rows[best.indices.numpy()], kept).astype(np.int32)
        self._bounds = best.values.softmax(dim=1).cumsum(dim=1).numpy()[:, :-1]

        small = rows[:_SMALL_WORDS]
        turning = nearness[words.rows(_TURNING.split()), :_SMALL_WORDS].max(dim=0).values.numpy()
        self._fillers = small[(turning < 0.8) & (np.abs(words.seed_priors[small]) < 1.2)]

    def switched(self, document: Ids, rng: np.random.Generator) -> Ids:
        known = document * (document < _ENGLISH_WORDS)
        picks = (rng.random((len(known), 1)) > self._bounds[known]).sum(axis=1)
        ids = np.where(known, self._choices[known, picks], document)
        if self._is_verb_last and rng.random() < _REVERSED_SHARE:
            ids = ids[
                _reversed_clauses(
                    (document > 0) & (document < FIRST_WORD) | (document == self._but)
                )
            ]
        places = np.flatnonzero(rng.random(len(ids)) < _FILLER_SHARE)
        return np.insert(ids, places, rng.choice(self._fillers, len(places)))


def _reversed_clauses(is_punctuation: NDArray[np.bool_]) -> NDArray[np.intp]:
    clauses = 2 * is_punctuation.cumsum() - is_punctuation
    return np.lexsort((-np.arange(len(clauses)), clauses))
