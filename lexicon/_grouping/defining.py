"""From a sample's groups of statements to a codebook."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import chain, compress, zip_longest

import numpy as np

from lexicon._base.arrays import Integers, Numbers, places_by_value
from lexicon._engines.loaded import LoadedModel
from lexicon._grouping.codebook import NEW, WORDINGS_SHOWN, Codebook, Definition
from lexicon._grouping.discovery import (
    DISCOVERY,
    Group,
    Placed,
    fewest_documents,
    groups_in,
    without_opposites,
)
from lexicon._grouping.matching import UNJOINED, Matcher
from lexicon._grouping.name_candidates import Subjects
from lexicon._grouping.naming import Names, free_name, names_of
from lexicon._grouping.sample import Sample
from lexicon._grouping.space import Space, are_moods, read_wordings
from lexicon._grouping.vagueness import are_vague
from lexicon._native import average_linkage, cosines
from lexicon._statements.tagging import packaged_reader
from lexicon._statements.vectors import directions_of


@dataclass(frozen=True)
class DefiningSettings:
    wordings: int = 16
    read: int = 28  # So many statements of a group are tried as wordings,
    named_from: int = 100  # and so many are searched for a name.
    telling: float = 0.55  # The least cosine of a wording with its centre.
    longest_wording: int = 11  # In words.
    plain: float = 3.5  # The log-odds from which a wording states its side by itself.
    duplicate: float = 0.66  # The cosine from which two groups are one, by centre and name,
    of_few: float = 0.7  # less this over their number, or over four.
    new: float = 0.6  # A group is new if a codebook leaves this share of it unjoined.


DEFINING = DefiningSettings()


def _groups(sample: Sample, side: int, space: Space) -> list[Group]:
    """Their members are places in the sample. Its order is random, so its start is a sample too."""
    every = np.flatnonzero((sample.points.sides == side) & sample.points.vectors.any(axis=1))
    points = sample.points.where(rows := every[: DISCOVERY.most_statements])
    vectors = space.placed(points.vectors, points.contexts)
    apart = space.placed(points.contexts), space.placed(points.vectors)
    placed = Placed(vectors, *apart, points.poles, sample.owners[rows])
    groups = groups_in(placed, sample.documents * len(rows) // max(len(every), 1))
    return [group._replace(members=rows[group.members]) for group in groups]


def _some_of_each(lists: Sequence[Integers], count: int) -> tuple[Integers, Integers]:
    """Evenly spread through each list; and the list that each is from."""
    some = [each[np.arange(size := min(count, len(each))) * len(each) // size] for each in lists]
    return np.concatenate(some), np.repeat(np.arange(len(some)), [*map(len, some)])


def _chosen(said: Sequence[str], plain: Container[str]) -> tuple[str, ...]:
    """Of a group's wordings, nearest first: the typical ones, and then others up to its edge.
    Those that are `plain` to a reader lead."""
    short = [w for w in said if w.count(" ") < DEFINING.longest_wording] or [min(said, key=len)]
    near = Counter(short[: max(len(short) * 2 // 3, WORDINGS_SHOWN)])
    shown = sorted(near, key=lambda w: (w not in plain, -near[w]))[:WORDINGS_SHOWN]
    others = [wording for wording in dict.fromkeys(short) if wording not in shown]
    count = min(len(others), DEFINING.wordings - WORDINGS_SHOWN)
    return *shown, *(others[i * len(others) // count] for i in range(count))


def _subjects(groups: Sequence[Group], sample: Sample) -> Subjects:
    points = sample.points
    poles = (Counter(points.poles[group.members].tolist()) for group in groups)
    return Subjects(
        np.array([group.centre for group in groups]),
        points.sides[[group.members[0] for group in groups]],
        np.array([max(own, key=lambda pole: own[pole] * (pole != 0)) for own in poles], np.int32),
        np.array([points.is_foreign[group.members].mean() > 0.5 for group in groups]),
    )


def _duplicates(numbers: Integers, subjects: Subjects, names: Sequence[Names]) -> list[Integers]:
    """Sets of groups that a reader would take for one, as their names and their centres are alike.
    Opposites never are."""
    of_names = np.array([each.vector for each in names], np.float32)
    vectors, found = directions_of(subjects.centres + of_names), list[Integers]()
    for side in (-1, 1):
        own = numbers[subjects.sides[numbers] == side]
        # Among few groups the centre is much their own, so taking it out lowers their cosines.
        least = DEFINING.duplicate - DEFINING.of_few / max(len(own), 4)
        for places in places_by_value(average_linkage(vectors[own], least)):
            found += without_opposites(own[places], subjects.poles)
    return sorted(found, key=lambda each: each[0])


def _names(
    groups: Sequence[Group], subjects: Subjects, sample: Sample, space: Space, model: LoadedModel
) -> list[Names]:
    """A group is named in the language of most of its statements."""
    is_foreign, ways = sample.points.is_foreign, zip(groups, subjects.are_foreign, strict=True)
    lists = [group.members[is_foreign[group.members] == way] for group, way in ways]
    members, owners = _some_of_each(lists, DEFINING.named_from)
    clauses = sample.excerpts.where(members).clauses()
    return names_of(clauses, owners, subjects, space, packaged_reader(model))


def _wordings(
    groups: Sequence[Group], sample: Sample, space: Space, model: LoadedModel
) -> tuple[list[tuple[str, ...]], Numbers]:
    """Each group's; and the mean log-odds of its side, when its statements are read alone."""
    members, owners = _some_of_each([group.members for group in groups], DEFINING.read)
    wordings, found = sample.excerpts.where(members).wordings(), []
    alone = read_wordings(wordings, model, sample.points.is_foreign[members])
    vectors, scores = space.placed(alone.vectors), sample.points.sides[members] * alone.scores
    is_mood = are_moods(alone.vectors)  # As a wording it would take all who are merely unhappy.
    for group, own in zip(groups, places_by_value(owners), strict=True):
        # One that only its passage has brought into the group would take other statements.
        near = cosines(group.centre[None], vectors[own])[0] - is_mood[own]
        telling = own[near >= min(DEFINING.telling, near.max())]
        said = [wordings[i] for i in telling.tolist()]
        found.append(_chosen(said, {*compress(said, scores[telling] > DEFINING.plain)}))
    return found, np.bincount(owners, scores.clip(-4, 4)) / np.bincount(owners)


def _found(sample: Sample, space: Space, model: LoadedModel) -> list[tuple[Definition, Names]]:
    """Each finding without its name, and the names that it could have."""
    if not (groups := [group for side in (-1, 1) for group in _groups(sample, side, space)]):
        return []
    subjects, found = _subjects(groups, sample), []
    names = _names(groups, subjects, sample, space, model)
    wordings, sides = _wordings(groups, sample, space, model)
    is_vague = are_vague(groups, names, sides, sample.points)
    for alike in _duplicates(np.flatnonzero(~is_vague), subjects, names):
        in_turn = chain.from_iterable(zip_longest(*(wordings[n] for n in alike)))
        listed, largest = (*dict.fromkeys(filter(None, in_turn)),), alike[0]
        found.append((Definition("", int(subjects.sides[largest]), listed), names[largest]))
    return found


def codebook_of(sample: Sample, given: Codebook | None, model: LoadedModel) -> Codebook:
    """The given findings, and after them those that it lacks."""
    book = given or Codebook([], Space.of(sample.points.vectors))
    found = _found(sample, book.space, model)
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
        name = free_name(names.best, own.side, taken)
        definitions.append(own._replace(name=name, status=NEW * bool(given)))
        taken.add(name.casefold())
    return book._replace(definitions=definitions)
