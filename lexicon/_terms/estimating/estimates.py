"""From a term's sums to its score and standard error. docs/method.md has the formulas."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexicon._base.arrays import Floats, Ids, Integers, Numbers, sigmoid
from lexicon._terms.counting.sums import TermSums, Votes

_NEWTON_STEPS = 8
_BLOCK = 512  # Rows that stay in the cache.


@dataclass(frozen=True)
class EstimateSettings:
    neutral_documents: int = 5  # Imagined for every term, so that rare ones stay near zero.
    prior_variance: float = 0.5  # Of a term's log-odds around the model's view.
    in_context: float = 0.65  # The prior's weight on the term's mean word score,
    alone: float = 0.35  # on its logit as a document of its own,
    seed_prior: float = 0.62  # on its place on the axis between the seed words,
    neighbours: float = 0.3  # on what words of like meaning show,
    relatives: float = 0.3  # and on what its other forms show.
    ridge: float = 50.0  # Of the regression over the neighbours.
    own_share: float = 0.25  # Of a transparent pair's score that comes from its own uses.
    lasting_share: float = 0.3  # Of the model's view, which no number of documents wears away.
    beside_labels: float = 0.85  # How far the model counts where there are labels.
    model_error: float = 0.2  # Added to each standard error, in quadrature.
    faint: float = 0.5  # A score of this size is damped to half,
    few_documents: int = 5  # and so is one that rests on this many documents.


ESTIMATES = EstimateSettings()


class Estimate(NamedTuple):
    score: Numbers
    error: Numbers


class WordVectors(NamedTuple):
    """The vectors of the terms that are single words. Those come first among the terms."""

    rows: Floats
    seed_priors: Numbers


def mean_score(sums: TermSums) -> Numbers:
    return sums.scores / (sums.documents + ESTIMATES.neutral_documents)


def cam(sums: TermSums) -> Estimate:
    documents = np.maximum(sums.documents, 1)
    deviations = (sums.squares - sums.scores**2 / documents).clip(0)
    pooled = deviations.sum() / max((documents - 1).sum(), 1) or (sums.squares / documents).mean()
    counted = sums.documents + ESTIMATES.neutral_documents
    variances = (deviations + ESTIMATES.neutral_documents * pooled) / (counted - 1)
    return Estimate(mean_score(sums), np.sqrt(variances / counted))


def top_k(counts: Integers) -> Estimate:
    """The percentage of positive documents with the word at their top, less that of negative."""
    documents = counts[:, -1:].clip(1)
    shares = counts[:, :-1] / documents
    smoothed = (counts[:, :-1] + 1) / (documents + 2)
    variances = smoothed * (1 - smoothed) / (documents + 2)
    return Estimate(100 * (shares[1] - shares[0]), 100 * np.sqrt(variances.sum(axis=0)))


def _chance_log_odds(documents: Integers, lengths: TermSums, by_length: Votes) -> Numbers:
    """What a neutral term this common would show: long documents hold more terms."""
    rates = np.geomspace(1e-12, 20, 200)
    present = -np.expm1(-np.outer(rates, lengths.occurrences / lengths.documents))
    share = (by_length.positive.sum() + 0.5) / (by_length.documents.sum() + 1)
    # One imagined document of the corpus's own mix keeps the logarithm finite.
    imagined = present @ lengths.documents / lengths.documents.sum()
    positive = present @ by_length.positive + share * imagined
    negative = present @ (by_length.documents - by_length.positive) + (1 - share) * imagined
    return np.asarray(
        np.interp(documents, present @ lengths.documents, np.log(positive / negative))
    )


class _Likelihood(NamedTuple):
    votes: Votes
    chance: Numbers
    weight: float


def _likelihoods(sums: TermSums, lengths: TermSums, trust: float = 1) -> list[_Likelihood]:
    kinds = [(sums.labelled, lengths.labelled, 1.0)]
    if trust:
        # The more one-sided the corpus, the more of the other side's votes are the model's errors.
        documents, positive = (column.sum() for column in lengths.predicted)
        balance = 4 * (positive + 1) * (documents - positive + 1) / (documents + 2) ** 2
        kinds.append((sums.predicted, lengths.predicted, trust * balance**2))
    return [
        _Likelihood(votes, _chance_log_odds(sums.documents, lengths, by_length), weight)
        for votes, by_length, weight in kinds
        if by_length.documents.any()
    ]


def _derivatives(
    likelihoods: Sequence[_Likelihood], prior: Numbers, score: Numbers
) -> tuple[Numbers, Numbers]:
    slope, curvature = (
        (prior - score) / ESTIMATES.prior_variance,
        np.full(len(prior), 1 / ESTIMATES.prior_variance),
    )
    for (documents, positive), chance, weight in likelihoods:
        share = sigmoid(chance + score)
        slope += weight * (positive - documents * share)
        curvature += weight * documents * share * (1 - share)
    return slope, curvature


def _posterior(likelihoods: Sequence[_Likelihood], prior: Numbers) -> Estimate:
    """The likeliest log-odds ratio under a normal prior, by Newton's method."""
    # From the observed odds, where the curvature is greatest, the steps do not overshoot.
    slope, curvature = (
        prior / ESTIMATES.prior_variance,
        np.full(len(prior), 1 / ESTIMATES.prior_variance),
    )
    for (documents, positive), chance, weight in likelihoods:
        share = (positive + 0.5) / (documents + 1)
        information = weight * documents * share * (1 - share)
        slope = slope + information * (np.log(share / (1 - share)) - chance)
        curvature += information
    score = slope / curvature
    for _ in range(_NEWTON_STEPS):
        slope, curvature = _derivatives(likelihoods, prior, score)
        score += (slope / curvature).clip(-1, 1)
    return Estimate(score, curvature**-0.5)


def association(sums: TermSums, lengths: TermSums) -> Estimate:
    """Where there are labels, they alone speak."""
    likelihoods = _likelihoods(sums, lengths, trust=not lengths.labelled.documents.any())
    return _posterior(likelihoods, np.zeros(len(sums)))


def _from_neighbours(vectors: Floats, own: Estimate) -> Numbers:
    """What the other words' associations say of each, by ridge regression on their vectors."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors)).clip(1e-9)
    # An association is shrunk by this share: it is the word's weight, and already in its score.
    weights, scores = (
        1 - own.error[: len(vectors)] ** 2 / ESTIMATES.prior_variance,
        own.score[: len(vectors)],
    )
    gram, pull = ESTIMATES.ridge * np.eye(vectors.shape[1]), np.zeros(vectors.shape[1])

    def blocks() -> Iterator[tuple[slice, Numbers]]:
        for start in range(0, len(vectors), _BLOCK):
            at = slice(start, start + _BLOCK)
            yield at, vectors[at] / lengths[at, None].astype(np.float64)

    for at, rows in blocks():
        gram += (rows.T * weights[at]) @ rows
        pull += scores[at] @ rows
    inverse, (leverage, fitted) = np.linalg.inv(gram), np.empty((2, len(vectors)))
    for at, rows in blocks():
        solved = rows @ inverse
        leverage[at], fitted[at] = np.einsum("ij,ij->i", solved, rows), solved @ pull
    without_itself: Numbers = (fitted - leverage * scores) / (1 - leverage * weights)
    return without_itself


def together(parts: Numbers, own: Numbers) -> Numbers:
    """The score that, once damped, is about the sum of the damped parts."""
    total = (parts * np.abs(parts) / (np.abs(parts) + ESTIMATES.faint)).sum(axis=0)
    return np.asarray((1 - ESTIMATES.own_share) * undamped(total) + ESTIMATES.own_share * own)


def undamped(scores: Numbers, documents: Numbers | None = None) -> Numbers:
    sizes = np.abs(scores) * (
        1 if documents is None else 1 + ESTIMATES.few_documents / documents.clip(1)
    )
    return np.asarray(
        np.sign(scores) * (sizes + np.sqrt(sizes * (sizes + 4 * ESTIMATES.faint))) / 2
    )


def damped(scores: Numbers, documents: Integers) -> Numbers:
    """Faint and rare terms are many, and in a document's sum their noise would add up."""
    counted = documents.clip(1)
    faded = scores * np.abs(scores) / (np.abs(scores) + ESTIMATES.faint)
    return np.asarray(faded * counted / (counted + ESTIMATES.few_documents))


def _from_relatives(families: Ids, own: Estimate) -> Numbers:
    """What its other forms say of each word, as far as they are surer than it is."""
    size = len(families)
    information = own.error[:size] ** -2 - 1 / ESTIMATES.prior_variance
    pull = own.score[:size] / own.error[:size] ** 2
    others, their_pull = (np.bincount(families, x, size)[families] - x for x in (information, pull))
    return np.asarray(their_pull / (others + information + 1 / ESTIMATES.prior_variance))


class Prior(NamedTuple):
    """What the model knows."""

    alone: Numbers
    scale: float  # The usual size of its scores.
    trust: float = 1
    vectors: WordVectors | None = None
    families: Ids | None = None


def combined(sums: TermSums, lengths: TermSums, known: Prior) -> Estimate:
    alone, scale, trust, vectors, families = known
    likelihoods = _likelihoods(sums, lengths, trust)
    # Labels correct the model, which its own votes cannot.
    unlabelled = 1 - lengths.labelled.documents.sum() / max(lengths.documents.sum(), 1)
    trust *= ESTIMATES.beside_labels + (1 - ESTIMATES.beside_labels) * unlabelled
    prior = trust * (ESTIMATES.in_context * mean_score(sums) + ESTIMATES.alone * alone) / scale
    if vectors:
        own = _posterior(likelihoods, np.zeros(len(sums)))
        prior[: len(vectors.rows)] += ESTIMATES.neighbours * _from_neighbours(vectors.rows, own)
        prior[: len(vectors.seed_priors)] += trust * ESTIMATES.seed_prior * vectors.seed_priors
        if families is not None:
            prior[: len(families)] += ESTIMATES.relatives * _from_relatives(families, own)
    score = _posterior(likelihoods, prior).score
    # Votes are discounted for their bias, which the model error stands for, not for their noise.
    _, curvature = _derivatives([each._replace(weight=1) for each in likelihoods], prior, score)
    return Estimate(
        score + ESTIMATES.lasting_share * unlabelled * prior,
        np.hypot(curvature**-0.5, ESTIMATES.model_error),
    )
