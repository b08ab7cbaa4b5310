import numpy as np

from lexicon._model.weights import Cam2Weights, Tensors, embedding_of
from lexicon._training.networks.cam2 import Cam2
from lexicon.export._graph import Graph

_WORDS_AT_ONCE = 8192


def cam2_tensors(network: Cam2) -> Tensors:
    state = network.state_dict()
    tensors = {"output_bias": state["output.bias"]}
    for i, weights in enumerate(state["output.weight"].split(network.filters, dim=1)):
        tensors[f"taps.{i}"] = state[f"convolutions.{i}.weight"]
        tensors[f"biases.{i}"] = state[f"convolutions.{i}.bias"]
        tensors[f"outputs.{i}"] = weights
    return {name: tensor.numpy() for name, tensor in tensors.items()}


def tap_peaks(tensors: Tensors) -> list[list[float]]:
    """Each filter's largest response to any word, which fixes the scale of its folded table."""
    embedding = embedding_of(tensors)
    parts = np.split(embedding, range(_WORDS_AT_ONCE, len(embedding), _WORDS_AT_ONCE))
    return [
        np.max(
            [np.abs(np.tensordot(p, taps, (1, 1))).max(axis=(0, 2)) for p in parts], axis=0
        ).tolist()
        for taps in Cam2Weights.from_tensors(tensors).taps
    ]


def cam2_graph(tensors: Tensors) -> Graph:
    heights = Cam2Weights.from_tensors(tensors).heights
    node = Graph(tensors)
    vectors = node.vectors()
    rows = []
    for i, height in enumerate(heights):
        maps = node("Conv", vectors, f"taps.{i}", f"biases.{i}", pads=[height - 1] * 2)
        # In a float16 model, the sums over a document still need float32.
        row = node.as_float(node("MatMul", f"outputs.{i}", node("Relu", maps)))
        rows.append(node("Pad", row, [0, 0, 0, 0, 0, max(heights) - height]))
    v = node("Concat", *rows, axis=1)
    windows = node("Add", node("Unsqueeze", "lengths", [1, 2]), np.array(heights)[:, None] - 1)
    v = node("Mul", v, node.as_float(node("Less", node.positions(v), windows)))
    means = node("Div", node("ReduceSum", v, [2]), node("Max", node.as_float(windows), 1.0))
    node.output_logits(node("Add", node("ReduceSum", means, [1], keepdims=0), "output_bias"))
    node.output("v", v, ["batch", len(heights), "windows"])
    return node
