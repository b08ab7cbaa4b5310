"""How far a dictionary would be the same with other documents of its kind."""

from collections.abc import Sequence

import numpy as np

from lexicon._dictionary.dictionary import Dictionary
from lexicon._evaluation.results import Stability


def stability_of(halves: Sequence[Dictionary]) -> Stability:
    polar = [
        (entry, other.get(term))
        for one, other in (halves, halves[::-1])
        for term, entry in one.items()
        if entry.polarity != "neutral"
    ]
    pairs = [(entry, other) for entry, other in polar if other]
    if not pairs:
        return Stability(len(polar), 0.0 if polar else None, None, None, None)
    ours, theirs = np.array([(entry.score, other.score) for entry, other in pairs]).T
    return Stability(
        polar_terms=len({entry.term for entry, _ in polar}),
        recurring=len(pairs) / len(polar),
        same_polarity=sum(entry.polarity == other.polarity for entry, other in pairs) / len(polar),
        same_sign=float(np.mean(ours * theirs > 0)),
        correlation=float(np.corrcoef(ours, theirs)[0, 1]) if ours.std() and theirs.std() else None,
    )
