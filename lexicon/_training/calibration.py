import numpy as np
from numpy.typing import NDArray

from lexicon._model.card import Calibration

# A small validation slice should only nudge the trained scale and threshold.
_RIDGE = np.array([1.0, 4.0])
_TRAINED = np.array([1.0, 0.0])
_SMALLEST_SCALE = 0.05


def balancing_weights(positive: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Weights with mean one under which the two classes count alike."""
    share = float(positive.mean())
    return np.where(positive, 0.5 / share, 0.5 / (1 - share))


def calibrate(
    logits: NDArray[np.float32], positive: NDArray[np.bool_], prior: float
) -> tuple[Calibration, float]:
    """Platt scaling of logits less their prior, and the class-balanced log loss that it leaves."""
    weights = balancing_weights(positive)
    features = np.stack([logits, np.ones(len(logits))], axis=1)
    signs = np.where(positive, 1, -1)

    def loss(fit: NDArray[np.float64]) -> float:
        penalty = _RIDGE @ (fit - _TRAINED) ** 2 / 2
        return float(weights @ np.logaddexp(0, -signs * (features @ fit)) + penalty)

    fit = np.zeros(2)
    for _ in range(50):
        probability = (1 + np.tanh(features @ fit / 2)) / 2
        gradient = features.T @ (weights * (probability - positive)) + _RIDGE * (fit - _TRAINED)
        curvature = (features.T * weights * probability * (1 - probability)) @ features
        step = np.linalg.solve(curvature + np.diag(_RIDGE), gradient)
        fit = min((fit - step / 2**halvings for halvings in range(8)), key=loss)
    scale = max(float(fit[0]), _SMALLEST_SCALE)
    return Calibration(scale, float(fit[1]) + prior * (1 - scale), prior), loss(fit) / len(logits)
