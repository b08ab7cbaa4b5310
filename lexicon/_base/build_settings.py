"""The settings of a build, with their defaults. It imports nothing heavy, so --help is quick."""

from dataclasses import dataclass
from typing import Any, get_args

from lexicon._base.arguments import check_choice, check_count, check_number
from lexicon._base.choices import Method, Order

DEFAULT_MEMORY, MIN_DOCS = "512MB", 5
_SIGNIFICANCE = "the chance of a false finding, above 0 and below 0.5 (0.05 gives 95% intervals)"


@dataclass(frozen=True)
class BuildSettings:
    """What decides a dictionary, beside the corpus, the model and the curation."""

    method: Method = "combined"
    min_docs: int = MIN_DOCS
    phrase_words: int = 3
    significance: float = 0.05
    max_terms: int | None = None
    sort: Order = "score"
    themes: int | None = None
    keeps_rare_opinions: bool = False  # In a small corpus, below `min_docs`.

    def __post_init__(self) -> None:
        check_choice("method", self.method, get_args(Method))
        check_choice("sort", self.sort, get_args(Order))
        # As plain numbers: NumPy's, such as a grid search passes, would not go into the record.
        vars(self).update(
            min_docs=check_count("min_docs", self.min_docs),
            phrase_words=check_count("phrase_words", self.phrase_words, most=3),
            significance=check_number("significance", self.significance, _SIGNIFICANCE, 1e-15, 0.5),
            max_terms=None if self.max_terms is None else check_count("max_terms", self.max_terms),
            themes=None if self.themes is None else check_count("themes", self.themes, 2, 200),
        )


def rarity_settings(min_docs: int | None) -> dict[str, Any]:
    """A number that the user names holds for every term."""
    return {"keeps_rare_opinions": True} if min_docs is None else {"min_docs": min_docs}
