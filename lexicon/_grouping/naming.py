"""A finding's name: a few words of the corpus, as they stand, that say what its statements say.
Every short stretch of its clauses is a candidate, and a linear model ranks them."""

from collections.abc import Container, Mapping, Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from lexicon._base.arrays import (
    Integers,
    Numbers,
    firsts_of,
    places_by_value,
)
from lexicon._engines.loaded import LoadedModel
from lexicon._grouping.name_candidates import MOST_WORDS, Features, GroupClauses, Subjects
from lexicon._grouping.space import Space, read
from lexicon._grouping.wordings import SPLICE
from lexicon._statements.vectors import Directions

_SHORTLIST, _NAMES = 24, 3
# Of a logistic regression, fitted on model-labelled names for 188 groups in six languages.
WEIGHTS = {
    "cosine": 3.7,  # With the group's centre.
    "uses": 0.9,  # Their logarithm.
    "rarest": 0.75,  # The log of the share of the clauses that hold its rarest word.
    "several": 1.7,  # It has more than one word of substance,
    "length": -0.3,  # and so many more than two.
    "specificity": 0.95,  # How unlike a mood or a whole product its most specific word is.
    "weight": 0.58,  # The log of the length of its longest vector.
    "opens": 0.66,  # The share of its uses that start their clause,
    "closes": 1.0,  # that end it,
    "after_minor": -0.33,  # that follow a function word,
    "after_denial": -1.35,  # that leave out a negator,
    "before_noun": -1.15,  # and that are cut off before a noun.
    "stray_negation": -1.2,  # It has a negator, which most of the clauses have not.
    "repeats": -2.0,  # A word stands twice.
    "spliced": -2.3,  # Its words do not stand side by side in the text.
    "digits": -1.85,  # Or brackets.
    "adjective": 0.43,  # The chance that it has one,
    "verb": -0.2,
    "name": -0.6,
    "closes_minor": -1.25,  # and that it ends in a function word.
    "side": 1.55,  # The log-odds of the finding's side, when the tagger reads it alone.
    "has_target": 0.5,
    "opposite": -3.0,  # It names the other end of the finding's scale.
}


class Names(NamedTuple):
    best: list[str]
    # Of the first:
    features: dict[str, float]
    vector: Directions


def weighted(features: Features, weights: Mapping[str, float]) -> Numbers:
    """Rounded, so that the last bits of a logarithm break no tie."""
    return np.asarray(sum(weights[name] * values for name, values in features.items())).round(3)


class Shortlist(NamedTuple):
    """The best candidates of all groups. Only these are read by the tagger."""

    phrases: list[str]
    groups: Integers
    features: Features
    vectors: Directions


def shortlist_of(
    clauses: GroupClauses, subjects: Subjects, space: Space, model: LoadedModel
) -> Shortlist:
    firsts, ends, features = clauses.candidates()
    features |= clauses.contents(firsts, ends, subjects.centres, space)
    order = np.argsort(-weighted(features, WEIGHTS), kind="stable")
    best = (each[:_SHORTLIST] for each in places_by_value(clauses.groups[firsts[order]]))
    kept = order[np.concatenate([order[:0], *best])]
    spans = zip(clauses.starts[firsts[kept]], clauses.ends[ends[kept] - 1], strict=True)
    phrases = [clauses.text[start:end].replace(SPLICE, " ") for start, end in spans]
    groups = clauses.groups[firsts[kept]]
    found, poles = read(phrases, model, subjects.are_foreign[groups]), subjects.poles[groups]
    features = {name: values[kept] for name, values in features.items()} | {
        "side": (subjects.sides[groups] * found.scores).clip(-4, 4),
        "has_target": found.has_target,
        "opposite": (found.poles == -poles) & (poles != 0),
    }
    return Shortlist(phrases, groups, features, space.placed(found.vectors))


def names_of(
    texts: Sequence[str], groups: Integers, subjects: Subjects, space: Space, model: LoadedModel
) -> list[Names]:
    """`texts` are clauses of the groups, and `groups` tells whose each is."""
    listed = shortlist_of(GroupClauses(texts, groups, subjects, model), subjects, space, model)
    merits = weighted(listed.features, WEIGHTS)
    typical = (" ".join(texts[first].split()[:MOST_WORDS]) for first in firsts_of(groups))
    found = [Names([text], {}, x) for text, x in zip(typical, subjects.centres, strict=True)]
    for own in places_by_value(listed.groups):
        best = own[np.argsort(-merits[own], kind="stable")[:_NAMES]].tolist()
        features = {name: values[best[0]] for name, values in listed.features.items()}
        phrases = [listed.phrases[i] for i in best]
        found[listed.groups[best[0]]] = Names(phrases, features, listed.vectors[best[0]])
    return found


def free_name(names: Sequence[str], side: int, taken: Container[str]) -> str:
    """No two findings have one name."""
    numbered = (f"{names[0]} ({n})" for n in count(2))
    tried = chain(names, [f"{names[0]} (praise)"] * (side > 0), numbered)
    return next(name for name in tried if name.casefold() not in taken)
