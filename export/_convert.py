"""From a checkpoint to the bytes of a model that has been checked against torch."""

from typing import NamedTuple

import numpy as np
import torch

from lexicon._engines.session import Session
from lexicon._errors import LexiconError
from lexicon._model.model import FORMAT, METADATA_KEY, Model
from lexicon._model.weights import Tensors, embedding_of
from lexicon._training.batches import padded
from lexicon._training.checkpoint import Checkpoint
from lexicon._training.network import Network
from lexicon.export._cam2 import cam2_graph, cam2_tensors, tap_peaks

TOLERANCE = 1e-4
_CHECKED_LENGTHS = (0, 1, 2, 3, 5, 8, 13, 16, 21, 34, 55, 89, 233)


class Converted(NamedTuple):
    model: Model
    difference: float  # The largest between torch and ONNX Runtime.


def deployed_network(checkpoint: Checkpoint, quantize: bool) -> tuple[Network, Tensors]:
    """The network as the model file computes it, and its embedding as the file stores it."""
    network, calibration = checkpoint.network(), checkpoint.card.calibration
    network.requires_grad_(False)
    network.output.weight *= calibration.scale
    network.output.bias.mul_(calibration.scale).add_(calibration.offset)
    matrix = network.embedding.matrix().numpy()
    if not quantize:
        return network, {"embedding": matrix}
    scales = np.abs(matrix).max(axis=1, keepdims=True).clip(1e-12) / 127
    stored = {"embedding": np.rint(matrix / scales).astype(np.int8), "embedding.scales": scales}
    network.embedding.load_matrix(torch.from_numpy(embedding_of(stored)))
    return network, stored


def largest_difference(network: Network, model: Model) -> float:
    """Over logits and v, on random documents. Relative for values past one."""
    lengths = np.array(_CHECKED_LENGTHS)
    starts = lengths.cumsum() - lengths
    ids = np.random.default_rng(0).integers(len(model.vocabulary), size=lengths.sum(), dtype=np.int32)
    differences = []
    for batch, (logits, v) in Session(model, "cpu").run(["logits", "v"], ids, starts, lengths):
        documents = [ids[starts[i] : starts[i] + lengths[i]] for i in batch]
        logit, torch_v = (tensor.numpy() for tensor in network.reference(*padded(documents)))
        for ours, theirs in ((logit, logits[:, 1] - logits[:, 0]), (torch_v, v[..., : torch_v.shape[-1]])):
            differences.append(np.abs(ours - theirs).max() / max(np.abs(ours).max(), 1))
    return float(np.max(differences))


def convert(checkpoint: Checkpoint, quantize: bool = False) -> Converted:
    network, embedding = deployed_network(checkpoint, quantize)
    tensors = {**embedding, **cam2_tensors(network)}
    card = checkpoint.card.to_json(FORMAT, tap_peaks=tap_peaks(tensors))
    onnx_model = cam2_graph(tensors).model(checkpoint.card.architecture, {METADATA_KEY: card})
    model = Model.parse(onnx_model.SerializeToString(), "the exported model")
    difference = largest_difference(network, model)
    if not difference <= TOLERANCE:
        raise LexiconError(
            f"the exported model differs from torch by {difference:.1e}, so it was not written; "
            "upgrade onnxruntime and run lexicon export on the checkpoint"
        )
    return Converted(model, difference)
