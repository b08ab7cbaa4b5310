"""Ranked polarity dictionaries for any domain. Names that start with an underscore are private."""

from lexicon._api import build, score
from lexicon._corpus.corpus import Corpus
from lexicon._dictionary.dictionary import Dictionary, Entry
from lexicon._errors import LexiconError
from lexicon._scoring import Score

__all__ = ["Corpus", "Dictionary", "Entry", "LexiconError", "Score", "build", "score"]
