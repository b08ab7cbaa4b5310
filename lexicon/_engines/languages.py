"""Which languages a corpus is in, from a sample of the documents that are not English."""

import heapq
import zlib
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from lexicon._model.languages import ALIASES, ENGLISH, LANGUAGES

_SAMPLE, _CHARACTERS = 300, 200
# Below this share of the documents, a language is not worth naming, nor the time to find it.
_NAMED_SHARE = 0.02
_FEWEST_SAMPLED = 0.04  # Of the sample: fewer are mostly short texts taken for a neighbour's.
OTHER = "other"


def sample_of(texts: Iterable[str]) -> list[str]:
    """Those of the lowest hashes, so that samples of the parts give the sample of the whole."""
    starts = list({text[:_CHARACTERS] for text in texts})
    hashed = zip(map(zlib.crc32, map(str.encode, starts)), starts, strict=True)
    return [text for _, text in heapq.nsmallest(_SAMPLE, hashed)]


class Languages:
    def __init__(self, english: int, foreign: int, sample: list[str], given: str | None) -> None:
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

        codes = (py3langid.classify(text)[0] for text in self._sample)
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
