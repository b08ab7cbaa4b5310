"""Foreign words, each as a weighted sum of the English words that are nearest to it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from multilingual.words import form_of, word_lists
from transformers import AutoTokenizer
from word_encoding import encode

from lexicon._base.arrays import Floats, Integers, Numbers
from lexicon._model.statement_vectors import TRANSLATIONS

# It was trained on translations, and places a single word beside its translation far more often
# than an encoder that was trained on paraphrases.
TRANSLATION_ENCODER = "sentence-transformers/LaBSE"
_WORDS_LISTED = {
    **dict.fromkeys(["de", "ru"], 60_000),
    **dict.fromkeys(["es", "fr", "it", "nl", "pl", "pt", "tr"], 40_000),
    **dict.fromkeys(["ar", "hi", "id", "ja", "ko", "sv", "zh"], 20_000),
    "en": 0,
}
_WORDS_OTHERWISE, _WORDS_SEARCHED, _LONGEST_ENDING = 6000, 200_000, 4
_LEAST_USES, _FAVOUR_OF_USE, _TEMPERATURE = 8, 0.025, 0.08


class Translations(NamedTuple):
    words: list[str]  # As the tokenizer gives them.
    shares: Numbers  # Of the language that uses each most.
    rows: Integers  # [word, translation]: of the English table.
    weights: Numbers  # They add up to one.
    cosines: Numbers  # The encoder's, with the nearest translation.


def _encoded(words: Sequence[str], cache: Path) -> Floats:
    """Word lists have no capitals, and the encoder may know "Kellner" alone."""
    split = AutoTokenizer.from_pretrained(TRANSLATION_ENCODER)
    spellings = [*words], [word.capitalize() for word in words]
    plain, capital = ([*map(len, split(each)["input_ids"])] for each in spellings)
    cased = np.where(np.less(capital, plain), spellings[1], spellings[0]).tolist()
    return encode(cased, [TRANSLATION_ENCODER], cache)


def _glossed(lists: dict[str, dict[str, float]]) -> Iterator[tuple[str, float, list[str]]]:
    """Each word that the glossary covers, with its share and its English words."""
    lines = Path(__file__).with_name("glossary.txt").read_text("utf-8").splitlines()
    pairs = (line.split(": ") for line in lines if not line.startswith("#"))
    glossary = {word: english.split() for english, words in pairs for word in words.split()}
    yield from ((word, 0.0, english) for word, english in glossary.items() if word[-1] != "*")
    for code in _WORDS_LISTED.keys() - {"en"}:
        for word, share in lists[code].items():
            stems = (f"{word[: len(word) - n]}*" for n in range(_LONGEST_ENDING + 1))
            if english := next(filter(None, map(glossary.get, [word, *stems])), None):
                yield word, share, english


def translations(english: Sequence[str], uses: Numbers, cache: Path) -> Translations:
    """`uses` counts the English words in feedback. The commoner there is the likelier meant."""
    lists, found = word_lists(_WORDS_SEARCHED), dict[str, tuple[float, str]]()
    for code, listed in lists.items():
        for word, share in [*listed.items()][: _WORDS_LISTED.get(code, _WORDS_OTHERWISE)]:
            if form := form_of(word):
                found[form] = max(found.get(form, (0, "")), (share, word))
    usual = np.flatnonzero(uses >= _LEAST_USES)
    encoded = _encoded([*(english[i] for i in usual), *(w for _, w in found.values())], cache)
    centred = torch.from_numpy(encoded) - torch.from_numpy(encoded[: len(usual)]).mean(dim=0)
    keys, queries = torch.nn.functional.normalize(centred).bfloat16().tensor_split([len(usual)])
    favour = torch.from_numpy(_FAVOUR_OF_USE * np.log1p(uses[usual]).clip(0, 5)).float()
    parts = [(part @ keys.T + favour).topk(TRANSLATIONS) for part in queries.split(4000)]
    near, places = (torch.cat(each) for each in zip(*parts, strict=True))
    columns = (
        [share for share, _ in found.values()],
        usual[places].tolist(),
        (near / _TEMPERATURE).softmax(1).tolist(),
        (near - favour[places])[:, 0].tolist(),
    )
    table = dict(zip(found, zip(*columns, strict=True), strict=True))
    numbers = {word: i for i, word in enumerate(english)}
    for word, share, meant in _glossed(lists):
        if form := form_of(word):
            rows = ([numbers[each] for each in meant] * TRANSLATIONS)[:TRANSLATIONS]
            greatest = max(share, table[form][0] if form in table else 1e-7)
            table[form] = greatest, rows, [1 / TRANSLATIONS] * TRANSLATIONS, 1.0
    return Translations([*table], *map(np.array, zip(*table.values(), strict=True)))
