"""The DCNN as standard ONNX nodes, with the backward pass that gives each word's relevance."""

from typing import NamedTuple

from lexicon._model.weights import DcnnWeights, Tensors
from lexicon._training.networks.dcnn import Dcnn
from lexicon.export._graph import Graph

_NEVER_POOLED = -3e38
_ALL_BUT_ZERO = 1e-4  # Below it, tanh(x) / x is one.


class _Layer(NamedTuple):
    taps: str
    width: int
    groups: int
    wide: str
    positions: str
    slopes: str


def dcnn_tensors(network: Dcnn) -> Tensors:
    state = network.state_dict()
    tensors = {
        "output": state["output.weight"].reshape(-1, network.top_k),
        "output_bias": state["output.bias"],
    }
    for i in range(len(network.widths)):
        tensors[f"taps.{i}"] = state[f"convolutions.{i}.weight"]
        tensors[f"biases.{i}"] = state[f"biases.{i}"]
    return {name: tensor.numpy() for name, tensor in tensors.items()}


def _k_max(node: Graph, wide: str, lengths: str, ks: str, widest: str) -> tuple[str, str]:
    """The positions kept, in order, and a mask of them.

    TopK takes one k for the batch. Past a document's own k stands the last position, a padded one.
    """
    positions = node.positions(wide)
    candidates = node("Where", node("Less", positions, lengths), wide, _NEVER_POOLED)
    best = node.several(2, "TopK", candidates, widest)[1]
    kept = node("Less", node.positions(best), ks)
    chosen = node("Where", kept, best, node("Gather", positions, -1))
    return node.several(2, "TopK", chosen, widest, largest=0)[0], node.as_float(kept)


def dcnn_graph(tensors: Tensors) -> Graph:
    weights = DcnnWeights.from_tensors(tensors)
    depth, top_k = len(weights.taps), weights.output.shape[1]
    node = Graph(tensors)
    values = vectors = node.vectors()
    lengths = words = node("Unsqueeze", "lengths", [1, 2])
    layers = []
    for i, taps in enumerate(weights.taps):
        width, groups = taps.shape[2], tensors["embedding"].shape[1] >> (i + 1)
        # CUDA leaves a convolution to the CPU if its pads are uneven.
        padded = node("Pad", values, [0, 0, 0, 0, 0, top_k])
        wide = node("Conv", padded, f"taps.{i}", pads=[width - 1] * 2, group=groups)
        lengths = node("Add", lengths, width - 1)
        dynamic_k = node("Div", node("Add", node("Mul", words, depth - 1 - i), depth - 1), depth)
        wanted = node("Max", dynamic_k, top_k)
        ks = node("Min", wanted, lengths)
        widest = node("Reshape", node("ReduceMax", node("Max", ks, top_k)), [1])
        positions, kept = _k_max(node, wide, lengths, ks, widest)
        pooled = node("GatherElements", wide, positions, axis=2)
        biased = node("Add", pooled, node("Unsqueeze", f"biases.{i}", [1]))
        values, lengths = node("Mul", node("Tanh", biased), kept), ks
        size = node("Max", node("Abs", biased), _ALL_BUT_ZERO)
        slopes = node("Mul", node("Div", node("Tanh", size), size), kept)
        layers.append(_Layer(f"taps.{i}", width, groups, wide, positions, slopes))
    total = node("ReduceSum", node("Mul", values, "output"), [1, 2], keepdims=0)
    node.output_logits(node("Add", node("Unsqueeze", total, [1]), "output_bias"))

    gradient = "output"
    for layer in reversed(layers):
        pooled = node("Mul", gradient, layer.slopes)
        spread = node(
            "ScatterElements", node("Mul", layer.wide, 0.0), layer.positions, pooled, axis=2
        )
        pads = [layer.width - 1] * 2
        padded = node("ConvTranspose", spread, layer.taps, pads=pads, group=layer.groups)
        gradient = node("Slice", padded, [0], [-top_k], [2])
    relevance = node("ReduceSum", node("Mul", gradient, vectors), [1], keepdims=0)
    node.output("relevance", relevance, ["batch", "length"])
    return node
