import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks
from support import reviews

import lexicon
from lexicon.sklearn import DictionaryClassifier

LABELS, TEXTS = map(np.array, zip(*reviews(300), strict=True))
MODEL = lexicon.Model()


@pytest.mark.parametrize(
    "check",
    [
        "check_estimator_cloneable",
        "check_estimator_repr",
        "check_estimator_tags_renamed",
        "check_valid_tag_types",
        "check_mixin_order",
        "check_no_attributes_set_in_init",
        "check_parameters_default_constructible",
        "check_get_params_invariance",
        "check_set_params",
        "check_do_not_raise_errors_in_init_or_set_params",
        "check_estimators_unfitted",
    ],
)
def test_the_checks_of_scikit_learn_that_need_no_numbers(check):
    getattr(estimator_checks, check)("DictionaryClassifier", DictionaryClassifier())


@pytest.mark.parametrize("names", [("pos", "neg"), ("fresh", "rotten"), (1, 0), (False, True)])
def test_it_finds_the_positive_class_and_decides_for_the_second(names):
    classes = np.where(LABELS == "pos", *names)
    fitted = DictionaryClassifier(MODEL).fit(TEXTS, classes)
    assert fitted.dictionary_["great"].polarity == "positive"
    assert fitted.score(TEXTS, classes) > 0.95
    is_second = fitted.predict(TEXTS) == fitted.classes_[1]
    assert is_second.tolist() == (fitted.decision_function(TEXTS) > 0).tolist()


def test_without_labels_its_columns_add_up_to_the_dictionarys_scores():
    fitted = DictionaryClassifier(MODEL).fit(pd.DataFrame({"text": TEXTS}))
    expected = [score.score for score in lexicon.score(TEXTS, dictionary=fitted.dictionary_)]
    np.testing.assert_allclose(fitted.decision_function(TEXTS), expected, atol=1e-9)
    assert fitted.get_feature_names_out()[fitted.transform(["awful"]).indices] == ["awful"]
    assert pickle.loads(pickle.dumps(fitted)).predict(["awful"]) == ["negative"]
    with pytest.raises(NotFittedError):
        clone(fitted).predict(TEXTS)


def test_a_grid_search_over_a_pipeline():
    pipeline = make_pipeline(DictionaryClassifier(MODEL), LogisticRegression(C=100))
    grid = {"dictionaryclassifier__phrase_words": np.array([1, 2])}
    search = GridSearchCV(pipeline, grid, cv=2, error_score="raise").fit(TEXTS, LABELS)
    assert search.best_score_ > 0.95


def test_three_classes_are_refused():
    with pytest.raises(ValueError, match="Only binary"):
        DictionaryClassifier(MODEL).fit(TEXTS, np.arange(len(TEXTS)) % 3)
