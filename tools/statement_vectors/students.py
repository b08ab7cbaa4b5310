"""Tables of static vectors whose sums learn to point where an encoder's sentence vectors do."""

from collections.abc import Sequence

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn
from torch.nn import functional
from tqdm import trange

from lexicon._base.arrays import Floats

_HIDDEN, _BATCH = 512, 1024
_RATE, _OWN_RATE, _OWN_DECAY, _NEIGHBOUR_WEIGHT, _TEMPERATURE = 0.003, 0.02, 0.1, 0.15, 0.1


class Table(nn.Module):
    """A small network makes each row from its features, so that rare words gain from what common
    ones teach. Each row also has a correction of its own, and a weight."""

    def __init__(self, features: Floats, size: int) -> None:
        super().__init__()
        self.features = torch.from_numpy(features / features.std())
        self.straight = nn.Linear(features.shape[1], size + 1)
        self.bent = nn.Sequential(
            nn.Linear(features.shape[1], _HIDDEN), nn.GELU(), nn.Linear(_HIDDEN, size + 1)
        )
        self.own = nn.Embedding(len(features), size + 1, sparse=True)
        nn.init.zeros_(self.own.weight)

    def forward(self, rows: Tensor) -> Tensor:
        features = self.features[rows]
        made = self.straight(features) + self.bent(features) + self.own(rows)
        weighted: Tensor = made[:, 1:] * functional.softplus(made[:, :1])
        return weighted

    def matrix(self) -> Floats:
        with torch.no_grad():
            parts = torch.split(torch.arange(len(self.features)), 10_000)
            return torch.cat([self(part) for part in parts]).numpy()

    def sums(self, shares: sparse.csr_matrix) -> Tensor:
        rows, places = np.unique(shares.indices, return_inverse=True)
        return functional.embedding_bag(
            torch.from_numpy(places),
            self(torch.from_numpy(rows).long()),
            torch.from_numpy(shares.indptr[:-1]).long(),
            mode="sum",
            per_sample_weights=torch.from_numpy(shares.data),
        )


def _loss(sums: Tensor, wanted: Tensor, exact: Tensor) -> Tensor:
    """Each sum points as its target does, and ranks the batch's other targets as that does. Where
    `exact`, it has the target's length too."""
    ours, theirs = functional.normalize(sums), functional.normalize(wanted)
    neighbours = functional.cross_entropy(
        ours @ theirs.T / _TEMPERATURE, (theirs @ theirs.T / _TEMPERATURE).softmax(1)
    )
    lengths = (sums.norm(dim=1) + 0.05).log() - (wanted.norm(dim=1) + 0.05).log()
    misses = 1 - (ours * theirs).sum(1) + 0.5 * exact * lengths.square()
    return torch.as_tensor(misses.mean() + _NEIGHBOUR_WEIGHT * neighbours)


def fitted(
    table: Table, shares: sparse.csr_matrix, targets: Floats, exact: Sequence[bool], epochs: int
) -> Floats:
    """`shares` is [text, row of the table]."""
    shared = [p for name, p in table.named_parameters() if not name.startswith("own")]
    optimisers = torch.optim.AdamW(shared), torch.optim.SparseAdam([table.own.weight])
    rng, wanted, is_exact = np.random.default_rng(0), torch.from_numpy(targets), torch.tensor(exact)
    for epoch in trange(epochs, desc="Static vectors"):
        batches = np.array_split(rng.permutation(len(targets)), len(targets) // _BATCH)
        for step, batch in enumerate(batches):
            done = (epoch + step / len(batches)) / epochs
            _loss(table.sums(shares[batch]), wanted[batch], is_exact[batch]).backward()  # type: ignore[no-untyped-call]
            for optimiser, rate in zip(optimisers, (_RATE, _OWN_RATE), strict=True):
                optimiser.param_groups[0]["lr"] = rate * min(1 - done, 0.02 + 40 * done)
                optimiser.step()
                optimiser.zero_grad()
        table.own.weight.data *= 1 - _OWN_DECAY * (1 - (epoch + 1) / epochs)
    return table.matrix()
