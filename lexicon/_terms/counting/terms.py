"""The terms of a dictionary, as runs of the corpus's words."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from lexicon._base.arrays import Ids, Offsets, Truths, offsets_of
from lexicon._terms.counting.sums import TermSums


class Phrases(NamedTuple):
    """The pairs and triples of words that are worth a term."""

    places: list[list[int]]  # Of their words.
    sums: TermSums
    turned: Ids  # The words that some of them take to the other side.
    is_fixed: Truths  # Its words seldom stand apart.
    is_transparent: Truths  # It means what its words do, so its uses count for them too.

    @classmethod
    def none(cls, sums: TermSums) -> Self:
        return cls([], sums[:0], np.zeros(0, np.int32), np.zeros(0, bool), np.zeros(0, bool))


@dataclass(frozen=True)
class Terms:
    """First the common words, then rarer pinned ones; then the phrases, and pinned ones."""

    words: list[str]
    names: list[str]
    places: Ids
    offsets: Offsets

    @classmethod
    def of(cls, words: list[str], found: list[list[int]], pins: Iterable[str]) -> Self:
        pinned = [pin.split(" ") for pin in pins if " " in pin]
        place = {word: number for number, word in enumerate(words)} if pinned else {}
        more = ([place[word] for word in pin] for pin in pinned)
        phrases = [*dict.fromkeys(map(tuple, [*found, *more]))]
        return cls(
            words,
            words + [" ".join([words[word] for word in phrase]) for phrase in phrases],
            np.array([*range(len(words)), *(w for phrase in phrases for w in phrase)], np.int32),
            offsets_of([1] * len(words) + list(map(len, phrases))),
        )


def with_pinned_words(common: list[str], pins: Iterable[str]) -> list[str]:
    """Pinned terms are counted however rare they are."""
    return list(dict.fromkeys([*common, *(word for pin in pins for word in pin.split(" "))]))
