"""Which languages a corpus is in, from a sample of the documents that are not English."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from lexicon import _native
from lexicon._base.arrays import Integers
from lexicon._model.languages import ALIASES, ENGLISH, LANGUAGES

_SAMPLE, _CHARACTERS = 300, 200
# Below this share of the documents, a language is not worth naming, nor the time to find it.
_NAMED_SHARE = 0.02
_FEWEST_SAMPLED = 0.04  # Of the sample: fewer are mostly short texts taken for a neighbour's.
OTHER = "other"


Sample = list[str]  # Of the texts with the lowest hashes: the hash, a space, and the text's start.


def sample_of(texts: Sequence[str], rows: Integers) -> Sample:
    own = texts if len(rows) == len(texts) else _native.texts_at(texts, rows)
    hashes, places = np.unique(_native.text_hashes(own), return_index=True)
    starts = _native.texts_at(texts, rows[places[:_SAMPLE]], _CHARACTERS)
    return [
        f"{key:016x} {text}" for key, text in zip(hashes[:_SAMPLE].tolist(), starts, strict=True)
    ]


def joined_samples(one: Sample, other: Sample) -> Sample:
    """Samples of the parts give the sample of the whole."""
    may_join = other[: bisect(other, one[-1])] if len(one) == _SAMPLE else other
    return sorted({*one, *may_join})[:_SAMPLE]


def texts_of(sample: Sample) -> list[str]:
    return [each.partition(" ")[2] for each in sample]


class Languages:
    def __init__(self, english: int, foreign: int, sample: Sample, given: str | None) -> None:
        self._english, self._foreign, self._sample, self._given = english, foreign, sample, given

    @cached_property
    def shares(self) -> dict[str, float]:
        """Of the documents, by code, the greatest first. Empty where a user's model read them."""
        if self._given or not (total := self._english + self._foreign):
            return {self._given: 1.0} if self._given else {}
        shares = Counter({ENGLISH: self._english / total})
        foreign = self._foreign / total
        for code, share in self._identified() if foreign >= _NAMED_SHARE else [(OTHER, 1)]:
            shares[code] += foreign * share  # type: ignore[assignment]
        return {code: round(share, 4) for code, share in shares.most_common() if share}

    def _identified(self) -> Iterable[tuple[str, float]]:
        import py3langid

        codes = (py3langid.classify(text)[0] for text in texts_of(self._sample))
        for code, count in Counter(ALIASES.get(code, code) for code in codes).items():
            share = count / len(self._sample)
            yield code if share >= _FEWEST_SAMPLED else OTHER, share

    def unsupported(self) -> list[str]:
        named = (code for code, share in self.shares.items() if share >= 10 * _NAMED_SHARE)
        return [code for code in named if code not in (*LANGUAGES, OTHER)]

    def summary(self) -> str:
        if self._given:
            return f"{LANGUAGES[self._given]}, as given"
        named = ((LANGUAGES.get(code, code), share) for code, share in self.shares.items())
        return ", ".join(f"{name} {_percent(share)}" for name, share in named)


def _percent(share: float) -> str:
    return "under 1%" if share < 0.01 else "over 99%" if 0.99 < share < 1 else f"{share:.0%}"
