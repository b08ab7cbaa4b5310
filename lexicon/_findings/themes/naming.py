"""The theme of each term, and each theme's name."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon._base.arrays import Ids, Integers
from lexicon._findings.themes.clustering import FoundThemes, find_themes
from lexicon._spool.sample import as_sentences
from lexicon._terms.job import Vocabulary
from lexicon._terms.kinds import Kind

_WORDS_OF_A_NAME, _SHARE_OF_THE_FIRST = 3, 0.2


class Themed(NamedTuple):
    of_terms: Ids  # Each term's theme, or -1.
    named_by: list[list[int]]  # For each theme, the terms of its name.

    def names_of_terms(self, terms: NDArray[Any]) -> list[str | None]:
        """For show. `terms` are all of them, as they are shown."""
        names = np.array([*(", ".join(terms[by]) or None for by in self.named_by), None])
        return list(names[self.of_terms].tolist())


def _of_families(found: FoundThemes, families: Ids) -> Ids:
    """A word's other forms follow its commonest."""
    of_heads = found.of_words[families]
    return np.where(of_heads >= 0, of_heads, found.of_words).astype(np.int32)


def _named_by(members: Integers, worth: NDArray[Any]) -> list[int]:
    best = members[np.argsort(-worth[members], kind="stable")][:_WORDS_OF_A_NAME]
    return list(best[worth[best] >= _SHARE_OF_THE_FIRST * worth[best].max(initial=0)].tolist())


def themes_of(vocabulary: Vocabulary, count: int | None) -> Themed:
    terms, facts, described, documents, aimed, is_shown, sample, *_ = vocabulary
    kinds, families = described.kinds, described.families
    size, sentences = len(terms.words), as_sentences(sample)
    found = find_themes(sentences.ids, sentences.offsets, facts, kinds[:size], aimed[:size], count)
    of_words = _of_families(found, families[:size])
    # A phrase goes with the word of it that best stands for a theme.
    standing = (found.typicality + (kinds[:size] == Kind.TOPIC)) * (of_words >= 0)
    packed = np.rint(1000 * standing).astype(np.int64) << 32 | (of_words + 1)
    of_terms = (np.maximum.reduceat(packed[terms.places], terms.offsets[:-1]) & 0xFFFFFFFF) - 1

    worth: NDArray[Any] = np.bincount(families[:size], documents[:size] * found.typicality, size)
    worth *= np.where(kinds[:size] == Kind.TOPIC, 1, 0.05) * (facts.rarity.clip(0, 3) + 0.5)
    worth = worth * (0.3 + aimed[:size])
    may_name = (worth > 0) & np.array(is_shown[:size], bool)
    named_by = [
        _named_by(np.flatnonzero((of_words == theme) & may_name), worth)
        for theme in range(of_words.max(initial=-1) + 1)
    ]
    return Themed(of_terms.astype(np.int32), named_by)
