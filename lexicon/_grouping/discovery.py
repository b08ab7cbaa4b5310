"""Finding the groups of statements that say one thing, by agglomerative clustering."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexicon._base.arrays import Ids, Integers, places_by_value
from lexicon._native import average_linkage, cosines
from lexicon._statements.vectors import LENGTH, Directions, directions_of


@dataclass(frozen=True)
class DiscoverySettings:
    linkage: float = 0.5  # Clusters merge while their statements' mean cosine is above this.
    unrelated: float = 0.36  # Statements less alike than this, by their own words, are two things.
    most_groups: int = 200
    most_statements: int = 10_000
    small_corpus: int = 300  # Documents. Up to so many, two make a group; past them, three,
    documents_for_each: int = 1500  # and one in so many.


DISCOVERY = DiscoverySettings()
_MEDOID_AMONG = 100


class Placed(NamedTuple):
    """The statements of one side, in the corpus's space."""

    vectors: Directions
    contexts: Directions
    alone: Directions  # Without their contexts.
    poles: Ids
    owners: Integers  # Their documents.


class Group(NamedTuple):
    members: Integers  # The nearest to its centre first.
    centre: Directions
    documents: int
    coherence: float  # The mean cosine of its statements' passages, pair by pair.


def mean_cosine(vectors: Directions) -> float:
    """Over all pairs of the vectors."""
    total, count = vectors.sum(axis=0, dtype=np.int64), len(vectors)
    return float(total @ total / LENGTH**2 - count) / max(count * (count - 1), 1)


def without_opposites(members: Integers, poles: Ids) -> Iterator[Integers]:
    """Opposites have like vectors. Statements with no end of that scale go with the commoner
    end."""
    own, is_kept = poles[members], np.ones(len(members), bool)
    listed = own[own != 0].tolist()
    for pole in sorted({-each for each in listed if each < 0}.intersection(listed)):
        rarer = min(pole, -pole, key=listed.count)
        is_kept &= own != rarer
        yield members[own == rarer]
    yield members[is_kept]


def _unmixed(members: Integers, alone: Directions) -> list[Integers]:
    """Two things that are always said together have the same passages. Their own words part
    them."""
    if len(members) < 4:
        return [members]
    some = alone[members[:: -(-len(members) // _MEDOID_AMONG)]]
    medoid = some[[(some.astype(np.int64) @ some.sum(axis=0, dtype=np.int64)).argmax()]]
    is_far = cosines(medoid, alone[members])[0] < DISCOVERY.unrelated
    near, far = members[~is_far], members[is_far]
    if len(far) < max(2, len(members) // 6) or not len(near):
        return [members]
    are_alike = mean_cosine(alone[far]) > DISCOVERY.linkage
    return [near, *_unmixed(far, alone)] if are_alike else [members]


def _group(members: Integers, placed: Placed) -> Group:
    centre = directions_of(placed.vectors[members].sum(axis=0, dtype=np.int64))
    order = np.argsort(-cosines(centre[None], placed.vectors[members])[0], kind="stable")
    once = members[np.unique(placed.owners[members], return_index=True)[1]]
    return Group(members[order], centre, len(once), mean_cosine(placed.contexts[once]))


def fewest_documents(documents: int) -> int:
    return max(2 + (documents > DISCOVERY.small_corpus), documents // DISCOVERY.documents_for_each)


def groups_in(placed: Placed, documents: int) -> list[Group]:
    """The largest first."""
    fewest = fewest_documents(documents)
    labels = average_linkage(placed.vectors, DISCOVERY.linkage)
    clusters = sorted(places_by_value(labels), key=len, reverse=True)[: DISCOVERY.most_groups]
    parts = (part for each in clusters for part in without_opposites(each, placed.poles))
    parts = (part for each in parts for part in _unmixed(each, placed.alone))
    groups = (_group(members, placed) for members in parts if len(members) >= fewest)
    return sorted((g for g in groups if g.documents >= fewest), key=lambda g: -g.documents)
