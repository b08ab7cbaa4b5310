"""The default model's words, and the text that the encoders read for each."""

import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from transformers import AutoTokenizer
from word_encoding import ENCODERS
from wordfreq import top_n_list, zipf_frequency

from lexicon._model.card import PADDING
from lexicon._model.scoped import PUNCTUATION_WORDS
from lexicon._model.tokenizer import PACKAGED, Tokenizer

_MIN_COUNT, _GENERAL_WORDS = 3, 40_000
_DRAWN_OUT = re.compile(r"([a-z])\1\1")  # The model reads "sooo" as "so".
_RATINGS = {"★" * stars + "☆" * (5 - stars): f"{stars} out of 5 stars" for stars in range(1, 6)}
# "Ill", "well" and "were" are words too, so only the negations lose their apostrophes.
_NEGATED = "n't"

# They may change what other words say, and say nothing themselves.
FUNCTION_WORDS = (
    "a an the this that these those and or but so because if as than then though although however "
    "of to in on at for with by from into about i me my we us our you your he him his she her it "
    "its they them their who which what when where there here is are was were be been being am "
    "has have had do does did will i'm it's i've that's there's he's she's we're they're you're "
    "very really quite also just some any all one"
)

# The encoders cannot read faces, so each is embedded by what it pictures.
_FACES = {
    "smiling face": ":) :-) =) :] ^_^ ^^ ^.^",
    "grinning face": ":D :-D =D",
    "winking face": ";) ;-)",
    "face with tongue": ":P :-P",
    "frowning face": ":( :-( =( :[",
    "crying face": ":'( T_T ;_;",
    "confused face": ":/ :-/ =/ :\\",
    "unamused face": "-_- >_< >.<",
    "angry face": ">:(",
    "red heart": "<3 ❤️",
    "broken heart": "</3",
}


def _emoji() -> Iterator[tuple[str, str]]:
    for code in range(0x2000, sys.maxunicode + 1):
        if unicodedata.category(chr(code)) == "So":
            for token in Tokenizer().words(chr(code)):
                yield token, unicodedata.name(chr(code)).lower()


def symbol_names() -> dict[str, str]:
    faces = {face: name for name, group in _FACES.items() for face in group.split()}
    return dict(_emoji()) | faces | _RATINGS


def word_counts(texts: Sequence[str]) -> Counter[str]:
    batch = PACKAGED.encode(texts)
    return Counter(dict(zip(batch.new_words.words(), np.bincount(batch.ids).tolist(), strict=True)))


def _shortenings(word: str) -> set[str]:
    return {word, *(word[:at] + word[at + 1 :] for at in range(1, len(word)))}


def _slips(real: Counter[str]) -> set[str]:
    """Rare words close to far commoner ones. The model respells them better than the encoders."""
    uses: Counter[str] = Counter()
    for word, count in real.most_common(5000):
        for rest in _shortenings(word):
            uses[rest] = max(uses[rest], count)
    return {
        word
        for word, count in real.items()
        if len(word) > 6 and word.isalpha() and count < 30 and zipf_frequency(word, "en") < 2.3
        if max(uses[rest] for rest in _shortenings(word)) > 40 * count
    }


def descriptions(real: Counter[str], written: Counter[str]) -> dict[str, str]:
    """The commonest in real text come first."""
    subwords = sorted(AutoTokenizer.from_pretrained(ENCODERS[0]).get_vocab())
    common = [w for w, n in real.most_common() if n >= _MIN_COUNT and not _DRAWN_OUT.search(w)]
    slips = _slips(real)
    common = [word for word in common if word not in slips]
    whole_words = [subword for subword in subwords if subword.isascii() and subword.isalpha()]
    general = [w for w in top_n_list("en", _GENERAL_WORDS) if w.isascii() and w.isalpha()]
    general = [word for word in general if not _DRAWN_OUT.search(word)]
    words = [PADDING, *PUNCTUATION_WORDS, *common, *written, *whole_words, *general]
    negations = {word.replace("'", ""): word for word in common if word.endswith(_NEGATED)}
    return {word: word for word in words} | negations | symbol_names()
