from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lexicon._api.building import build
from lexicon._api.model import Model, ModelLike
from lexicon._api.scoring import iter_scores
from lexicon._base.arrays import Numbers
from lexicon._base.build_settings import BuildSettings
from lexicon._base.choices import Method
from lexicon._base.errors import needs_extra
from lexicon._base.progress import current_progress
from lexicon._corpus.documents import Texts
from lexicon._dictionary.matching import TermIndex
from lexicon._terms.curation import Overrides, StopWords

with needs_extra("sklearn", "the estimator"):
    from scipy import sparse
    from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
    from sklearn.linear_model import LogisticRegression
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, column_or_1d


def _texts(given: Any) -> list[Any]:
    if isinstance(given, str):
        raise ValueError("X must hold a text for each row, and is one string")
    if len(getattr(given, "shape", ())) == 2:
        if given.shape[1] != 1:
            raise ValueError(f"X must be one column of texts, and has {given.shape[1]}")
        given = np.asarray(given)[:, 0]
    return list(given)


class DictionaryClassifier(ClassifierMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Builds a dictionary from texts, and then classifies or transforms texts by it.

    The parameters are those of `lexicon.build`. `y` has two classes, or is left out. `positive`
    names the positive class; by default it is the one whose texts the model finds more positive.
    After `fit`, `dictionary_` holds the `Dictionary`.

    >>> from lexicon.sklearn import DictionaryClassifier
    >>> reviews = pd.read_csv("examples/reviews.csv")
    >>> fitted = DictionaryClassifier().fit(reviews["review"], reviews["stars"] > 3)
    >>> fitted.predict(["The lid leaks"]).tolist()
    [False]
    """

    def __init__(
        self,
        model: ModelLike = None,
        *,
        positive: object = None,
        method: Method = BuildSettings.method,
        min_docs: int | None = None,
        phrase_words: int = BuildSettings.phrase_words,
        significance: float = BuildSettings.significance,
        max_terms: int | None = BuildSettings.max_terms,
        stop_words: StopWords | None = None,
        overrides: Overrides | None = None,
        threads: int | None = None,
    ) -> None:
        self.model = model
        self.positive = positive
        self.method = method
        self.min_docs = min_docs
        self.phrase_words = phrase_words
        self.significance = significance
        self.max_terms = max_terms
        self.stop_words = stop_words
        self.overrides = overrides
        self.threads = threads

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        tags.classifier_tags.multi_class = tags.target_tags.required = False
        tags.transformer_tags.preserves_dtype = []
        return tags

    def _side_of_second(self, texts: list[Any], is_second: NDArray[np.bool_], model: Model) -> int:
        if self.positive is not None:
            if self.positive not in self.classes_.tolist():
                raise ValueError(f"positive={self.positive!r} is none of {self.classes_.tolist()}")
            return 1 if self.positive == self.classes_[1] else -1
        found = iter_scores(texts, model=model, threads=self.threads)
        scores = np.array([each.score or 0 for each in found])
        return 1 if scores[is_second].mean() >= scores[~is_second].mean() else -1

    def fit(self, X: Iterable[str], y: ArrayLike | None = None) -> Self:
        """Build the dictionary. With `y`, also learn where its scores divide the classes."""
        texts, options = _texts(X), self.get_params(deep=False)
        model = self.model if isinstance(self.model, Model) else Model(self.model)
        options |= {"model": model, "positive": None}
        self.classes_, self._side, self._threshold = np.array(["negative", "positive"]), 1, 0.0
        if y is not None:
            y = column_or_1d(y, warn=True)
            check_classification_targets(y)
            self.classes_ = np.unique(np.asarray(y))
            if len(self.classes_) != 2:
                raise ValueError(
                    f"Only binary classification is supported; y has {len(self.classes_)} class(es)"
                )
            is_second = y == self.classes_[1]
            if len(is_second) != len(texts):
                raise ValueError(f"X has {len(texts)} texts, and y has {len(is_second)} labels")
            self._side = self._side_of_second(texts, is_second, model)
            if self.method not in ("cam", "top-k"):
                options["labels"] = is_second == (self._side > 0)
        self.dictionary_ = build(texts, **options)
        self._index = TermIndex(self.dictionary_, None, current_progress())
        if y is not None:
            scores = self.decision_function(texts)
            spread = scores.std() or 1
            line = LogisticRegression(C=100).fit(scores[:, None] / spread, is_second)
            if line.coef_.item() > 0:
                self._threshold = float(-spread * line.intercept_.item() / line.coef_.item())
        return self

    def transform(self, X: Iterable[str]) -> Any:
        """A sparse matrix with a column for each term: what it adds to each text's score."""
        check_is_fitted(self, "dictionary_")
        index = self._index
        parts = [sparse.csr_matrix((0, len(index.terms)))]
        for chunk in Texts(_texts(X)).chunks([]):
            batch = index.encode(chunk)
            found = index.matches(batch)
            rows, terms, scores = found.documents(batch), found.terms, found.scores
            shape = len(chunk.texts), len(index.terms)
            parts.append(sparse.csr_matrix((scores / batch.lengths[rows], (rows, terms)), shape))
        return sparse.vstack(parts, "csr")

    def decision_function(self, X: Iterable[str]) -> Numbers:
        """Above zero for `classes_[1]`: each text's score, less the learned threshold."""
        scores: Numbers = np.asarray(self.transform(X).sum(axis=1)).ravel()
        return self._side * scores - self._threshold

    def predict(self, X: Iterable[str]) -> NDArray[Any]:
        """The class of each text."""
        is_second = self.decision_function(X) > 0
        return np.asarray(self.classes_[is_second.astype(int)])

    def get_feature_names_out(self, input_features: object = None) -> NDArray[Any]:
        """The term of each column of `transform`."""
        check_is_fitted(self, "dictionary_")
        return np.array(self._index.terms, object)
