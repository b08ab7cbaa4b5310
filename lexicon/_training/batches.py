from collections.abc import Iterator, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from lexicon._training.examples import Indices

_BATCHES_SORTED_TOGETHER = 16
_MOST_PADDED_TOKENS = 1 << 18


def _cut(by_length: Indices, lengths: NDArray[np.int64], size: int) -> Iterator[Indices]:
    start = 0
    for end, index in enumerate(by_length):
        if end - start == size or (end - start) * lengths[index] > _MOST_PADDED_TOKENS:
            yield by_length[start:end]
            start = end
    yield by_length[start:]


def sorted_batches(lengths: NDArray[np.int64], size: int) -> list[Indices]:
    return list(_cut(np.argsort(lengths, kind="stable"), lengths, size))


def shuffled_batches(
    lengths: NDArray[np.int64], size: int, by_length: bool, rng: np.random.Generator
) -> list[Indices]:
    """`by_length` puts documents of like length together, where padding would cost time."""
    order = rng.permutation(len(lengths))
    step = size * (_BATCHES_SORTED_TOGETHER if by_length else 1)
    pools = (order[start : start + step] for start in range(0, len(order), step))
    batches = [pool[batch] for pool in pools for batch in sorted_batches(lengths[pool], size)]
    return [batches[i] for i in rng.permutation(len(batches))]


def padded(documents: Sequence[NDArray[np.int32]]) -> tuple[Tensor, Tensor]:
    lengths = [len(document) for document in documents]
    ids = np.zeros((len(documents), max([*lengths, 1])), np.int64)
    for row, document in zip(ids, documents, strict=True):
        row[: len(document)] = document
    return torch.from_numpy(ids), torch.tensor(lengths)
