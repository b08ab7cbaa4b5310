"""Ordering a tagger's channels for speed, which changes none of its results.

The kernel passes over four neighbouring channels where all are zero. So those that are active on
the same words should stand together.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations
from operator import or_

import numpy as np

from lexicon._base.arrays import Truths, distinct, rows_of
from lexicon._engines.tagger import NativeTagger
from lexicon._model.file import ModelFile
from lexicon._model.tagger import TaggerFile, own_rows, surroundings, word_features
from lexicon._model.weights import Tensors

_GROUP, _ROUNDS = 4, 5


def _active(file: TaggerFile, model: ModelFile, texts: Sequence[str]) -> Iterator[Truths]:
    """[token, channel], before each convolution."""
    batch, tensors = model.card.tokenizer.encode(texts, model.vocabulary), file.tensors
    ids, words = distinct(batch.ids, batch.vocabulary_size + len(batch.new_words))
    own = own_rows(tensors["constant.own_words"], ids)
    states = NativeTagger(file).word_rows(word_features(model, batch, ids)[0], own)[words]
    states += tensors["surroundings"][surroundings(batch, batch.offsets)]
    rows = rows_of(batch.offsets)[:, None]
    for i, step in enumerate(file.dilations):
        activations, name = np.rint(states).clip(0, 127), f"convolutions.{i}"
        yield activations > 0
        taps = [
            np.roll(activations, by, 0) * (np.roll(rows, by) == rows) for by in (step, 0, -step)
        ]
        sums = np.tensordot(np.dstack(taps), tensors[name], ((1, 2), (1, 2)))
        states += sums * tensors[f"{name}.scales"] + tensors[f"{name}.biases"]


def _order(active: Truths) -> list[int]:
    """Two channels change places whenever that leaves fewer groups active."""
    uses = [int.from_bytes(np.packbits(column).tobytes()) for column in active.T]
    order = [*range(len(uses))]

    def cost(*places: int) -> int:
        groups = (order[place - place % _GROUP :][:_GROUP] for place in places)
        return sum(reduce(or_, map(uses.__getitem__, group)).bit_count() for group in groups)

    for i, j in [*combinations(range(len(uses)), 2)] * _ROUNDS:
        before = cost(i, j)
        order[i], order[j] = order[j], order[i]
        if cost(i, j) >= before:
            order[i], order[j] = order[j], order[i]
    return order


def reordered(file: TaggerFile, model: ModelFile, texts: Sequence[str]) -> Tensors:
    """The tagger's own tensors, without its graph's constants."""
    order, found = _order(np.vstack([*_active(file, model, texts)])), {}
    for name, tensor in file.tensors.items():
        layer = name.removesuffix(".scales").removesuffix(".biases")
        if layer.startswith(("words.1", "convolutions")):
            tensor = tensor[order]
        if name in ("own", "surroundings", "heads") or (name == layer and tensor.shape[2:] == (3,)):
            tensor = tensor[:, order]
        if not name.startswith("constant") or name == "constant.own_words":
            found[name] = np.ascontiguousarray(tensor)
    return found
