"""Terms such as "annoy*", which stand for every word that starts so."""

import re
from collections.abc import Iterable

_STEM = re.compile(r"[\w'’]{2,}\*")


def is_wildcard(word: str) -> bool:
    return word.endswith("*") and bool(_STEM.fullmatch(word))


class Wildcards:
    def __init__(self, words: Iterable[str]) -> None:
        self._by_stem = {word[:-1].casefold(): word for word in words if is_wildcard(word)}
        self._lengths = sorted(set(map(len, self._by_stem)), reverse=True)

    def __bool__(self) -> bool:
        return bool(self._by_stem)

    def fitting(self, word: str) -> str | None:
        """The longest."""
        for length in self._lengths:
            if found := self._by_stem.get(word[:length]):
                return found
        return None

    def spread_over(self, words: Iterable[str]) -> dict[str, str]:
        """The wildcard of each word that has one."""
        fitting = (
            (word, self.fitting(word)) for word in (words if self else ()) if " " not in word
        )
        return {word: wildcard for word, wildcard in fitting if wildcard}
