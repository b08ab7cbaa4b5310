"""Ranked polarity dictionaries for any domain, with evidence for every term.

>>> dictionary = lexicon.build("examples/reviews.csv")
>>> lexicon.score(["The lid leaks."], dictionary=dictionary)[0].label
'negative'

The names in `__all__`, `lexicon.export` and `lexicon.sklearn` are public. All else is private.
"""

import importlib as _importlib
import typing as _typing

if _typing.TYPE_CHECKING:
    from lexicon._analysis.analysis import Finding, GroupTerm, Theme
    from lexicon._analysis.results import Findings, Themes
    from lexicon._api.building import build
    from lexicon._api.evaluating import evaluate
    from lexicon._api.exchanging import compare, convert
    from lexicon._api.explaining import explain
    from lexicon._api.findings import findings
    from lexicon._api.model import Model
    from lexicon._api.opinions import opinions
    from lexicon._api.reporting import report
    from lexicon._api.scoring import iter_scores, score
    from lexicon._api.themes import themes
    from lexicon._api.training import adapt, cross_validate, train
    from lexicon._base.errors import LexiconError
    from lexicon._corpus.input.corpus import Corpus
    from lexicon._dictionary.dictionary import Dictionary
    from lexicon._dictionary.entry import Entry
    from lexicon._evaluation.accuracy import CategoryAccuracy
    from lexicon._evaluation.results import (
        Agreement,
        Coders,
        Evaluation,
        PairedTest,
        Stability,
        ThreeWay,
    )
    from lexicon._exchange.comparison import Comparison
    from lexicon._exchange.conversion import Conversion
    from lexicon._exchange.differences import Change
    from lexicon._exchange.finding_changes import FindingChange
    from lexicon._exchange.finding_comparison import FindingComparison
    from lexicon._explaining.explanation import Explanation, WordScore
    from lexicon._grouping.categories.results import (
        CategoryDictionary,
        CategoryTerm,
        CodedDocument,
        CodedDocuments,
    )
    from lexicon._grouping.categories.shares import CategoryShare
    from lexicon._report.result import Report
    from lexicon._scoring.results import Score, Scores
    from lexicon._scoring.summary import GroupScore
    from lexicon._statements.results import Opinion, Opinions
else:
    # Loaded at their first use, so that the command starts quickly.
    _HOMES = {
        "_api.building": "build",
        "_api.evaluating": "evaluate",
        "_api.exchanging": "compare convert",
        "_api.explaining": "explain",
        "_api.model": "Model",
        "_api.reporting": "report",
        "_api.scoring": "iter_scores score",
        "_api.training": "adapt cross_validate train",
        "_corpus.input.corpus": "Corpus",
        "_dictionary.dictionary": "Dictionary",
        "_dictionary.entry": "Entry",
        "_base.errors": "LexiconError",
        "_evaluation.results": "Coders PairedTest Stability Agreement Evaluation ThreeWay",
        "_exchange.comparison": "Comparison",
        "_exchange.conversion": "Conversion",
        "_exchange.differences": "Change",
        "_explaining.explanation": "Explanation WordScore",
        "_api.findings": "findings",
        "_api.themes": "themes",
        "_api.opinions": "opinions",
        "_statements.results": "Opinion Opinions",
        "_analysis.analysis": "Finding GroupTerm Theme",
        "_analysis.results": "Findings Themes",
        "_evaluation.accuracy": "CategoryAccuracy",
        "_grouping.categories.results": "CategoryDictionary CategoryTerm "
        "CodedDocument CodedDocuments",
        "_grouping.categories.shares": "CategoryShare",
        "_exchange.finding_changes": "FindingChange",
        "_exchange.finding_comparison": "FindingComparison",
        "_scoring.summary": "GroupScore",
        "_report.result": "Report",
        "_scoring.results": "Score Scores",
    }

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                return getattr(_importlib.import_module(f"lexicon.{home}"), name)
        raise AttributeError(f"module 'lexicon' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Agreement",
    "CategoryAccuracy",
    "CategoryDictionary",
    "CategoryShare",
    "CategoryTerm",
    "Change",
    "CodedDocument",
    "CodedDocuments",
    "Coders",
    "Comparison",
    "Conversion",
    "Corpus",
    "Dictionary",
    "Entry",
    "Evaluation",
    "Explanation",
    "Finding",
    "FindingChange",
    "FindingComparison",
    "Findings",
    "GroupScore",
    "GroupTerm",
    "LexiconError",
    "Model",
    "Opinion",
    "Opinions",
    "PairedTest",
    "Report",
    "Score",
    "Scores",
    "Stability",
    "Theme",
    "Themes",
    "ThreeWay",
    "WordScore",
    "adapt",
    "build",
    "compare",
    "convert",
    "cross_validate",
    "evaluate",
    "explain",
    "findings",
    "iter_scores",
    "opinions",
    "report",
    "score",
    "themes",
    "train",
]
