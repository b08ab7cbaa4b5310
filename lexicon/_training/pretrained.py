"""The multilingual model's subwords, as the starting vectors of a new model."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import torch

from lexicon import _native
from lexicon._base.arrays import Floats
from lexicon._model.file import MULTILINGUAL_MODEL, ModelFile
from lexicon._model.vectors import MEANING_STEP

_NAME = "multilingual"
_SHARED = ("pieces.lines", "pieces.likelihoods", "pieces.weights")


def names_pretrained(files: Sequence[Path]) -> bool:
    """A file of that name wins."""
    return [*map(str, files)] == [_NAME] and not files[0].exists()


class Pretrained:
    """A word's vector is what the network reads beside what the word means. Both are means of its
    subwords', so the new model keeps the subwords, and reads words that it never met."""

    def __init__(self) -> None:
        self._tensors = ModelFile.load(MULTILINGUAL_MODEL).tensors

    @cached_property
    def _table(self) -> Floats:
        tensors = self._tensors
        parts = (
            tensors["pieces"] * tensors["pieces.scales"],
            tensors["pieces.meanings"] * MEANING_STEP,
        )
        sizes = [np.sqrt(2 * np.square(part).sum(axis=1).mean()) for part in parts]
        return np.hstack([p / size for p, size in zip(parts, sizes, strict=True)], dtype=np.float32)

    def vectors(self, words: Sequence[str]) -> Floats:
        lines, likelihoods, weights = (self._tensors[name] for name in _SHARED)
        splitter = _native.Splitter(lines.tobytes(), likelihoods)
        spelling = _native.SubwordVectors.from_splits(splitter, self._table, None, weights)
        return spelling.of(_native.WordTable(words))

    def carried(self) -> dict[str, torch.Tensor]:
        shared = {name: torch.tensor(self._tensors[name]) for name in _SHARED}
        return shared | {"pieces": torch.from_numpy(self._table)}
