"""Splitting words further, for languages whose spaces do not mark the units of meaning."""

import re
import threading
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexicon import _native
from lexicon._base.arrays import Ids, Offsets
from lexicon._base.choices import Segmenter
from lexicon._base.errors import needs_extra, refusing_surrogates

WORD_LISTS = Path(__file__).with_name("unspaced_words.zlib")
_SCRIPTS: dict[Segmenter, tuple[str, re.Pattern[str]]] = {
    "kiwi": ("Korean", re.compile("[\u1100-\u11ff\uac00-\ud7a3]")),
    "icu": (
        "Chinese, Japanese or Thai",
        re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]"),
    ),
}
_LEAD_BYTES = {  # Of those scripts, in UTF-8.
    "kiwi": [bytes([lead]) for lead in (0xE1, *range(0xEA, 0xEE))],
    "icu": [bytes([lead]) for lead in (0xE0, 0xE1, *range(0xE3, 0xEA))],
}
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


def may_need_icu(texts: Sequence[str]) -> bool:
    """It is quick, and errs only towards yes."""
    with refusing_surrogates():
        return any(_native.texts_holding(texts, [lead]) for lead in _LEAD_BYTES["icu"])


def has_work(segmenter: Segmenter, words: _native.WordTable) -> bool:
    lines = words.to_lines()
    if not any(lead in lines for lead in _LEAD_BYTES[segmenter]):
        return False
    first, script = words.word(0), _SCRIPTS[segmenter][1]
    return bool(script.search(first) or script.search(lines.decode()))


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


@cache
def _listed_words() -> _native.WordTrie:
    """As tools/make_unspaced_words.py packs them."""
    planes = np.frombuffer(zlib.decompress(WORD_LISTS.read_bytes()), np.uint8).reshape(5, -1)
    letters, child_counts = planes[0:4:2].astype(np.uint16) << 8 | planes[1:4:2]
    return _native.WordTrie(letters, planes[4], child_counts)


class Segmented(NamedTuple):
    """The pieces of some words, word after word."""

    forms: _native.WordTable
    numbers: Ids  # Each piece's, among the forms.
    offsets: Offsets  # Of each word's pieces.
    spans: Ids  # Each piece's start and end, in characters of its word.


def segmented(segmenter: Segmenter, words: _native.WordTable) -> Segmented:
    """As `splitter` splits each. ICU is slow, so it gets only words that need its rarer rules."""
    listed = _listed_words() if segmenter == "icu" else None
    return Segmented(*_native.segment(words, listed, lambda word: splitter(segmenter)(word)))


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
