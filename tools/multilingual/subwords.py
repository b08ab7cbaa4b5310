"""Vectors and weights for the encoder's subwords, fitted so that they stand in for the encoder."""

from collections.abc import Sequence

import numpy as np
import torch
from scipy import sparse
from transformers import AutoModel

from lexicon import _native
from lexicon._base.arrays import Floats
from lexicon._training.subwords import least_squares
from multilingual.words import ENCODER, encoder_subwords

_ROUNDS, _STEPS = 4, 12
_RIDGE, _WEIGHT_RIDGE = 0.15, 0.1


class Subwords:
    def __init__(self) -> None:
        best: dict[str, tuple[float, int]] = {}
        for form, number, _, likelihood in encoder_subwords():
            best[form] = max(best.get(form, (-np.inf, 0)), (likelihood, number))
        self.forms, self.table = list(best), _native.WordTable(best)
        self.likelihoods = np.array([likelihood for likelihood, _ in best.values()], np.float32)
        inputs = AutoModel.from_pretrained(ENCODER).get_input_embeddings().weight.detach()
        self._inputs = inputs[[number for _, number in best.values()]].numpy()
        self.weights = np.array([len(form.encode()) for form in best], np.float32)

    def shares(self, words: Sequence[str]) -> sparse.csr_matrix:
        """[word, subword]: each subword's share of the word."""
        splitter = _native.Splitter(self.table.to_lines(), self.likelihoods)
        numbers, offsets = splitter.split(_native.WordTable(words))
        shape = len(words), len(self.forms)
        return _normalised(sparse.csr_matrix((self.weights[numbers], numbers, offsets), shape))

    def keep(self, needs: Floats, count: int) -> None:
        """The subwords that are needed most, and every letter that is needed at all."""
        is_letter = np.array([len(form.strip()) == 1 for form in self.forms])
        kept = np.sort(np.argsort(-needs - 1e9 * (is_letter & (needs > 0)), kind="stable")[:count])
        self.forms = [self.forms[i] for i in kept]
        self.table, self._inputs = _native.WordTable(self.forms), self._inputs[kept]
        self.likelihoods, self.weights = self.likelihoods[kept], self.weights[kept]

    def features(self) -> Floats:
        """The encoder's own vector for each subword, and how common and how long it is."""
        spread = self._inputs.std()
        sizes = (self.likelihoods + 11) / 2, np.log(self.weights) - 1.5
        return np.column_stack([self._inputs / spread, *(2 * each for each in sizes)])

    def fit(self, words: Sequence[str], targets: Floats, importance: Floats) -> Floats:
        """Vectors and weights in turn. A subword that few words hold stays near a linear map of the
        encoder's own vector for it."""
        roots = np.sqrt(importance, dtype=np.float32)[:, None]
        shares = self.shares(words)
        means = shares @ self._inputs * roots
        gram = means.T @ means + np.eye(means.shape[1], dtype=np.float32)
        prior = self._inputs @ np.linalg.solve(gram, means.T @ (targets * roots))
        vectors = prior
        for number in range(_ROUNDS):
            if number:
                self._reweigh(shares, vectors, targets, importance)
                shares = self.shares(words)
            matrix = sparse.csr_matrix(shares.multiply(roots))
            vectors = prior + least_squares(
                matrix, targets * roots - matrix @ prior, _RIDGE, _STEPS * (number + 1)
            )
        return np.asarray(vectors, np.float32)

    def _reweigh(
        self, shares: sparse.csr_matrix, vectors: Floats, targets: Floats, importance: Floats
    ) -> None:
        """A Gauss-Newton step for each subword's log-weight, the others held still."""
        means, found = shares @ vectors, shares.tocoo()
        pulls = (vectors[found.col] - means[found.row]) * found.data[:, None]
        slopes = np.einsum("ij,ij->i", pulls, (targets - means)[found.row])
        slope, curvature = (
            np.bincount(found.col, each * importance[found.row], len(vectors))
            for each in (slopes, np.einsum("ij,ij->i", pulls, pulls))
        )
        ridge = _WEIGHT_RIDGE * targets.var(axis=0).sum()
        self.weights *= np.exp((slope / (curvature + ridge)).clip(-1, 1)).astype(np.float32)

    def carried(self) -> dict[str, torch.Tensor]:
        lines = bytearray(self.table.to_lines())
        return {
            "pieces.lines": torch.frombuffer(lines, dtype=torch.int8),
            "pieces.likelihoods": torch.from_numpy(self.likelihoods),
            "pieces.weights": torch.from_numpy(self.weights),
        }


def _normalised(matrix: sparse.csr_matrix) -> sparse.csr_matrix:
    totals = np.asarray(matrix.sum(axis=1)).ravel()
    matrix.data /= np.repeat(totals, np.diff(matrix.indptr))
    return matrix
