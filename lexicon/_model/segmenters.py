"""Splitting words further, for languages whose spaces do not mark the units of meaning."""

import re
import threading
from collections.abc import Callable, Iterator, Sequence, Sized
from functools import cache, lru_cache
from itertools import chain, compress
from typing import NamedTuple

import numpy as np

from lexicon import _native
from lexicon._base.arrays import Integers, Truths, offsets_of, places_in
from lexicon._base.choices import Segmenter
from lexicon._base.errors import needs_extra

_SCRIPTS: dict[Segmenter, tuple[str, re.Pattern[str]]] = {
    "kiwi": ("Korean", re.compile("[\u1100-\u11ff\uac00-\ud7a3]")),
    "icu": (
        "Chinese, Japanese or Thai",
        re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]"),
    ),
}
_LEAD_BYTES = bytes([0xE0, 0xE1, *range(0xE3, 0xEE)])  # Of those scripts, in UTF-8.
_SHARE_WORTH_A_WARNING = 0.2
_LONGEST_STRETCH = 500  # Kiwi's time grows faster than the length of a word.


class Piece(NamedTuple):
    form: str
    start: int
    end: int


def _kiwi() -> Callable[[str], Iterator[Piece]]:
    with needs_extra("korean", "`tokenizer='kiwi'`"):
        from kiwipiepy import Kiwi
    kiwi, lock = Kiwi(num_workers=1), threading.Lock()

    def split(word: str) -> Iterator[Piece]:
        for at in range(0, len(word), _LONGEST_STRETCH):
            with lock:
                tokens = kiwi.tokenize(word[at : at + _LONGEST_STRETCH])
            yield from (Piece("".join(t.form.split()), at + t.start, at + t.end) for t in tokens)

    return split


def _icu() -> Callable[[str], Iterator[Piece]]:
    from icu4py.breakers import WordBreaker

    def split(word: str) -> Iterator[Piece]:
        start = 0
        for form in WordBreaker(word, "und"):
            yield Piece(form, start, start + len(form))
            start += len(form)

    return split


def has_work(segmenter: Segmenter, words: _native.WordTable) -> bool:
    lines = words.to_lines()
    return any(lead in lines for lead in _LEAD_BYTES) and bool(
        _SCRIPTS[segmenter][1].search(lines.decode())
    )


def is_unspaced(characters: str) -> bool:
    """Whether they are all of scripts that put no space between words."""
    return len(_SCRIPTS["icu"][1].findall(characters)) == len(characters)


@cache
def splitter(segmenter: Segmenter) -> Callable[[str], Sequence[Piece]]:
    """Each word is split alone, so that its pieces do not depend on the text around it."""
    split, script = (_kiwi if segmenter == "kiwi" else _icu)(), _SCRIPTS[segmenter][1]

    @lru_cache(1 << 18)
    def pieces(word: str) -> Sequence[Piece]:
        found: list[Piece] = []
        number: Piece | None = None
        for piece in split(word) if script.search(word) else ():
            if number:  # A number stays with its unit: one star is not ten.
                piece = Piece(number.form + piece.form, number.start, piece.end)
            number = None if any(map(str.isalpha, piece.form)) else piece
            if not number:
                found.append(piece)
        return found or [Piece(word, 0, len(word))]

    return pieces


class Segmented(NamedTuple):
    """The pieces of some words, word after word."""

    forms: list[str]
    counts: Integers  # Of each word's pieces.
    starts: Integers  # In characters of their word.
    ends: Integers


def _one_by_one(segmenter: Segmenter, words: Sequence[str]) -> Segmented:
    of_words = [*map(splitter(segmenter), words)]
    pieces = [*chain.from_iterable(of_words)]
    starts, ends = np.array([piece[1:] for piece in pieces], np.int64).reshape(-1, 2).T
    return Segmented([piece.form for piece in pieces], _sizes(of_words), starts, ends)


def _sizes(items: Sequence[Sized]) -> Integers:
    return np.fromiter(map(len, items), np.int64, len(items))


def _all_at_once(words: Sequence[str]) -> tuple[Segmented, Truths]:
    """A line break ends a word for ICU, so one call serves all. Also tells which words have a
    piece without letters, such as a number."""
    from icu4py.breakers import WordBreaker

    forms = [*filter("\n".__ne__, WordBreaker("\n".join(words), "und"))]
    bounds, of_words = offsets_of(_sizes(forms)), offsets_of(_sizes(words))
    counts = np.diff(np.searchsorted(bounds, of_words))
    before = np.repeat(of_words[:-1], counts)
    unlettered = {form for form in {*forms} if not any(map(str.isalpha, form))}
    is_unlettered = np.fromiter(map(unlettered.__contains__, forms), bool, len(forms))
    found = Segmented(forms, counts, bounds[:-1] - before, bounds[1:] - before)
    return found, np.logical_or.reduceat(is_unlettered, offsets_of(counts)[:-1])


def segmented(segmenter: Segmenter, words: Sequence[str]) -> Segmented:
    """As `splitter` splits each."""
    is_plain = np.fromiter(map(bool, map(_SCRIPTS["icu"][1].search, words)), bool, len(words))
    if segmenter != "icu" or not is_plain.any():
        return _one_by_one(segmenter, words)
    plain, is_odd = _all_at_once([*compress(words, is_plain)])
    firsts, counts = np.zeros((2, len(words)), np.int64)
    firsts[is_plain], counts[is_plain] = offsets_of(plain.counts)[:-1], plain.counts
    is_plain[np.flatnonzero(is_plain)[is_odd]] = False
    rest = _one_by_one(segmenter, [*compress(words, ~is_plain)])
    firsts[~is_plain] = len(plain.forms) + offsets_of(rest.counts)[:-1]
    counts[~is_plain] = rest.counts
    places = places_in(firsts, counts)
    starts, ends = (np.append(*both)[places] for both in zip(plain[2:], rest[2:], strict=True))
    return Segmented(
        np.array(plain.forms + rest.forms, object)[places].tolist(), counts, starts, ends
    )


def advice(texts: Sequence[str]) -> str | None:
    """A warning, where a sample of the texts is in a script that needs a segmenter."""
    sample = "".join(text[:200] for text in texts[:: len(texts) // 100 + 1])
    if sample.isascii():
        return None
    for segmenter, (language, script) in _SCRIPTS.items():
        found = len(script.findall(sample))
        if found and found > _SHARE_WORTH_A_WARNING * sum(map(str.isalpha, sample)):
            return (
                f"the text looks {language}, where spaces do not mark off the words' parts; "
                f"a model trained or adapted with `tokenizer={segmenter!r}` splits them"
            )
    return None
