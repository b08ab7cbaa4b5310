"""What the English model holds to tell, cheaply, that a document is in another language."""

import math
from collections.abc import Sequence

import numpy as np
import torch
from wordfreq import get_frequency_dict

from lexicon import _native
from lexicon._model.tokenizer import PACKAGED

_IN_LATIN_LETTERS = "ca cs da de es fi fr hu id it lt lv ms nb nl pl pt ro sh sk sl sv tr vi"
_LEAST_FOREIGN_ZIPF, _LEAST_ZIPF = 3.4, 1.5


def _zipfs(language: str, least: float) -> dict[str, float]:
    """The logarithm of each word's uses in a billion."""
    found = ((word, math.log10(share) + 9) for word, share in get_frequency_dict(language).items())
    spelled = ((PACKAGED.words(word), zipf) for word, zipf in found if zipf >= least)
    return {words[0]: zipf for words, zipf in reversed(list(spelled)) if len(words) == 1}


def foreignness(vocabulary: Sequence[str]) -> dict[str, torch.Tensor]:
    """A weight for each word of the vocabulary, and the hashes of foreign words that it lacks."""
    english, foreign = _zipfs("en", _LEAST_ZIPF), dict[str, float]()
    for language in _IN_LATIN_LETTERS.split():
        for word, zipf in _zipfs(language, _LEAST_FOREIGN_ZIPF).items():
            foreign[word] = max(foreign.get(word, 0), zipf)

    def lead(word: str) -> float:
        """Names and loans are about as common abroad, and say nothing."""
        return foreign.get(word, _LEAST_FOREIGN_ZIPF - 1) - english.get(word, _LEAST_ZIPF + 1)

    leads = np.array([lead(word) for word in vocabulary])
    weights = 20 * (leads - 1).clip(0, 1) - 20 * (-leads - 0.2).clip(0, 1)
    by_script = _native.foreignness(_native.WordTable(vocabulary), np.zeros(0, np.uint32))
    weights = np.where(by_script == by_script.max(), by_script, weights)
    known = set(vocabulary)
    lacking = [word for word in foreign if word not in known and lead(word) > 1]
    hashes = np.unique(_native.stored_hashes(_native.WordTable(lacking)))
    return {
        "foreign.weights": torch.from_numpy(np.rint(weights).astype(np.int8)),
        "foreign.hashes": torch.from_numpy(hashes.view(np.int32)),
    }
