"""A dictionary as a scikit-learn estimator. Needs the `sklearn` extra."""

from lexicon._api.estimator import DictionaryClassifier

__all__ = ["DictionaryClassifier"]
