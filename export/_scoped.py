"""The scoped CAM² as standard ONNX nodes."""

from lexicon._model.scoped import FIRST_WORD, GAIN, PROJECTIONS, REACH, WINDOW, Projection
from lexicon._model.weights import Tensors
from lexicon._training.networks.scoped import ScopedCam2
from lexicon.export._graph import Graph


def scoped_tensors(network: ScopedCam2) -> Tensors:
    state = network.state_dict()
    names = {
        "cells": "cells.weight",
        "cell_biases": "cells.bias",
        "output_scale": "output.weight",
        "output_bias": "output.bias",
        "opinion_bias": "opinion_bias",
    }
    return {name: state[own].numpy() for name, own in names.items()}


def _moved(node: Graph, values: str, places: int) -> str:
    """Along the last axis, to the right if `places` is positive; zeros come in."""
    if places > 0:
        return node("Slice", node("Pad", values, [0, 0, places, 0, 0, 0]), [0], [-places], [2])
    return node("Slice", node("Pad", values, [0, 0, 0, 0, 0, -places]), [-places], [1 << 62], [2])


def _carried(node: Graph, signal: str, fade: str, direction: int) -> str:
    """The running maximum, with no loop: each step doubles the distance that it covers."""
    state, fade = node("Relu", signal), node("Add", node("Mul", fade, fade), 1 / REACH)
    for step in range(REACH.bit_length() - 1):
        places = direction << step
        state = node("Max", state, node("Sub", _moved(node, state, places), fade))
        fade = node("Add", fade, _moved(node, fade, places))
    return state


def scoped_graph(tensors: Tensors) -> Graph:
    node = Graph(tensors)
    vectors, inside = node.vectors(), node.inside()
    linear = node("Add", node("MatMul", "cells", vectors), node("Unsqueeze", "cell_biases", [1]))
    bounded = node("Clip", node.as_float(linear), -1.0, 1.0)
    masked = node("Mul", bounded, node("Unsqueeze", node.as_float(inside), [1]))
    projections = node.several(PROJECTIONS, "Split", masked, axis=1, num_outputs=PROJECTIONS)

    total = node(
        "Add",
        _carried(node, projections[Projection.ONWARD], projections[Projection.ONWARD_FADE], 1),
        _carried(node, projections[Projection.BACKWARD], projections[Projection.BACKWARD_FADE], -1),
    )
    for tap in range(WINDOW):
        total = node("Add", total, _moved(node, projections[tap], WINDOW // 2 - tap))
    features = node("Relu", total)

    is_punctuation = node("And", node("Greater", "ids", 0), node("Less", "ids", FIRST_WORD))
    is_word = node(
        "Unsqueeze", node.as_float(node("And", inside, node("Not", is_punctuation))), [1]
    )
    has_vector = node("Greater", node("ReduceMax", node("Abs", node.as_float(vectors)), [1]), 0.0)
    heads = (
        node("ReduceSum", node("Mul", features, projections[projection]), [1])
        for projection in (Projection.POLARITY, Projection.OPINION)
    )
    v = node("Mul", node("Concat", *heads, axis=1), node("Mul", is_word, node.as_float(has_vector)))
    divisor = node("Sqrt", node("Add", node("ReduceSum", is_word, [2], keepdims=0), 1.0))
    sums = node("Div", node("Mul", node("ReduceSum", v, [2], keepdims=0), GAIN), divisor)
    polarity, opinion = node.several(2, "Split", sums, axis=1, num_outputs=2)
    node.output_logits(node("Add", node("Mul", polarity, "output_scale"), "output_bias"))
    node.output("v", v, ["batch", 2, "length"])
    node.output("opinion", node("Add", opinion, "opinion_bias"), ["batch", 1])
    return node
