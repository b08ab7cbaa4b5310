"""A model file back as a network to train, with the words of a corpus added."""

from dataclasses import replace

import numpy as np
import torch

from lexicon._base.arrays import Floats
from lexicon._base.progress import Progress
from lexicon._model.file import ModelFile
from lexicon._model.scoped import PROJECTIONS
from lexicon._model.tokenizer import ids_of
from lexicon._model.weights import Cam2Weights, DcnnWeights, Tensors, embedding_of
from lexicon._training.examples import Examples
from lexicon._training.networks.network import Network, make_network
from lexicon._training.networks.settings import Settings
from lexicon._training.vectors import skip_gram, standardised

_RIDGE = 1.0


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
        n: t for n, t in tensors.items() if n.startswith(("meanings", "word_classes", "pieces."))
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


def corpus_vectors(examples: Examples, progress: Progress) -> tuple[list[str], Floats]:
    settings, examples = Settings(), examples.without_punctuation()
    words = [
        examples.words[0],
        *examples.commonest_words(settings.min_count)[: settings.vocabulary_size],
    ]
    return words, standardised(
        skip_gram("Word2Vec", examples.with_vocabulary(words), settings, progress)
    )


def spelled_vectors(model: ModelFile, words: list[str]) -> tuple[list[str], Floats]:
    """The model's words, and those of `words` that it lacks, as its subwords spell them."""
    assert model.vectors.subwords
    _, new = ids_of(words, model.vocabulary)
    vectors = np.vstack([embedding_of(model.tensors), model.vectors.subwords.of(new)])
    return [*model.card.vocabulary, *new.words()], vectors


def extended_vectors(
    model: ModelFile, words: list[str], vectors: Floats
) -> tuple[list[str], Floats]:
    """The words that both know teach a linear map from the corpus's vectors to the model's."""
    known = embedding_of(model.tensors)
    number_of = {word: number for number, word in enumerate(model.card.vocabulary)}
    numbers = np.array([number_of.get(word, -1) for word in words])
    shared, new = vectors[numbers > 0], np.flatnonzero(numbers < 0)
    gram = shared.T @ shared + _RIDGE * np.eye(shared.shape[1])
    mapped = vectors[new] @ np.linalg.solve(gram, shared.T @ known[numbers[numbers > 0]])
    return [*model.card.vocabulary, *(words[i] for i in new)], np.vstack(
        [known, mapped], dtype=np.float32
    )
