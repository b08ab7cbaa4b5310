"""Which end of a scale of numbers is the best: its words tell, and else the texts must not
object."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain

import numpy as np

from lexicon._base.arrays import Numbers
from lexicon._base.errors import LexiconError
from lexicon._corpus.values.ratings import anchor_of, level_of

Leanings = Callable[
    [Sequence[str]], Numbers
]  # From -1 to 1: how negative or positive each text is.
_CLEAR_WORDS, _LEAST_CORRELATION, _LEAST_Z = 0.7, 0.2, 2.6


def _correlation(numbers: Sequence[float], values: Sequence[float] | Numbers) -> float:
    has_spread = len({*numbers}) > 1 and np.ptp(values) > 0
    return float(np.corrcoef(numbers, values)[0, 1]) if has_spread else 0


def is_reversed(
    numbers: Mapping[str, float], examples: Mapping[str, list[str]], leanings: Leanings, column: str
) -> bool:
    """Whether the lowest number is the best. Both mappings go by label."""
    anchors = {label: words for label in numbers if (words := anchor_of(label))}
    known = {label: level for label, words in anchors.items() if (level := level_of(words))}
    if len({*known.values()}) > 1:
        return _correlation([numbers[label] for label in known], [*known.values()]) < 0
    if len({*anchors.values()}) > 1:
        read = leanings([*anchors.values()])
        fit = _correlation([numbers[label] for label in anchors], read)
        if abs(fit) > _CLEAR_WORDS and np.ptp(read) > 1:
            return fit < 0
    rated = [number for label, number in numbers.items() for _ in examples.get(label, ())]
    if len({*rated}) < 3:
        return False
    fit = _correlation(rated, leanings([*chain(*(examples.get(label, ()) for label in numbers))]))
    if fit < -_LEAST_CORRELATION and fit * np.sqrt(len(rated)) < -_LEAST_Z:
        raise LexiconError(
            f"the ratings{f' in {column!r}' * bool(column)} run against the texts: the lower the "
            f"number, the more they praise; pass `best_rating='lowest'` if {min(rated):g} is the "
            "best, or `best_rating='highest'` to take them as they are"
        )
    return False
