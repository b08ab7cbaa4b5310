"""The themes that a corpus's own statements have, and each finding's theme."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from lexicon._base.arrays import Floats, Integers
from lexicon._grouping.codebook import Definition
from lexicon._grouping.said import Mentions, Said
from lexicon._grouping.sample import Sample
from lexicon._grouping.themes import Clusters, clusters_of, theme_words, topic_vectors
from lexicon._languages.word_lists import words_of

_OF_ITS_THEME = 0.3  # The least share of a finding's statements that must have it.
_OF_ALL_STATEMENTS = 0.001  # The least share that must use a word for it to name a theme.
_NO_NAME = re.compile(r"^\W|•|\d\D*\d\D*\d")  # Faces, and masked or other numbers.


class CorpusThemes(NamedTuple):
    clusters: Clusters
    names: list[str]
    terms: list[str]  # The typical words of each, for show.

    @classmethod
    def of(cls, sample: Sample, count: int | None) -> Self:
        """A cluster that no word of the corpus names is no theme."""
        topics, clusters = sample.every, clusters_of(sample.every, count)
        shown = [sample.spellings.get(word, "") for word in topics.words]
        uses = np.bincount(topics.places, minlength=len(shown))
        empty = {*words_of("function_words", "idle", "unfinished", "denials", "negators")}
        may_name = (uses >= len(topics.vectors) * _OF_ALL_STATEMENTS) & np.array(
            [len(w.encode()) > 1 and w not in empty and not _NO_NAME.search(w) for w in shown], bool
        )
        words = theme_words(topics, clusters)
        best = {
            t: words.best(t, topics.words, may_name)
            for t in range(clusters.themes.max(initial=-1) + 1)
        }
        numbers = {theme: n for n, theme in enumerate(t for t in best if best[t])}
        themes = np.array([numbers.get(theme, -1) for theme in clusters.themes.tolist()], np.int64)
        return cls(
            clusters._replace(themes=themes),
            [", ".join(shown[i] for i in words.naming(best[theme])) for theme in numbers],
            [", ".join(shown[i] for i in best[theme]) for theme in numbers],
        )

    def read(self, said: Said) -> tuple[Integers, Floats, Mentions]:
        vectors = topic_vectors(said.meanings, said.contexts(said.words.vectors))
        return *self.clusters.nearest(vectors), Mentions._make([said.rows[:0]] * 4)


def with_themes(
    definitions: Sequence[Definition], findings: Integers, themes: Integers, names: Sequence[str]
) -> list[Definition]:
    """One that has none takes that of most of its statements. The two arrays give each sampled
    statement's finding and theme, or -1."""
    counts = np.zeros((len(definitions) + 1, len(names) + 1), np.int64)
    np.add.at(counts, (findings, themes), 1)
    best, most = (
        counts[:, :-1].argmax(axis=1) if names else counts[:, 0],
        counts[:, :-1].max(axis=1, initial=0),
    )
    has_theme = most > _OF_ITS_THEME * counts.sum(axis=1)
    return [
        own._replace(theme=names[best[n]]) if has_theme[n] and not own.theme else own
        for n, own in enumerate(definitions)
    ]
