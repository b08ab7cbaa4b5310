from dataclasses import dataclass
from typing import get_args

from lexicon._choices import Method, Order
from lexicon._errors import LexiconError, check_choice


@dataclass(frozen=True)
class BuildSettings:
    """What decides a dictionary, beside the corpus, the model and the curation."""

    method: Method = "combined"
    min_docs: int = 5
    phrase_words: int = 3
    significance: float = 0.05
    max_terms: int | None = None
    sort: Order = "score"

    def __post_init__(self) -> None:
        check_choice("method", self.method, get_args(Method))
        check_choice("sort", self.sort, get_args(Order))
        check_choice("phrase_words", self.phrase_words, (1, 2, 3))
        if self.min_docs < 1 or (self.max_terms is not None and self.max_terms < 1):
            raise LexiconError("min_docs and max_terms must be at least 1")
        if not 1e-15 <= self.significance < 1:
            raise LexiconError("the significance level must be above 0 and below 1")
