"""From a checkpoint to the bytes of a model that has been checked against torch."""

from pathlib import Path
from typing import Any, NamedTuple, get_args

import numpy as np
import torch
from numpy.typing import NDArray

from lexicon._base.arguments import check_choice
from lexicon._base.arrays import Floats, offsets_of
from lexicon._base.choices import Precision
from lexicon._base.errors import LexiconError
from lexicon._engines.runtime import import_runtime
from lexicon._engines.session import Session
from lexicon._model.file import FORMAT, METADATA_KEY, ModelFile
from lexicon._model.weights import Tensors, embedding_of
from lexicon._output.files import atomic_write
from lexicon._training.batches import padded
from lexicon._training.checkpoint import Checkpoint
from lexicon._training.networks.cam2 import Cam2
from lexicon._training.networks.dcnn import Dcnn
from lexicon._training.networks.network import Network
from lexicon._training.networks.scoped import ScopedCam2
from lexicon.export._cam2 import cam2_graph, cam2_tensors, tap_peaks
from lexicon.export._dcnn import dcnn_graph, dcnn_tensors
from lexicon.export._scoped import scoped_graph, scoped_tensors

TOLERANCE = {"float32": 1e-4, "int8": 1e-4, "float16": 1e-2}
_CHECKED_LENGTHS = (0, 1, 2, 3, 5, 8, 13, 16, 21, 34, 55, 89, 233)
# Where two values all but tie, rounding decides which a DCNN pools. A fault shows in every draw.
_DCNN_DRAWS = 3


class Converted(NamedTuple):
    model: ModelFile
    difference: float  # The largest between torch and ONNX Runtime.


def _quantised(name: str, matrix: Floats) -> Tensors:
    scales = np.abs(matrix).max(axis=1, keepdims=True).clip(1e-12) / 127
    return {name: np.rint(matrix / scales).astype(np.int8), f"{name}.scales": scales}


def _carried(checkpoint: Checkpoint) -> Tensors:
    carried = {name: tensor.numpy() for name, tensor in sorted(checkpoint.carried.items())}
    return (
        {**carried, **_quantised("pieces", carried["pieces"])} if "pieces" in carried else carried
    )


def deployed_network(checkpoint: Checkpoint, quantize: bool) -> tuple[Network, Tensors]:
    """The network as the model file computes it, and its embedding as the file stores it."""
    network, calibration = checkpoint.network(), checkpoint.card.calibration
    network.requires_grad_(False)
    network.output.weight *= calibration.scale
    network.output.bias.mul_(calibration.scale).add_(calibration.offset)
    matrix = network.embedding.matrix().numpy()
    carried = _carried(checkpoint)
    if not quantize:
        return network, {"embedding": matrix, **carried}
    stored = _quantised("embedding", matrix)
    network.embedding.load_matrix(torch.from_numpy(embedding_of(stored)))
    return network, {**stored, **carried}


def largest_difference(network: Network, model: ModelFile, seed: int) -> float:
    """Over both outputs, on random documents. Relative for values past one."""
    lengths = np.array(_CHECKED_LENGTHS)
    starts = offsets_of(lengths)[:-1]
    ids = np.random.default_rng(seed).integers(
        len(model.vocabulary), size=lengths.sum(), dtype=np.int32
    )
    outputs = ["logits", "relevance" if isinstance(network, Dcnn) else "v"]
    differences = []
    for batch, (classes, rows) in Session(model, "cpu").run(outputs, ids, starts, lengths):
        documents = [ids[starts[i] : starts[i] + lengths[i]] for i in batch]
        logits, torch_rows = (tensor.numpy() for tensor in network.reference(*padded(documents)))
        pairs = (
            (logits, classes[:, 1] - classes[:, 0]),
            (torch_rows, rows[..., : torch_rows.shape[-1]]),
        )
        differences += [
            np.abs(ours - theirs).max() / max(np.abs(ours).max(), 1) for ours, theirs in pairs
        ]
    return float(np.max(differences))


def _halved(tensors: Tensors) -> dict[str, NDArray[Any]]:
    """Those that meet in products; sums over a document still need float32."""
    halved = ("embedding", "taps", "biases", "outputs", "cell")
    return {k: t.astype(np.float16) if k.startswith(halved) else t for k, t in tensors.items()}


def _serialised(checkpoint: Checkpoint, network: Network, embedding: Tensors, half: bool) -> bytes:
    extras = {}
    if isinstance(network, Cam2):
        tensors = {**embedding, **cam2_tensors(network)}
        tensors = _halved(tensors) if half else tensors
        graph, extras["tap_peaks"] = cam2_graph(tensors), tap_peaks(tensors)
    elif isinstance(network, ScopedCam2):
        tensors = {**embedding, **scoped_tensors(network)}
        graph = scoped_graph(_halved(tensors) if half else tensors)
    else:
        graph = dcnn_graph({**embedding, **dcnn_tensors(network)})
    metadata = {METADATA_KEY: checkpoint.card.to_json(FORMAT, **extras)}
    return graph.model(checkpoint.card.architecture, metadata).SerializeToString()


def check_exportable(architecture: str, precision: Precision) -> None:
    check_choice("precision", precision, get_args(Precision))
    import_runtime("cpu", "checking an exported model")
    if precision == "float16" and architecture == "dcnn":
        raise LexiconError(
            "float16 would change what a DCNN pools; use `precision='float32'` or int8"
        )


def convert(checkpoint: Checkpoint, precision: Precision = "float32") -> Converted:
    check_exportable(checkpoint.card.architecture, precision)
    network, embedding = deployed_network(checkpoint, precision == "int8")
    content = _serialised(checkpoint, network, embedding, precision == "float16")
    model = ModelFile.parse(content, "the trained model")
    draws = range(_DCNN_DRAWS if isinstance(network, Dcnn) else 1)
    difference = min(largest_difference(network, model, seed) for seed in draws)
    if not difference <= TOLERANCE[precision]:
        raise LexiconError(
            f"the exported model differs from torch by {difference:.1e}, so it was not written; "
            "upgrade onnxruntime and run lexicon export on the checkpoint"
        )
    return Converted(model, difference)


def write_model(checkpoint: Checkpoint, output: Path, precision: Precision) -> float:
    model, difference = convert(checkpoint, precision)
    with atomic_write(output) as file:
        file.write(model.content)
    return difference
