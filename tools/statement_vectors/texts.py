"""The clauses and sentences that the encoders read, from as many kinds of text as may be used."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

from tagger import kinds
from tagger.texts import rows

# The most clauses and sentences that are taken from each file.
ENGLISH = {
    "unlabelled/patients": 22_000,
    "unlabelled/complaints": 16_000,
    "unlabelled/arguments": 7000,
    "unlabelled/politics": 12_000,
    "codes/requests/train/apps-en": 12_000,
    "codes/emotions/train/xed-en": 7000,
    "general/pros_cons": 22_000,
    "general/books": 6000,
    "general/dvd": 2000,
    "imdb/train": 3000,
    "short/train/goemotions": 18_000,
    "short/train/sentfin": 5000,
    "short/train/newsmtsc": 6000,
    "short/train/senti4sd": 6000,
    "opinions/issue-phrases": 5000,
    "opinions/train-targets/mams-restaurant": 9000,
    "opinions/train-targets/mabsa-phone-en": 4000,
    "opinions/train/opener-hotel": 4000,
    "opinions/train/memd-hotel": 4000,
    "opinions/train/memd-clothing": 3000,
    **{
        f"opinions/train/dmaste-{domain}": 8000
        for domain in ("beauty", "electronics", "fashion", "home", "office")
    },
}
FOREIGN = {
    **{
        f"opinions/train-targets/mabsa-phone-{code}": 3000
        for code in ("ar", "de", "es", "fr", "hi", "ja", "ko", "ru", "tr", "zh")
    },
    "codes/requests/train/apps-fr": 8000,
    "codes/emotions/train/xed-fi": 4000,
    "opinions/train/norec-no": 4000,
}
WORDNET = Path("/usr/share/wordnet")  # Debian's wordnet-base.
_EXAMPLES, _WRITTEN, _MOST_WORDS = 30_000, 12_000, 22
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|<br />|(?<=[。！？।])")
_CLAUSE_END = re.compile(r"[,;:()，、]| - | (?:and|but|because|so|which) ")


def _parts(text: str, rng: random.Random) -> Iterator[str]:
    for sentence in _SENTENCE_END.split(re.sub(r"X{2,}[X/ ]*|\[NAME\]", "", text)):
        is_whole = len(sentence.split()) <= _MOST_WORDS and rng.random() < 0.3
        for part in [sentence] if is_whole else _CLAUSE_END.split(sentence):
            if len(part := " ".join(part.split())) > 5 and part.count(" ") < _MOST_WORDS:
                yield part[:160].lower()


def drawn(data: Path, name: str, count: int) -> list[str]:
    rng, found = random.Random(0), rows(data / f"{name}.tsv.gz")
    texts = rng.sample(found, min(len(found), 2 * count))
    parts = [*dict.fromkeys(part for row in texts for part in _parts(row["text"], rng))]
    return rng.sample(parts, min(count, len(parts)))


def english(data: Path) -> dict[str, list[str]]:
    """By source. WordNet's examples put rare words into sentences."""
    found, rng = {name: drawn(data, name, n) for name, n in ENGLISH.items()}, random.Random(0)
    glosses = "".join(path.read_text("utf-8") for path in sorted(WORDNET.glob("data.*")))
    examples = [*dict.fromkeys(re.findall(r'; "([^"\n]{8,70})"', glosses.lower()))]
    written = (
        text.text
        for section in ("marked_kinds", "unmarked_kinds")
        for text in kinds.written(data, _WRITTEN // 3, rng, section)
    )
    parts = [*dict.fromkeys(part for text in written for part in _parts(text, rng))]
    return found | {"wordnet": rng.sample(examples, _EXAMPLES), "written": parts}


def foreign(data: Path) -> dict[str, list[str]]:
    return {name: drawn(data, name, count) for name, count in FOREIGN.items()}
