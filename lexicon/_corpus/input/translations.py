"""Reviews that hold their own machine translation, as Google's exports do."""

import re

from lexicon import _native
from lexicon._base.errors import refusing_surrogates
from lexicon._base.texts import with_rows
from lexicon._corpus.input.chunk import Chunk

_TRANSLATED = re.compile(
    r"[(（](?=[^()（）\n]*Google)[^()（）\n]{0,20}(?:translat|tradu|tradot|übersetz|vertaal|översat|oversat"
    r"|tłumacz|přelož|çevr|terjemah|перев|переклад|翻译|翻譯|翻訳|번역|ترجم|แปล)[^()（）\n]{0,24}[)）]",
    re.IGNORECASE,
)
_ORIGINAL = re.compile(
    r"[(（][^()（）\n]{0,12}(?:origin|orijinal|ursprüng|oryginał|оригинал|asli|原文|원문|원본)[^()（）\n]{0,12}[)）]",
    re.IGNORECASE,
)


def _translation(text: str) -> str:
    """The rest turns to spaces, so that a place in it is still a place in the cell."""
    if not (marker := _TRANSLATED.search(text)):
        return text
    original = _ORIGINAL.search(text, marker.end())
    own = text[marker.end() : original.start() if original else None]
    return " " * marker.end() + own if own.strip() else text


def without_originals(chunk: Chunk) -> Chunk:
    with refusing_surrogates():
        rows = {*_native.texts_holding(chunk.texts, ["Google"])} - {a.row for a in chunk.answers}
    tried = ((row, _translation(chunk.texts[row])) for row in rows)
    chunk.texts = with_rows(chunk.texts, {r: own for r, own in tried if own != chunk.texts[r]})
    return chunk
