"""From a sample's groups of statements to a codebook."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from lexicon._engines.loaded import LoadedModel
from lexicon._grouping.codebook import NEW, WORDINGS_SHOWN, Codebook, Definition
from lexicon._grouping.discovery import Evidence, Group, fewest_documents, groups_in
from lexicon._grouping.matching import UNJOINED, Matcher
from lexicon._grouping.naming import free_name, ranked_names
from lexicon._grouping.sample import Sample
from lexicon._grouping.space import Space, read
from lexicon._languages.word_lists import phrases_of
from lexicon._statements.vectors import cosines


@dataclass(frozen=True)
class DefiningSettings:
    wordings: int = 24
    longest_wording: int = 11  # In words.
    verdict: float = 0.05  # Above the joining cosine: a group this near to a verdict says nothing.
    least_coherence: float = 0.2  # A group is vague if its passages are less alike than this,
    of_the_best: float = 0.6  # or than this share of what the more coherent groups have,
    coherent: float = 0.36  # unless they are this alike.
    rival: float = -0.25  # A vague group this near to a finding gives it wordings to exclude:
    rivals: int = 3  # so many groups at most,
    of_a_rival: int = 3  # and so many of each.
    new: float = 0.6  # A group is new if a codebook leaves this share of it unjoined.


DEFINING = DefiningSettings()


def _are_vague(groups: Sequence[Group], space: Space, model: LoadedModel) -> list[bool]:
    """A mood or a topic says nothing that a manager could act on."""
    centres, sizes = np.array([g.centre for g in groups]), np.array([g.documents for g in groups])
    is_mood, is_failure = (
        cosines(
            centres, space.placed(read(phrases_of("verdicts", name), model, False).vectors)
        ).max(axis=1)
        > space.joining + DEFINING.verdict
        for name in ("moods", "failures")
    )
    coherences = np.array([group.coherence for group in groups])
    usual = DEFINING.of_the_best * np.quantile(coherences, 0.85)
    is_vague = is_mood | (coherences < np.clip(usual, DEFINING.least_coherence, DEFINING.coherent))
    is_outweighed = sizes[~is_vague & ~is_failure].sum() > 2 * sizes[is_failure].sum()
    return [*(is_vague | (is_failure & is_outweighed)).tolist()]


def _wordings(said: Sequence[str]) -> tuple[str, ...]:
    """Of those of a group, nearest first: the typical ones, and then others up to its edge."""
    short = [w for w in said if w.count(" ") < DEFINING.longest_wording] or [min(said, key=len)]
    near = Counter(short[: max(len(short) * 2 // 3, WORDINGS_SHOWN)])
    shown = [wording for wording, _ in near.most_common(WORDINGS_SHOWN)]
    others = [wording for wording in dict.fromkeys(short) if wording not in shown]
    count = min(len(others), DEFINING.wordings - WORDINGS_SHOWN)
    return *shown, *(others[i * len(others) // count] for i in range(count))


def _found(
    sample: Sample, side: int, space: Space, model: LoadedModel
) -> Iterator[tuple[Definition, list[str]]]:
    """Each finding without its name, and the names that it could have."""
    rows = np.flatnonzero((sample.points.sides == side) & sample.points.vectors.any(axis=1))
    points = sample.points.where(rows)
    placed = (
        space.placed(points.vectors, points.contexts),
        space.placed(points.contexts),
        space.placed(points.vectors),
    )
    if not (
        groups := groups_in(
            Evidence(*placed, points.poles, sample.owners[rows]), space, sample.documents
        )
    ):
        return
    said = [[sample.wordings[i] for i in rows[group.members].tolist()] for group in groups]
    are_vague, centres = _are_vague(groups, space, model), np.array([g.centre for g in groups])
    for group, wordings, is_vague in zip(groups, said, are_vague, strict=True):
        if is_vague:
            continue
        near = cosines(group.centre[None], centres)[0] * are_vague
        rivals = [
            i
            for i in np.argsort(-near, kind="stable")[: DEFINING.rivals]
            if near[i] > space.joining + DEFINING.rival
        ]
        listed = _wordings(wordings)
        others = (w for i in rivals for w in _wordings(said[i])[: DEFINING.of_a_rival])
        excluded = (*dict.fromkeys(w for w in others if w not in listed),)
        poles = Counter(points.poles[group.members].tolist())
        pole = max(poles, key=lambda each: poles[each] * (each != 0))
        is_foreign = bool(points.is_foreign[group.members].mean() > 0.5)
        own = [
            w
            for w, way in zip(wordings, points.is_foreign[group.members], strict=True)
            if way == is_foreign
        ]
        names = ranked_names(own, group.centre, pole, side, is_foreign, space, model)
        yield Definition("", side, listed, excluded), names


def codebook_of(sample: Sample, given: Codebook | None, model: LoadedModel) -> Codebook:
    """The given findings, and after them those that it lacks."""
    book = given or Codebook([], Space.of(sample.points.vectors))
    found = [each for side in (-1, 1) for each in _found(sample, side, book.space, model)]
    definitions, taken = [*book.definitions], {each.name.casefold() for each in book.definitions}
    if given:
        is_unjoined = Matcher(definitions, book.space, model).match(sample.points) == UNJOINED
        # By the statements that its wordings would take: on the same data, those have all joined.
        joined = Matcher([own for own, _ in found], book.space, model).match(sample.points)
        takes = (np.flatnonzero(joined == n) for n in range(len(found)))
        found = [
            each
            for each, own in zip(found, takes, strict=True)
            if len(np.unique(sample.owners[own[is_unjoined[own]]]))
            >= fewest_documents(sample.documents)
            and is_unjoined[own].mean() >= DEFINING.new
        ]
    for own, names in found:
        definitions.append(
            own._replace(name=free_name(names, own.side, taken), status=NEW * bool(given))
        )
        taken.add(definitions[-1].name.casefold())
    return book._replace(definitions=definitions)
