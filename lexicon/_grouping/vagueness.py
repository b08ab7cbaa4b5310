"""Which groups of statements say nothing that a manager could act on: moods, mere topics, and
chance gatherings."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexicon._base.arrays import Floats, Numbers, Truths
from lexicon._grouping.discovery import Group
from lexicon._grouping.matching import Points
from lexicon._grouping.name_candidates import Features
from lexicon._grouping.naming import Names, weighted
from lexicon._grouping.space import are_moods, verdict_likeness
from lexicon._statements.vectors import directions_of

# Of a logistic regression for a group's being a finding, fitted on 348 model-labelled groups.
WEIGHTS = {
    "constant": -13.1,
    "sure": 1.55,  # The share of its statements that are sure of their side,
    "pole": 1.6,  # that name an end of a scale,
    "moody": -4.85,  # and that are near to a mood.
    "side": 1.0,  # Their log-odds of that side, when each is read alone.
    # As naming.py has them, of its best name:
    "name's cosine": 5.0,
    "name's side": 0.63,
    "name's specificity": 6.55,
    "name's weight": 1.4,
    "name's name": -4.45,
    "name's has_target": 0.8,
}


@dataclass(frozen=True)
class VaguenessSettings:
    log_odds: float = -1.5  # A finding has at least these,
    below_the_best: float = 3.5  # or, where few are plain, is this near to the best tenth,
    least_log_odds: float = -3.0  # down to these.
    coherence: float = 0.17  # The least mean cosine of its passages.
    mood: float = 0.77  # A group this near to a mood or to a bare failure is one.


VAGUENESS = VaguenessSettings()
_SURE = 0.07  # The most doubt of a sure statement.


def _features(
    groups: Sequence[Group], names: Sequence[Names], sides: Numbers, points: Points
) -> Features:
    def means(values: Floats | Truths) -> Floats:
        return np.array([values[group.members].mean() for group in groups], np.float32)

    of_names = ("cosine", "side", "specificity", "weight", "name", "has_target")
    return {
        "constant": np.ones(len(groups)),
        "sure": means(points.doubts < _SURE),
        "pole": means(points.poles != 0),
        "side": sides,
        "moody": means(are_moods(points.vectors)),
        **{
            f"name's {key}": np.array([each.features.get(key, 0) for each in names])
            for key in of_names
        },
    }


def are_vague(
    groups: Sequence[Group], names: Sequence[Names], sides: Numbers, points: Points
) -> Truths:
    """`sides` has each group's mean log-odds of its side, when its statements are read alone."""
    log_odds = weighted(_features(groups, names, sides, points), WEIGHTS)
    sums = [points.vectors[group.members].sum(axis=0, dtype=np.int64) for group in groups]
    centres = directions_of(np.array(sums))
    is_mood, fails = (
        verdict_likeness(centres, name) > VAGUENESS.mood for name in ("moods", "failures")
    )
    coherences, sizes = np.array([(group.coherence, group.documents) for group in groups]).T
    least = np.quantile(log_odds, 0.9) - VAGUENESS.below_the_best
    found = log_odds < np.clip(least, VAGUENESS.least_log_odds, VAGUENESS.log_odds)
    # Asked what they dislike, people name bare topics.
    found &= np.array([points.is_prompted[group.members].mean() <= 0.5 for group in groups])
    found |= (coherences < VAGUENESS.coherence) | is_mood
    # "It doesn't work" is a finding only where the texts seldom say what failed.
    return np.asarray(found | (fails & (sizes[~found & ~fails].sum() > 2 * sizes[fails].sum())))
