"""The estimates, the joint fit and the choice of phrases, on simulated counts of known truth."""

import numpy as np
import pytest

from lexicon._base.arrays import offsets_of, sigmoid
from lexicon._corpus.values.labels import NEGATIVE, POSITIVE
from lexicon._running.runner import Threads
from lexicon._terms.counting.passes import LabelledMatches
from lexicon._terms.counting.residuals import KeptMatches, Matches
from lexicon._terms.counting.sums import Column, TermSums, document_evidence
from lexicon._terms.describing.phrases import informative
from lexicon._terms.estimating import estimates
from lexicon._terms.estimating.joint import refitted


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def labelled(positives, negatives, length=20):
    """The sums of terms, or of a corpus, that stand in so many documents of each class."""
    each = document_evidence(*np.zeros((2, 2), np.float32), np.array([POSITIVE, NEGATIVE], np.int8))
    counts = np.column_stack([positives, negatives])
    matrix = np.zeros((len(counts), len(Column)), np.int64)
    matrix[:, Column.DOCUMENTS] = counts.sum(axis=1)
    matrix[:, Column.OCCURRENCES] = length * counts.sum(axis=1)
    matrix[:, Column.LABELLED :] = counts @ each
    return TermSums(matrix)


def drawn(rng, truth, documents, share):
    positives = rng.binomial(documents, sigmoid(np.log(share / (1 - share)) + truth))
    corpus = labelled([round(1e6 * share)], [round(1e6 * (1 - share))])
    return labelled(positives, documents - positives), corpus


@pytest.mark.parametrize("share", [0.5, 0.85])
@pytest.mark.parametrize("documents", [10, 100, 5000])
def test_the_intervals_of_association_hold_the_truth_as_often_as_they_say(rng, share, documents):
    truth = rng.normal(0, estimates.ESTIMATES.prior_variance**0.5, 4000)
    score, error = estimates.association(*drawn(rng, truth, documents, share))
    assert np.mean(np.abs(score - truth) < 1.96 * error) == pytest.approx(0.95, abs=0.015)
    assert abs(np.mean(score - truth)) < 0.1 * error.mean()


def test_the_models_view_rules_rare_terms_and_the_counts_rule_common_ones(rng):
    truth, view = np.full(500, 1.0), np.full(500, -3.0)
    rare, common = (
        estimates.combined(
            *drawn(rng, truth, documents, 0.5), estimates.Prior(view, 1)
        ).score.mean()
        for documents in (1, 5000)
    )
    assert rare < 0
    assert common == pytest.approx(1, abs=0.02)


def test_neighbours_speak_for_a_word_and_it_does_not_speak_for_itself(rng):
    vectors = rng.normal(size=(3000, 8)).astype(np.float32)
    truth = vectors[:, 0] / np.linalg.norm(vectors, axis=1)
    own = estimates.Estimate(truth + rng.normal(0, 0.5, 3000), np.full(3000, 0.1))
    found = estimates._from_neighbours(vectors, own)
    assert np.corrcoef(found, truth)[0, 1] > 0.98
    own.score[0] += 100
    assert estimates._from_neighbours(vectors, own)[0] == pytest.approx(found[0], abs=1e-6)


def test_the_interval_of_the_mean_score_holds_the_truth(rng):
    scores = np.rint(128 * rng.normal(0.3, 2, (2000, 400)))
    matrix = np.zeros((2000, len(Column)), np.int64)
    matrix[:, Column.DOCUMENTS] = 400
    matrix[:, Column.SCORES], matrix[:, Column.SQUARES] = scores.sum(1), (scores**2).sum(1)
    score, error = estimates.cam(TermSums(matrix))
    assert np.mean(np.abs(score - 0.3) < 1.96 * error) == pytest.approx(0.95, abs=0.015)


def test_the_joint_fit_takes_the_credit_from_a_terms_company(rng, tmp_path):
    cause = rng.random(6000) < 0.5
    company = np.where(rng.random(6000) < 0.8, cause, ~cause)
    found = np.where(np.column_stack([cause, company]), [0, 1], -1).astype(np.int32).ravel()
    classes = np.where(rng.random(6000) < sigmoid(3.0 * cause - 1.5), POSITIVE, NEGATIVE)
    with (tmp_path / "matches").open("wb") as file:
        offsets = offsets_of(cause.astype(int) + company)
        Matches.of(found[found >= 0], offsets, np.full(6000, 2), classes).write(file)
    matches = LabelledMatches(Threads(1), [KeptMatches(tmp_path / "matches", 0)])
    alone = np.array([3, 1.6])  # What each term's own counts say.
    fitted = refitted(alone, matches.moments(alone), matches.residuals)
    assert fitted[0] > 3
    assert abs(fitted[1]) < 0.1 * fitted[0]


WORDS = {
    # Each term's score in the corpus, and its documents.
    "the": (0, 9000),
    "not": (-0.5, 3000),
    "bad": (-2, 800),
    "very": (0.5, 900),
    "good": (1.5, 900),
    "customer": (0, 120),
    "service": (0, 200),
}


@pytest.mark.parametrize(
    ("phrase", "score", "documents", "kind"),
    [
        ("not bad", 0.8, 100, "surprising"),
        ("not bad", -1.5, 5, None),
        ("very good", 2.2, 100, None),
        ("the bad", -2.6, 100, None),
        ("customer service", 0, 100, "fixed"),
        ("customer service", 0, 20, None),
    ],
)
def test_which_phrases_are_kept(phrase, score, documents, kind):
    places = [list(WORDS).index(word) for word in phrase.split()]
    scores, counts = map(np.array, zip(*WORDS.values(), (score, documents), strict=True))
    found = informative(
        np.array([[-1, *places]], np.int32), scores, scores, counts, np.array([True])
    )
    assert (found.is_surprising[0], found.is_fixed[0]) == (kind == "surprising", kind == "fixed")
    assert (list(WORDS).index("bad") in found.turned) == (kind == "surprising")
