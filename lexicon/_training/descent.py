"""Gradient descent, an epoch at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, optim
from torch.nn import functional

from lexicon._base.progress import Progress
from lexicon._training.batches import padded, shuffled_batches
from lexicon._training.calibration import balancing_weights
from lexicon._training.examples import Examples, Indices
from lexicon._training.networks.network import Network
from lexicon._training.networks.scoped import ScopedCam2
from lexicon._training.networks.settings import Settings

# Without it, Adagrad's first step moves every weight by the whole learning rate.
_ADAGRAD_START = 1e-3
_NEUTRAL_WEIGHT = 0.5  # A neutral document is taught a probability of one half.


@contextmanager
def _without_denormals() -> Iterator[None]:
    """L2 shrinks an idle filter to denormal numbers, which slow some processors tenfold."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


def _optimisers(network: Network, settings: Settings) -> list[optim.Optimizer]:
    """That of the filters, then that of the word vectors if any are trained."""
    vectors = [p for p in network.embedding.parameters() if p.requires_grad]
    dense = [p for name, p in network.named_parameters() if not name.startswith("embedding")]
    if settings.architecture == "dcnn":
        groups = filter(None, (dense, vectors))
        return [optim.Adagrad(group, initial_accumulator_value=_ADAGRAD_START) for group in groups]
    return [optim.Adam(dense, fused=True), *([optim.SparseAdam(vectors)] if vectors else [])]


class Descent:
    def __init__(self, network: Network, examples: Examples, settings: Settings) -> None:
        self.network, self.settings = network, settings
        self.device = network.output.weight.device
        self.documents = examples.documents
        self.lengths = examples.lengths().clip(0, settings.max_words)
        repeats = (examples.lengths() // self.lengths.clip(1)).clip(1, max(settings.excerpts, 1))
        self.rows = np.repeat(np.arange(len(examples)), repeats)
        self.targets = torch.tensor(examples.positive + examples.neutral / 2, dtype=torch.float32)
        self.has_neutral, polar = examples.neutral.any(), ~examples.neutral
        weights = np.full(len(examples), _NEUTRAL_WEIGHT)
        weights[polar] = balancing_weights(examples.positive[polar]) ** settings.class_weights
        self.weights = torch.tensor(weights, dtype=torch.float32)
        self.penalised = [p for name, p in network.named_parameters() if name.endswith("weight")]
        self.optimisers = _optimisers(network, settings)
        self._at_once = len(self.rows)  # Documents; it halves when the GPU's memory runs out.

    def epoch(self, epoch: int, progress: Progress) -> None:
        settings = self.settings
        # Each epoch has its own seed, so that a resumed run goes on as an unbroken one would.
        rng = np.random.default_rng([settings.seed, epoch])
        torch.manual_seed(int(rng.integers(1 << 62)))
        pads = self.device.type != "cpu" or settings.architecture == "dcnn"
        batches = shuffled_batches(self.lengths[self.rows], settings.batch_size, pads, rng)
        self.network.train()
        with (
            _without_denormals(),
            progress.bar(f"Epoch {epoch}", len(batches), "batch") as advance,
            torch.sparse.check_sparse_tensor_invariants(False),  # type: ignore[no-untyped-call]
        ):
            for step, batch in enumerate(batches):
                done = (epoch - 1 + step / len(batches)) / settings.epochs
                self._step(self.rows[batch], settings.learning_rate * (1 - done), rng)
                advance(1)

    def _excerpt(self, index: int, rng: np.random.Generator) -> NDArray[np.int32]:
        document, length = self.documents[index], self.lengths[index]
        spare = len(document) - length if self.settings.excerpts else 0
        start = rng.integers(spare + 1) if spare else 0
        return document[start : start + length]

    def _loss(self, batch: Indices, ids: Tensor, lengths: Tensor) -> Tensor:
        given = ids.to(self.device), lengths.to(self.device)
        targets, weights = (each[batch].to(self.device) for each in (self.targets, self.weights))
        error = partial(functional.binary_cross_entropy_with_logits, reduction="sum")
        if isinstance(self.network, ScopedCam2) and self.has_neutral:
            logits, opinions, _ = self.network.outputs(*given)
            return error(logits, targets, weights) + error(opinions, (targets != 0.5).float())
        return error(self.network(*given), targets, weights)

    def _found_gradients(self, batch: Indices, ids: Tensor, lengths: Tensor) -> bool:
        """Those of a batch's parts add up to its own, so halving changes no setting."""
        try:
            for first in range(0, len(batch), self._at_once):
                part = slice(first, first + self._at_once)
                loss = self._loss(batch[part], ids[part], lengths[part])
                if (l2 := self.settings.l2) and not first:
                    loss = loss + l2 / 2 * sum(p.square().sum() for p in self.penalised)
                (loss / self.settings.batch_size).backward()  # type: ignore[no-untyped-call]
        except torch.OutOfMemoryError:
            if min(self._at_once, len(batch)) == 1:
                raise
            self.network.zero_grad()
            return False
        return True

    def _step(self, batch: Indices, learning_rate: float, rng: np.random.Generator) -> None:
        ids, lengths = padded([self._excerpt(i, rng) for i in batch])
        # Dropped words teach the model to do without the ones that it does not know.
        ids *= torch.rand(ids.shape) >= self.settings.word_dropout
        while not self._found_gradients(batch, ids, lengths):
            self._at_once = min(self._at_once, len(batch)) // 2
        for optimiser, share in zip(self.optimisers, (1, self.settings.vector_rate), strict=False):
            optimiser.param_groups[0]["lr"] = learning_rate * share
            optimiser.step()
            optimiser.zero_grad()

    def state(self) -> dict[str, Tensor]:
        tensors = {f"network.{name}": w for name, w in self.network.state_dict().items()}
        for i, optimiser in enumerate(self.optimisers):
            for parameter, values in optimiser.state_dict()["state"].items():
                tensors |= {f"{i}.{parameter}.{k}": torch.as_tensor(v) for k, v in values.items()}
        return {name: tensor.cpu().contiguous() for name, tensor in tensors.items()}

    def restore(self, tensors: dict[str, Tensor]) -> None:
        weights = {name: tensors[f"network.{name}"] for name in self.network.state_dict()}
        self.network.load_state_dict(weights)
        for i, optimiser in enumerate(self.optimisers):
            parameters = optimiser.param_groups[0]["params"]
            state: dict[int, dict[str, Tensor | int]] = {}
            for name, tensor in tensors.items():
                if name.startswith(f"{i}."):
                    _, number, key = name.split(".")
                    # Fused Adam trusts the shapes of its state.
                    if tensor.shape != (() if key == "step" else parameters[int(number)].shape):
                        raise ValueError("its optimiser does not fit its weights")
                    value = tensor.clone() if tensor.is_floating_point() else int(tensor)
                    state.setdefault(int(number), {})[key] = value
            optimiser.load_state_dict({**optimiser.state_dict(), "state": state})
