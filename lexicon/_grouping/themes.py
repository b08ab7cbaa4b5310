"""What a corpus is about: its statements are clustered by their targets and their other words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from lexicon import _native
from lexicon._base.arrays import Floats, Ids, Integers, Numbers, Truths
from lexicon._grouping.space import Space, summed
from lexicon._model.statement_vectors import SIZE
from lexicon._native import cosines
from lexicon._statements.vectors import Directions, Emphasis, Meanings, directions_of


@dataclass(frozen=True)
class ThemeSettings:
    emphasis: Emphasis = Emphasis(opinion=3, target=8, rest=5)
    context: float = 0.8  # The weight of a statement's passage.
    clusters: int = 28
    of_a_cluster: int = 8  # A small corpus has a cluster for so many statements.
    most_themes: int = 15
    too_alike: float = 0.27  # The mean cosine past which two clusters are one theme.
    loose: float = 0.72  # A cluster is no theme below this share of the usual mean cosine.
    small: float = 0.014  # A cluster with this share of the statements is worth a row.
    joining: float = 0.3  # The least cosine of a statement with its theme's nearest cluster.
    most_statements: int = 12_000


THEMES = ThemeSettings()
_TRIES, _STEPS, _SEEDS_AMONG, _STATEMENTS_OF_A_CLUSTER = 3, 10, 2500, 20
_SHUFFLING = np.random.default_rng(0).integers(1 << 20, size=SIZE)
_TERMS_LISTED, _OF_THE_FIRST = 8, 0.55


class Topics(NamedTuple):
    """What some statements are about."""

    vectors: Directions
    words: list[str]
    word_vectors: Directions
    # Of each use of a word:
    statements: Integers
    places: Integers  # Among the words.
    is_target: Truths

    def in_order(self, order: Integers) -> Self:
        return self._replace(
            vectors=self.vectors.take(order, axis=0), statements=np.argsort(order)[self.statements]
        )


def topic_vectors(meanings: Meanings, contexts: Directions) -> Directions:
    vectors, origin = (
        meanings.summed(meanings.words.vectors, THEMES.emphasis),
        np.zeros(SIZE, np.int8),
    )
    return _native.centred_directions(vectors, origin, contexts, THEMES.context)


def topics_of(meanings: Meanings, contexts: Directions) -> Topics:
    is_own = meanings.parts < 3
    used, places = np.unique(meanings.words.places[meanings.tokens[is_own]], return_inverse=True)
    words, vectors = (
        [meanings.words.spelled[i] for i in used.tolist()],
        directions_of(meanings.words.vectors[used]),
    )
    uses = meanings.rows[is_own], places.astype(np.int64), meanings.are_named[is_own]
    return Topics(topic_vectors(meanings, contexts), words, vectors, *uses)


def joined_topics(parts: Sequence[Topics]) -> Topics:
    """A word that is both English and foreign keeps the greater of its vectors, in any order."""
    vectors: dict[str, bytes] = {}
    for part in parts:
        for word, vector in zip(part.words, part.word_vectors, strict=True):
            vectors[word] = max(vectors.get(word, b""), vector.tobytes())
    numbers = {word: i for i, word in enumerate(sorted(vectors))}
    firsts = np.cumsum([0, *(len(part.vectors) for part in parts)])
    return Topics(
        np.vstack([part.vectors for part in parts]),
        [*numbers],
        np.frombuffer(b"".join(map(vectors.__getitem__, numbers)), np.int8).reshape(
            -1, parts[0].vectors.shape[1]
        ),
        np.concatenate(
            [part.statements + first for part, first in zip(parts, firsts, strict=False)]
        ),
        np.concatenate(
            [np.array([numbers[w] for w in part.words], np.int64)[part.places] for part in parts]
        ),
        np.concatenate([part.is_target for part in parts]),
    )


class Clusters(NamedTuple):
    space: Space
    vectors: Directions
    themes: Integers  # Of each cluster.

    def nearest(self, vectors: Directions) -> tuple[Integers, Floats]:
        """Each vector's theme or -1, and its cosine."""
        if not len(self.themes):
            return np.full(len(vectors), -1), np.zeros(len(vectors), np.float32)
        centred, count = self.space.placed(vectors), len(self.themes)
        unbarred, classes = np.zeros((1, count), bool), np.zeros(len(vectors), np.int32)
        best, near = _native.nearest_groups(
            self.vectors, np.arange(count), unbarred, 0, centred, classes
        )
        return np.where(near > THEMES.joining, self.themes[best], -1), near


def _k_means(vectors: Directions, count: int, rng: np.random.Generator) -> tuple[int, Directions]:
    """Spherical, from greedy k-means++. It also gives how well it fits."""
    some = vectors[:: -(-len(vectors) // _SEEDS_AMONG)]
    seeds, held = [], np.zeros(len(some), np.float32)
    for _ in range(count):
        far = np.square(1.001 - held.astype(np.float64)).cumsum()
        tried = some[np.searchsorted(far, rng.random(6) * far[-1])]
        after = np.maximum(cosines(tried, some), held)
        seeds.append(tried[best := np.rint(1000 * after).sum(axis=1).argmax()])
        held = after[best]
    centres = np.array(seeds)
    for _ in range(_STEPS):
        near = cosines(vectors, centres)
        centres = directions_of(summed(vectors, near.argmax(axis=1), count))
    return int(np.rint(1000 * near.max(axis=1)).sum(dtype=np.float64)), centres


def _joined(centres: Directions, shares: Numbers, count: int | None) -> Integers:
    """Each cluster's theme. The two most alike on average are joined, until `count` are left or all
    differ: so "food" stays one theme, where k-means alone would cut up what is large."""
    pairs, themes = (
        np.rint(1000 * cosines(centres, centres)).astype(np.float64),
        np.arange(len(centres)),
    )
    while (size := themes.max() + 1) > (count or 2):
        members = np.eye(size)[themes]
        likeness = members.T @ pairs @ members / np.outer(*[members.sum(axis=0)] * 2) / 1000
        own = np.bincount(themes, shares)
        likeness += (1 - np.minimum.outer(own, own) / THEMES.small).clip(0)
        likeness[np.tril_indices(size)] = -np.inf
        one, other = np.unravel_index(likeness.argmax(), likeness.shape)
        if not count and likeness[one, other] < THEMES.too_alike and size <= THEMES.most_themes:
            break
        themes[themes == other] = one
        themes -= themes > other
    return themes


def clusters_of(topics: Topics, count: int | None) -> Clusters:
    """Statements that name a target lead, as a bare "great!" is about nothing."""
    is_used = np.bincount(topics.statements, topics.is_target, len(topics.vectors)) > 0
    if is_used.sum() < max(_STATEMENTS_OF_A_CLUSTER, 0.15 * len(is_used)):
        is_used = np.asarray(topics.vectors.any(axis=1))
    vectors = topics.vectors[is_used]
    # In an order that looks random, and that nothing but the vectors gives.
    vectors = vectors[np.argsort(vectors @ _SHUFFLING % (1 << 20), kind="stable")][
        :: max(-(-is_used.sum() // THEMES.most_statements), 1)
    ]
    space = Space.of(vectors)
    if len(vectors) < 2:
        return Clusters(space, vectors[:0], np.zeros(0, np.int64))
    vectors, rng = space.placed(vectors), np.random.default_rng(0)
    tried = max(min(len(vectors) // THEMES.of_a_cluster, THEMES.clusters), 2, 3 * (count or 0) // 2)
    centres = max(
        (_k_means(vectors, min(tried, len(vectors)), rng) for _ in range(_TRIES)),
        key=lambda x: x[0],
    )[1]
    near = cosines(vectors, centres)
    sizes, likenesses = (
        np.bincount(near.argmax(axis=1), own, len(centres)) for own in (None, near.max(axis=1))
    )
    centres, likenesses, sizes = centres[sizes > 0], likenesses[sizes > 0], sizes[sizes > 0]
    # What fits nowhere else gathers in a loose cluster, which would be counted with any theme.
    is_firm = likenesses / sizes >= THEMES.loose * np.median(likenesses / sizes)
    themes = np.full(len(centres), -1)
    # Its size goes by all statements, as some subjects are seldom named as targets.
    some = topics.vectors[:: -(-len(topics.vectors) // THEMES.most_statements)]
    taken = cosines(space.placed(some), centres).argmax(axis=1)
    shares = np.bincount(taken, minlength=len(centres)) / len(some)
    themes[is_firm] = _joined(centres[is_firm], shares[is_firm], count)
    return Clusters(space, centres, themes)


class ThemeWords(NamedTuple):
    of_words: Ids  # The theme of each word that belongs to one, or -1.
    worth: Numbers  # How well each word would name its theme.

    def best(self, theme: int, words: Sequence[str], may_name: Truths) -> list[int]:
        """Its best words, less other forms of a better one."""
        own, found = np.flatnonzero((self.of_words == theme) & may_name), dict[str, int]()
        for i in own[np.argsort(-self.worth[own], kind="stable")][: 3 * _TERMS_LISTED].tolist():
            if not any(words[i].startswith(stem) or stem.startswith(words[i]) for stem in found):
                found[words[i][: max(len(words[i]) - 2, 4)]] = i
        return [*found.values()][:_TERMS_LISTED]

    def naming(self, best: list[int]) -> list[int]:
        return [i for i in best[:2] if self.worth[i] >= _OF_THE_FIRST * self.worth[best[0]]]


def theme_words(topics: Topics, clusters: Clusters) -> ThemeWords:
    """A word belongs to the theme that most of its statements have, if its own vector agrees. It
    names it the better, the more often it is a target there, and the nearer to the theme's
    middle."""
    size, count = len(topics.words), clusters.themes.max(initial=-1) + 1
    themes = clusters.nearest(topics.vectors)[0]
    keys = topics.places * (count + 1) + themes[topics.statements] + 1
    uses, aimed = (
        np.bincount(keys, weights, size * (count + 1)).reshape(size, count + 1)
        for weights in (None, topics.is_target)
    )
    if not count:
        return ThemeWords(np.full(size, -1, np.int32), np.zeros(size))
    middles = directions_of(
        summed(topics.vectors[themes >= 0], themes[themes >= 0], count)
        - np.outer(
            np.bincount(themes + 1, minlength=count + 1)[1:],
            np.frombuffer(clusters.space.centre, np.int8) / 2,
        )
    )
    near = cosines(topics.word_vectors, middles).clip(0)
    shares = (uses[:, 1:] + near) / (uses.sum(axis=1, keepdims=True) + 1)
    at = np.arange(size), (shares + near).argmax(axis=1)
    worth = np.sqrt(aimed[:, 1:][at] + 0.05 * uses[:, 1:][at]) * near[at] ** 2 * shares[at]
    worth *= 0.2 + aimed.sum(axis=1) / uses.sum(axis=1).clip(1)
    belongs = (shares[at] > 0.5) & (near[at] > 0.22)
    return ThemeWords(np.where(belongs, at[1], -1).astype(np.int32), worth.round(6))
