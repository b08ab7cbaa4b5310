"""The words that the multilingual model is fitted on, and the encoder's subwords."""

import json
import math
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from english.vocabulary import symbol_names
from huggingface_hub import hf_hub_download
from wordfreq import available_languages, get_frequency_dict, top_n_list

from lexicon._model.languages import ALIASES, LANGUAGES
from lexicon._model.tokenizer import Tokenizer

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
WORDS_OF_A_LANGUAGE = 12_000
_WHOLE = Tokenizer(informal=True, unified=True)
_SCRIPTS = (
    "LATIN CYRILLIC GREEK ARABIC HEBREW DEVANAGARI GUJARATI ARMENIAN GEORGIAN HANGUL CJK HIRAGANA "
    "KATAKANA KATAKANA-HIRAGANA IDEOGRAPHIC THAI MYANMAR"
)
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "MYANMAR")


@cache
def form_of(spelling: str) -> str | None:
    """As the tokenizer gives it, if it reads one whole word."""
    tokens = _WHOLE.tokens(spelling)
    is_whole = len(tokens) == 1 and tokens[0].end - tokens[0].start == len(spelling)
    return tokens[0].word if is_whole else None


@cache
def _script(character: str) -> str:
    return unicodedata.name(character, "?").split()[0]


def _is_readable(text: str) -> bool:
    """The encoder has subwords of other scripts too, and has never learned them."""
    return all(_script(c) in _SCRIPTS.split() for c in text)


def encoder_subwords() -> Iterator[tuple[str, int, str, float]]:
    """Each one's form, its id, its own spelling and its log-likelihood. A space starts a word."""
    subwords = json.loads(Path(hf_hub_download(ENCODER, "tokenizer.json")).read_bytes())["model"][
        "vocab"
    ]
    for number, (subword, likelihood) in enumerate(subwords):
        spelling = subword.removeprefix("▁")
        # A letter in front lets a subword start with a combining mark.
        form = form_of(f"q{spelling}") if spelling and _is_readable(spelling) else None
        if form and len(form) > 1 and form[0] == "q":
            yield " " * (subword != spelling) + form[1:], number, spelling.lower(), likelihood


def word_lists(count: int = WORDS_OF_A_LANGUAGE) -> dict[str, dict[str, float]]:
    """For each language, the share of each of its commonest words, as the lists spell them."""
    lists = {}
    for code in sorted(available_languages()):
        if ALIASES.get(code, code) in LANGUAGES or code == "sh":
            shares = get_frequency_dict(code)
            lists[code] = {word: shares[word] for word in top_n_list(code, count)}
    # Thai has no list, and most of the encoder's Thai subwords are words.
    thai = {s: math.exp(log) for _, _, s, log in encoder_subwords() if _script(s[0]) == "THAI"}
    total = sum(thai.values())
    return lists | {
        "th": {word: thai[word] / total for word in sorted(thai, key=lambda w: -thai[w])}
    }


def spellings(
    lists: dict[str, dict[str, float]], english: Iterable[str], more: Iterable[str]
) -> dict[str, str]:
    """What the encoder reads for each word."""
    listed = sorted((-share, word) for words in lists.values() for word, share in words.items())
    whole = (
        spelling
        for form, _, spelling, _ in encoder_subwords()
        if form[0] == " " or _script(form[0]) in _UNSPACED
    )
    read: dict[str, str] = {}
    for spelling in (*english, *(word for _, word in listed), *whole, *more):
        if _is_readable(spelling.replace("'", "")) and (form := form_of(spelling)):
            read.setdefault(form, spelling)
    return read | symbol_names()
