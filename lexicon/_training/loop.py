"""Gradient descent with early stopping."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from lexicon._errors import LexiconError
from lexicon._model.card import Calibration
from lexicon._progress import Progress
from lexicon._training.batches import padded, shuffled_batches, sorted_batches
from lexicon._training.calibration import balancing_weights, calibrate
from lexicon._training.examples import Examples
from lexicon._training.network import Network
from lexicon._training.settings import Settings


@dataclass(frozen=True)
class Validation:
    epoch: int
    loss: float
    accuracy: float
    calibration: Calibration


def predict(network: Network, examples: Examples) -> NDArray[np.float32]:
    device = network.output.weight.device
    logits = np.empty(len(examples), np.float32)
    network.eval()
    with torch.no_grad():
        for batch in sorted_batches(examples.lengths(), 256):
            ids, lengths = padded([examples.documents[i] for i in batch])
            logits[batch] = network(ids.to(device), lengths.to(device)).cpu().numpy()
    return logits


def _validate(network: Network, examples: Examples, settings: Settings, epoch: int) -> Validation:
    logits = predict(network, examples)
    if not np.isfinite(logits).all():
        raise LexiconError("training diverged; lower --learning-rate")
    calibration, loss = calibrate(logits, examples.positive, settings.class_weights)
    right = (logits * calibration.scale + calibration.offset > 0) == examples.positive
    return Validation(epoch, loss, float(right.mean()), calibration)


class _Descent:
    def __init__(self, network: Network, examples: Examples, settings: Settings) -> None:
        self.network, self.settings = network, settings
        self.device = network.output.weight.device
        self.documents = examples.documents
        self.lengths = examples.lengths().clip(0, settings.max_words)
        self.targets = torch.tensor(examples.positive, dtype=torch.float32)
        weights = balancing_weights(examples.positive) ** settings.class_weights
        self.weights = torch.tensor(weights, dtype=torch.float32)
        self.rng = np.random.default_rng(settings.seed)

        vectors = [p for p in network.embedding.parameters() if p.requires_grad]
        dense = [p for name, p in network.named_parameters() if not name.startswith("embedding")]
        self.penalised = [p for p in dense if p.dim() > 1]
        self.optimisers: list[torch.optim.Optimizer] = [torch.optim.Adam(dense, fused=True)]
        if vectors:
            self.optimisers.append(torch.optim.SparseAdam(vectors))

    def epoch(self, epoch: int, progress: Progress) -> None:
        settings = self.settings
        pads = self.device.type != "cpu"
        batches = shuffled_batches(self.lengths, settings.batch_size, pads, self.rng)
        self.network.train()
        with progress.bar(f"Epoch {epoch}", len(batches), "batch") as advance:
            for step, batch in enumerate(batches):
                done = (epoch - 1 + step / len(batches)) / settings.epochs
                self._step(batch, settings.learning_rate * (1 - done))
                advance(1)

    def _excerpt(self, index: int) -> NDArray[np.int32]:
        document, length = self.documents[index], self.lengths[index]
        spare = len(document) - length if self.settings.crop == "random" else 0
        start = self.rng.integers(spare + 1) if spare else 0
        return document[start : start + length]

    def _step(self, batch: NDArray[np.intp], learning_rate: float) -> None:
        ids, lengths = padded([self._excerpt(i) for i in batch])
        # Dropped words teach the model to do without the ones that it does not know.
        ids *= torch.rand(ids.shape) >= self.settings.word_dropout
        loss = functional.binary_cross_entropy_with_logits(
            self.network(ids.to(self.device), lengths.to(self.device)),
            self.targets[batch].to(self.device),
            self.weights[batch].to(self.device),
        )
        if self.settings.l2:
            loss = loss + self.settings.l2 / 2 * sum(p.square().sum() for p in self.penalised)
        loss.backward()
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = learning_rate
            optimiser.step()
            optimiser.zero_grad()


def improvements(
    network: Network, training: Examples, held_out: Examples, settings: Settings, progress: Progress
) -> Iterator[Validation]:
    """Trains `network` in place, and pauses after each epoch that is the best so far."""
    descent = _Descent(network, training, settings)
    best: Validation | None = None
    for epoch in range(1, settings.epochs + 1):
        descent.epoch(epoch, progress)
        result = _validate(network, held_out, settings, epoch)
        progress.note(
            f"Epoch {epoch}: validation loss {result.loss:.4f}, accuracy {result.accuracy:.1%}"
        )
        if best is None or result.loss < best.loss:
            best = result
            yield result
        elif epoch - best.epoch >= settings.patience:
            progress.note(f"Stopping early; epoch {best.epoch} was the best")
            return
