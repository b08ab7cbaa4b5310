"""Finding the groups of statements that say one thing. It is key point analysis (Bar-Haim et al.
2020), with cosines for its matcher."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexicon._base.arrays import Ids, Integers, Truths
from lexicon._grouping.space import Space, summed
from lexicon._statements.vectors import LENGTH, Directions, cosines, directions_of


@dataclass(frozen=True)
class DiscoverySettings:
    """Cosines are given by how far they lie from the one at which a statement joins a finding."""

    member: float = -0.08  # A statement belongs to a centre above this.
    gain: float = -0.2  # A centre earns what its statements have above this, and above the others.
    apart: float = 0.15  # No centre is taken this near to another.
    merging: float = 0.09  # Groups this alike, in their words and their passages, are one.
    unrelated: float = -0.25  # Statements less alike than this, by their own words, are two things.
    shifts: int = 2
    refits: int = 2
    most_groups: int = 220
    most_statements: int = 9000
    most_candidates: int = 1500
    small_corpus: int = 300  # Documents. Up to so many, two make a group; past them, three,
    documents_for_each: int = 1500  # and one in so many.


DISCOVERY = DiscoverySettings()
_STEPS, _MEDOID_AMONG = 100, 200


class Evidence(NamedTuple):
    """The statements of one side, placed in the space."""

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


def _means(are_members: Truths, vectors: Directions) -> Directions:
    return directions_of(are_members.astype(np.float32) @ vectors.astype(np.float32))


def mean_cosine(vectors: Directions) -> float:
    """Of all pairs."""
    total, count = vectors.sum(axis=0, dtype=np.int64), len(vectors)
    return float(total @ total / LENGTH**2 - count) / max(count * (count - 1), 1)


def _centres(vectors: Directions, joining: float) -> Directions:
    """Statements climb to the mean of their neighbours. Of the peaks, those are taken in turn that
    add the most likeness over the ones taken so far."""
    some = vectors[:: -(-len(vectors) // DISCOVERY.most_statements)]
    peaks = np.unique(some[:: -(-len(some) // DISCOVERY.most_candidates)], axis=0)
    for _ in range(DISCOVERY.shifts):
        peaks = _means(cosines(peaks, some) > joining + DISCOVERY.member, some)
    earned = (_STEPS * (cosines(peaks, some) - (joining + DISCOVERY.gain))).clip(0).astype(np.int8)
    gains, held, taken = earned.sum(axis=1), np.zeros(len(some), np.int8), list[int]()
    while len(taken) < DISCOVERY.most_groups and gains[best := int(gains.argmax())] > 0.7 * _STEPS:
        # Gains only fall as peaks are taken, so only the best needs working out again.
        if (gain := (earned[best] - held).clip(0).sum()) < gains[best]:
            gains[best] = gain
            continue
        taken.append(best)
        held = np.maximum(held, earned[best])
        gains[cosines(peaks, peaks[[best]])[:, 0] > joining + DISCOVERY.apart] = 0
    return peaks[taken]


def _assigned(vectors: Directions, centres: Directions, least: float) -> Integers:
    near = cosines(vectors, centres)
    return np.where(near.max(axis=1) > least, near.argmax(axis=1), -1)


def _parted(members: Integers, poles: Ids) -> Iterator[Integers]:
    """Opposites have like vectors. Statements with no end of that scale go with the commoner
    end."""
    own = poles[members]
    contested = [pole for pole in np.unique(own[own > 0]).tolist() if (own == -pole).any()]
    is_kept = np.ones(len(members), bool)
    for pole in contested:
        rarer = min(pole, -pole, key=lambda each: int((own == each).sum()))
        is_kept &= own != rarer
        yield members[own == rarer]
    yield members[is_kept]


def _unmixed(members: Integers, alone: Directions, joining: float) -> list[Integers]:
    """Two things that are always said together have the same passages. Their own words part
    them."""
    if len(members) < 4:
        return [members]
    some = alone[members[:: -(-len(members) // _MEDOID_AMONG)]]
    medoid = some[[np.rint(_STEPS * cosines(some, some)).sum(axis=1).argmax()]]
    is_far = cosines(alone[members], medoid)[:, 0] < joining + DISCOVERY.unrelated
    near, far = members[~is_far], members[is_far]
    if len(far) < max(2, len(members) // 6) or not len(near):
        return [members]
    are_alike = mean_cosine(alone[far]) > joining + DISCOVERY.unrelated / 2
    return [near, *_unmixed(far, alone, joining)] if are_alike else [members]


def _merged(groups: list[Integers], evidence: Evidence, least: float) -> list[Integers]:
    owners, members = np.repeat(range(len(groups)), [*map(len, groups)]), np.concatenate(groups)
    sums = [
        summed(each[members], owners, len(groups)) for each in (evidence.alone, evidence.contexts)
    ]
    ends = np.union1d(evidence.poles, -evidence.poles)
    has_end = np.array(
        [np.isin(ends, evidence.poles[each]) & (ends != 0) for each in groups], np.float32
    )
    likeness = np.triu(sum(cosines(*[directions_of(each)] * 2) for each in sums) / 2, 1)
    while likeness.max() > least:
        one, other = np.unravel_index(likeness.argmax(), likeness.shape)
        likeness[one, other] = 0
        if has_end[one] @ has_end[other, ::-1]:
            continue
        groups[one], groups[other] = np.append(groups[one], groups[other]), members[:0]
        has_end[one] += has_end[other]
        for totals in sums:
            totals[one] += totals[other]
            totals[other] = 0
        own = np.mean([cosines(directions_of(x[[one]]), directions_of(x))[0] for x in sums], axis=0)
        likeness[:one, one], likeness[one, one + 1 :] = own[:one], own[one + 1 :]
        likeness[other], likeness[:, other] = 0, 0
    return groups


def _group(members: Integers, evidence: Evidence) -> Group:
    centre = directions_of(evidence.vectors[members].sum(axis=0, dtype=np.int64))
    order = np.argsort(-cosines(evidence.vectors[members], centre[None])[:, 0], kind="stable")
    once = members[np.unique(evidence.owners[members], return_index=True)[1]]
    return Group(members[order], centre, len(once), mean_cosine(evidence.contexts[once]))


def fewest_documents(documents: int) -> int:
    return max(2 + (documents > DISCOVERY.small_corpus), documents // DISCOVERY.documents_for_each)


def groups_in(evidence: Evidence, space: Space, documents: int) -> list[Group]:
    """The largest first."""
    vectors, least = evidence.vectors, space.joining + DISCOVERY.member
    if not len(vectors) or not len(centres := _centres(vectors, space.joining)):
        return []
    # A small group beside a large one climbs to that one's peak, and is then left out of it.
    left = vectors[_assigned(vectors, centres, least) < 0]
    if len(left) and (room := DISCOVERY.most_groups - len(centres)):
        centres = np.vstack([centres, _centres(left, space.joining)[:room]])
    for _ in range(DISCOVERY.refits):
        found = _assigned(vectors, centres, least)
        centres = directions_of(summed(vectors[found >= 0], found[found >= 0], len(centres)))
    found = _assigned(vectors, centres, least)
    parts = [
        part
        for n in range(len(centres))
        for part in _parted(np.flatnonzero(found == n), evidence.poles)
    ]
    merged = _merged(parts, evidence, space.joining + DISCOVERY.merging)
    merged = [part for each in merged for part in _unmixed(each, evidence.alone, space.joining)]
    groups = (_group(np.sort(members), evidence) for members in merged if len(members))
    large = (group for group in groups if group.documents >= fewest_documents(documents))
    return sorted(large, key=lambda group: -group.documents)
