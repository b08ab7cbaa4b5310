"""A model file back as a network to train."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch

from lexicon._base.arrays import Floats
from lexicon._engines.loaded import LoadedModel
from lexicon._engines.packaged import PackagedModels
from lexicon._model.card import Calibration
from lexicon._model.file import ModelFile
from lexicon._model.scoped import PROJECTIONS
from lexicon._model.tokenizer import ids_of
from lexicon._model.weights import Cam2Weights, DcnnWeights, Tensors, embedding_of
from lexicon._training.checkpoint import Checkpoint
from lexicon._training.examples import Examples
from lexicon._training.networks.network import Network, make_network
from lexicon._training.networks.settings import Settings


def shaped_like(model: ModelFile, settings: Settings) -> Settings:
    size = model.tensors["embedding"].shape[1]
    if model.is_scoped:
        filters: tuple[int, ...] = (len(model.tensors["cells"]) // PROJECTIONS,)
        return replace(settings, scoped=True, filters=filters, vector_size=size)
    if model.card.architecture == "cam2":
        taps = Cam2Weights.from_tensors(model.tensors).taps
        filters = tuple(map(len, taps))
    else:
        weights = DcnnWeights.from_tensors(model.tensors)
        taps, filters = (
            weights.taps,
            tuple(len(t) // (size >> i) for i, t in enumerate(weights.taps, 1)),
        )
        settings = replace(settings, architecture="dcnn", top_k=weights.output.shape[1])
    return replace(
        settings, heights=tuple(t.shape[2] for t in taps), filters=filters, vector_size=size
    )


def _layers(tensors: Tensors, settings: Settings) -> Tensors:
    is_dcnn, state = settings.architecture == "dcnn", {}
    for i in range(len(settings.heights)):
        state[f"convolutions.{i}.weight"] = tensors[f"taps.{i}"]
        state[f"biases.{i}" if is_dcnn else f"convolutions.{i}.bias"] = tensors[f"biases.{i}"]
    outputs = [tensors["output"]] if is_dcnn else Cam2Weights.from_tensors(tensors).outputs
    return state | {"output.weight": np.concatenate(outputs).reshape(1, -1)}


def carried_by(model: ModelFile) -> dict[str, torch.Tensor]:
    tensors = model.tensors
    carried = {
        n: t
        for n, t in tensors.items()
        if n.startswith(("meanings", "word_classes", "pieces.", "languages."))
    }
    carried.pop("pieces.scales", None)
    if "pieces" in tensors:
        carried["pieces"] = tensors["pieces"] * tensors["pieces.scales"]
    return {name: torch.tensor(tensor) for name, tensor in carried.items()}


def network_of(model: ModelFile, embedding: Floats, settings: Settings) -> Network:
    """Without the prior of the model's classes, which says nothing of another corpus."""
    tensors = model.tensors
    state = {
        "embedding.channels.0": embedding,
        "output.bias": tensors["output_bias"].ravel() - model.card.calibration.prior,
    }
    if model.is_scoped:
        state |= {"cells.weight": tensors["cells"], "cells.bias": tensors["cell_biases"]}
        state |= {"output.weight": tensors["output_scale"], "opinion_bias": tensors["opinion_bias"]}
    else:
        state |= _layers(tensors, settings)
    network = make_network([torch.tensor(embedding)], settings)
    network.load_state_dict(
        {name: torch.tensor(w, dtype=torch.float32) for name, w in state.items()}
    )
    return network


def spelled_vectors(model: ModelFile, words: Sequence[str]) -> tuple[list[str], Floats]:
    """The model's words, and those of `words` that it lacks, as its subwords spell them."""
    assert model.vectors.subwords
    _, new = ids_of(words, model.vocabulary)
    vectors = np.vstack([embedding_of(model.tensors), model.vectors.subwords.of(new)])
    return [*model.card.vocabulary, *new.words()], vectors


def checkpoint_of(model: ModelFile, words: Sequence[str] = ()) -> Checkpoint:
    """With those of `words` that it lacks. It must have subwords to spell them."""
    vocabulary, vectors = spelled_vectors(model, words)
    frequencies = model.card.frequencies + [0] * (len(vocabulary) - len(model.vocabulary))
    card = replace(
        model.card, vocabulary=vocabulary, frequencies=frequencies, calibration=Calibration()
    )
    network = network_of(model, vectors, shaped_like(model, Settings()))
    return replace(Checkpoint.of(network, card), carried=carried_by(model))


def reader_of(model: LoadedModel, examples: Examples) -> ModelFile:
    """Of the packaged models, the one that reads most of the documents."""
    if not isinstance(model, PackagedModels):
        return model.file
    return model.parts(float(model.is_foreign(examples.batch(model.file.vocabulary)).mean()))[
        0
    ].file


def coverage_of(model: ModelFile, examples: Examples) -> float:
    return float(model.vectors.knows(examples.batch(model.vocabulary)).mean())
