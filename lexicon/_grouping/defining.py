"""From a sample's groups of statements to a codebook."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from lexicon._engines.loaded import LoadedModel
from lexicon._grouping.codebook import NEW, WORDINGS_SHOWN, Codebook, Definition
from lexicon._grouping.discovery import Evidence, fewest_documents, groups_in
from lexicon._grouping.matching import UNJOINED, Matcher
from lexicon._grouping.naming import free_name, ranked_names, stems_of
from lexicon._grouping.sample import Sample
from lexicon._grouping.space import Space, read_wordings
from lexicon._grouping.vagueness import are_vague
from lexicon._statements.vectors import Directions, cosines


@dataclass(frozen=True)
class DefiningSettings:
    wordings: int = 24
    telling: float = -0.05  # Above the joining cosine: that of a wording with its centre.
    longest_wording: int = 11  # In words.
    contrary: float = 0.5  # The most of a group that may, when read alone,
    faint: float = 0.5  # have log-odds of its side no higher than this.
    plain: float = 3.5  # The log-odds from which a wording states its side by itself.
    rival: float = -0.25  # A vague group this near to a finding gives it wordings to exclude:
    rivals: int = 3  # so many groups at most,
    of_a_rival: int = 3  # and so many of each.
    new: float = 0.6  # A group is new if a codebook leaves this share of it unjoined.


DEFINING = DefiningSettings()


def _wordings(said: Sequence[str], plain: Container[str] = ()) -> tuple[str, ...]:
    """Of those of a group, nearest first: the typical ones, and then others up to its edge.
    Those that are `plain` to a reader lead."""
    short = [w for w in said if w.count(" ") < DEFINING.longest_wording] or [min(said, key=len)]
    near = Counter(short[: max(len(short) * 2 // 3, WORDINGS_SHOWN)])
    shown = sorted(near, key=lambda w: (w not in plain, -near[w]))[:WORDINGS_SHOWN]
    others = [wording for wording in dict.fromkeys(short) if wording not in shown]
    count = min(len(others), DEFINING.wordings - WORDINGS_SHOWN)
    return *shown, *(others[i * len(others) // count] for i in range(count))


def _telling(
    wordings: list[str], vectors: Directions, centre: Directions, vague: Directions, space: Space
) -> list[str]:
    """A wording that only its passage has brought into the group would take other statements."""
    near = cosines(vectors, np.vstack([centre, vague]))
    are_telling = (near.argmax(axis=1) == 0) & (near[:, 0] > space.joining + DEFINING.telling)
    return [*compress(wordings, are_telling)] or [wordings[near[:, 0].argmax()]]


def _found(
    sample: Sample, side: int, space: Space, model: LoadedModel
) -> Iterator[tuple[Definition, list[str]]]:
    """Each finding without its name, and the names that it could have."""
    rows = np.flatnonzero((sample.points.sides == side) & sample.points.vectors.any(axis=1))
    points = sample.points.where(rows)
    vectors = space.placed(points.vectors, points.contexts)
    apart = space.placed(points.contexts), space.placed(points.vectors)
    evidence = Evidence(vectors, *apart, points.poles, sample.owners[rows])
    if not (groups := groups_in(evidence, space, sample.documents)):
        return
    said = [[sample.wordings[i] for i in rows[group.members].tolist()] for group in groups]
    uses = Counter(stem for wording in sample.wordings for stem in stems_of(wording))
    vague = are_vague(groups, said, points, uses, space, model)
    centres = np.array([group.centre for group in groups])
    for group, wordings in compress(zip(groups, said, strict=True), ~vague):
        are_foreign = points.is_foreign[group.members]
        vectors, scores = evidence.alone[group.members], np.zeros(len(wordings))
        for way in np.unique(are_foreign).tolist():
            found = read_wordings([*compress(wordings, are_foreign == way)], model, way)
            vectors[are_foreign == way] = space.placed(found.vectors)
            scores[are_foreign == way] = found.scores
        # Unsure statements that lose their side when read alone had it from their documents.
        if (
            (side * scores <= DEFINING.faint) & (points.doubts[group.members] > 0)
        ).mean() > DEFINING.contrary:
            continue
        plain = {*compress(wordings, side * scores > DEFINING.plain)}
        listed = _wordings(_telling(wordings, vectors, group.centre, centres[vague], space), plain)
        near = cosines(group.centre[None], centres)[0] * vague
        rivals = np.argsort(-near, kind="stable")[: DEFINING.rivals]
        rivals = rivals[near[rivals] > space.joining + DEFINING.rival]
        others = (w for i in rivals for w in _wordings(said[i])[: DEFINING.of_a_rival])
        said_here = {*map(stems_of, wordings)}
        excluded = (*dict.fromkeys(w for w in others if stems_of(w) not in said_here),)
        poles = Counter(points.poles[group.members].tolist())
        pole = max(poles, key=lambda each: poles[each] * (each != 0))
        is_foreign = bool(are_foreign.mean() > 0.5)
        own = [*compress(wordings, are_foreign == is_foreign)]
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
