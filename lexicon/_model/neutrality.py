"""Whether a text has an opinion, for models and dictionaries alike."""

import math
from dataclasses import astuple, dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from lexicon._base.arrays import Numbers, sigmoid

_RIDGE = 1.0
_NEWTON_STEPS = 12


@dataclass(frozen=True)
class Neutrality:
    """The log-odds of an opinion are `strength` · |logit| + `opinion` · a second signal + `offset`.

    The defaults call a text neutral where its probability of being positive is from 0.4 to 0.6.
    """

    strength: float = 1.0
    opinion: float = 0.0
    offset: float = 0.1

    def __post_init__(self) -> None:
        if not all(math.isfinite(x) and abs(x) < 1e15 for x in astuple(self)):
            raise ValueError("its neutrality is not finite")

    def chances(self, logits: NDArray[Any], opinions: NDArray[Any] | None) -> Numbers:
        """Of each text having an opinion."""
        second = 0 if opinions is None else self.opinion * opinions
        return sigmoid(self.strength * np.abs(logits) + second + self.offset)

    def sides(self, logits: NDArray[Any], opinions: NDArray[Any] | None) -> NDArray[np.int8]:
        """The likeliest of the three: 1, -1, or 0 for neutral."""
        chances = self.chances(logits, opinions)
        is_polar = chances * sigmoid(np.abs(logits)) > 1 - chances
        return np.asarray(np.sign(logits) * is_polar, np.int8)

    def fitted(
        self, logits: NDArray[Any], opinions: NDArray[Any] | None, is_neutral: NDArray[np.bool_]
    ) -> Self:
        """By logistic regression that is drawn back to this one. A third count as neutral."""
        if is_neutral.all() or not is_neutral.any():
            return self
        share = float(is_neutral.mean())
        weights = np.where(is_neutral, 1 / 3 / share, 2 / 3 / (1 - share))
        second = np.zeros(len(logits)) if opinions is None else opinions
        features = np.column_stack([np.abs(logits), second, np.ones(len(logits))])
        start, fit = np.array(astuple(self)), np.zeros(3)
        for _ in range(_NEWTON_STEPS):
            chances = sigmoid(features @ fit)
            slope = features.T @ (weights * (~is_neutral - chances)) + _RIDGE * (start - fit)
            curvature = (features.T * weights * chances * (1 - chances)) @ features
            fit += np.linalg.solve(curvature + _RIDGE * np.eye(3), slope)
        return type(self)(*np.round(fit, 4).tolist())
