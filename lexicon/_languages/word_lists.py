"""What is particular to a language, as data. Each .txt file here has lines of `name: words`."""

from functools import cache
from pathlib import Path

from lexicon._model.tokenizer import PACKAGED


@cache
def word_lists(file: str) -> list[tuple[str, list[str]]]:
    """The words are spelled as the tokenizer gives them."""
    return [(name, PACKAGED.words(words)) for name, words in _lines(file)]


def phrases_of(file: str, name: str) -> list[str]:
    return [phrase for own, listed in _lines(file) if own == name for phrase in listed.split("; ")]


def _lines(file: str) -> list[list[str]]:
    lines = Path(__file__).with_name(f"{file}.txt").read_text("utf-8").splitlines()
    return [line.split(": ") for line in lines if line and not line.startswith("#")]


def words_of(file: str, *names: str) -> list[str]:
    return [word for name, words in word_lists(file) if name in names for word in words]
