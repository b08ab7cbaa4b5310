"""Which groups of statements say nothing that a manager could act on: moods, mere topics, and
chance gatherings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexicon._base.arrays import Floats, Truths
from lexicon._engines.loaded import LoadedModel
from lexicon._grouping.discovery import Group, mean_cosine
from lexicon._grouping.matching import Points
from lexicon._grouping.naming import stems_of
from lexicon._grouping.space import Space, verdict_likeness
from lexicon._statements.vectors import directions_of


@dataclass(frozen=True)
class VaguenessSettings:
    verdict: float = 0.7  # An opinion this near to a listed verdict is one.
    mood: float = 0.77  # A group is a mood if the mean of its statements is this near to one,
    of_opinions: float = 0.5  # or if this share of its opinions are,
    leeway: float = 0.1  # and it is within this of being a mood, or a whole product.
    whole: float = 0.56  # A group whose mean is this near to a whole product may be a mere topic,
    plain_whole: float = 0.9  # and this near it is one.
    # A group says one thing if its opinions are this alike, times the share that has an opinion.
    agreement: float = 0.27
    # If it does not, its passages must be this alike, or this share of what the best groups have,
    coherence: tuple[float, float] = (0.2, 0.36)
    of_the_best: float = 0.6
    doubt: float = 0.15  # and its statements no less sure than all are, by this much,
    most_doubt: float = 0.5  # and never more unsure than this.
    least_coherence: float = 0.17  # Of any group.
    # A group is a topic if its opinions are this unlike, and its commonest word is used so many
    # times as often outside it.
    disagreement: float = 0.18
    spread: float = 4


VAGUENESS = VaguenessSettings()


def _spreads(said: Sequence[Sequence[str]], uses: Counter[str]) -> Floats:
    """How many times as often each group's commonest word is used outside it as in it."""
    found = []
    for wordings in said:
        own = Counter(stem for wording in wordings for stem in sorted(stems_of(wording)))
        stem, count = own.most_common(1)[0] if own else ("", 1)
        found.append(uses[stem] / count - 1)
    return np.array(found, np.float32)


def are_vague(
    groups: Sequence[Group],
    said: Sequence[Sequence[str]],
    points: Points,
    uses: Counter[str],
    space: Space,
    model: LoadedModel,
) -> Truths:
    """`said` has each group's wordings, and `uses` counts the stems of all wordings."""

    def means(values: Floats | Truths) -> Floats:
        return np.array([values[group.members].mean() for group in groups], np.float32)

    centres = directions_of(
        np.array([points.vectors[g.members].sum(axis=0, dtype=np.int64) for g in groups])
    )
    has_opinion, opinions = points.doubts == 0, space.placed(points.opinions)
    likenesses = np.array(
        [mean_cosine(opinions[g.members[has_opinion[g.members]]]) for g in groups]
    )
    coherences, sizes = np.array([(group.coherence, group.documents) for group in groups]).T
    usual = np.clip(VAGUENESS.of_the_best * np.quantile(coherences, 0.85), *VAGUENESS.coherence)
    is_loose = (coherences < usual) | (
        means(points.doubts) > min(points.doubts.mean() + VAGUENESS.doubt, VAGUENESS.most_doubt)
    )
    is_verdict = verdict_likeness(points.opinions, "moods", model) > VAGUENESS.verdict
    only_judges = means(is_verdict) > VAGUENESS.of_opinions
    moods, wholes, failures = (
        verdict_likeness(centres, name, model) for name in ("moods", "wholes", "failures")
    )
    is_topic = (_spreads(said, uses) > VAGUENESS.spread) | (wholes > VAGUENESS.whole)
    found = (
        (is_loose & (likenesses * means(has_opinion) < VAGUENESS.agreement))
        | (coherences < VAGUENESS.least_coherence)
        | (moods > VAGUENESS.mood - VAGUENESS.leeway * only_judges)
        | (only_judges & (wholes > VAGUENESS.whole - VAGUENESS.leeway))
        | (wholes > VAGUENESS.plain_whole)
        | (is_topic & (likenesses < VAGUENESS.disagreement))
    )
    # "It doesn't work" is a finding only where the texts seldom say what failed.
    fails = failures > VAGUENESS.mood
    return np.asarray(found | (fails & (sizes[~found & ~fails].sum() > 2 * sizes[fails].sum())))
