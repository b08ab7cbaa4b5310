"""Ranked polarity dictionaries for any domain, with evidence for every term.

The names in `__all__` and `lexicon.export` are the public API. All else is private.
"""

import importlib as _importlib
import typing as _typing

if _typing.TYPE_CHECKING:
    from lexicon._api import build, explain, iter_scores, score
    from lexicon._corpus.corpus import Corpus
    from lexicon._dictionary.dictionary import Dictionary
    from lexicon._dictionary.entry import Entry
    from lexicon._errors import LexiconError
    from lexicon._explaining.explanation import Explanation, WordScore
    from lexicon._scoring.results import Score, Scores
else:
    # Loaded at their first use, so that the command starts quickly.
    _HOMES = {
        **dict.fromkeys(["build", "explain", "iter_scores", "score"], "_api"),
        **dict.fromkeys(["Explanation", "WordScore"], "_explaining.explanation"),
        **dict.fromkeys(["Score", "Scores"], "_scoring.results"),
        "Corpus": "_corpus.corpus",
        "Dictionary": "_dictionary.dictionary",
        "Entry": "_dictionary.entry",
        "LexiconError": "_errors",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'lexicon' has no attribute {name!r}")
        return getattr(_importlib.import_module(f"lexicon.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Corpus",
    "Dictionary",
    "Entry",
    "Explanation",
    "LexiconError",
    "Score",
    "Scores",
    "WordScore",
    "build",
    "explain",
    "iter_scores",
    "score",
]
