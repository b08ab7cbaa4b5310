"""A trained tagger in eight bits, as standard ONNX nodes.

Weights and activations are whole numbers, whose sums float32 holds exactly. So any runtime gives
what the C++ kernel does.
"""

import json
from collections.abc import Sequence

import numpy as np
from onnx import TensorProto
from torch import Tensor, nn

from lexicon._base.arrays import Floats
from lexicon._model.file import METADATA_KEY
from lexicon._model.tagger import FEATURE_UNIT, FEATURE_ZERO, FORMAT, Thresholds
from lexicon._model.weights import Tensors
from lexicon.export._graph import Graph
from tagger.student import STEPS_OF_A_UNIT, Student

_OUTPUT_GROUP = 48  # As in csrc/simd/loops.h.


def _array(tensor: Tensor) -> Floats:
    return tensor.detach().numpy()


def _quantised(name: str, weights: Floats) -> Tensors:
    scales = np.abs(weights).reshape(len(weights), -1).max(axis=1).clip(1e-9) / 127
    steps = np.rint(weights / scales.reshape(-1, *[1] * (weights.ndim - 1))).astype(np.int8)
    return {name: steps, f"{name}.scales": scales}


def _layer(
    name: str, linear: nn.Module, taps: int, unit_in: int, unit_out: int, zero: int = 0
) -> Tensors:
    assert isinstance(linear, nn.Linear)
    padding = 0, -linear.out_features % _OUTPUT_GROUP
    weights = np.pad(_array(linear.weight), (padding, (0, 0))) * np.float32(unit_out / unit_in)
    found = _quantised(name, weights.reshape(len(weights), taps, -1).transpose(0, 2, 1))
    shift = zero * found[name].sum(axis=(1, 2)) * found[f"{name}.scales"]
    biases = np.pad(_array(linear.bias), padding) * unit_out - shift
    return {**found, f"{name}.biases": biases.astype(np.float32)}


def tensors_of(student: Student, style_shares: Sequence[float]) -> Tensors:
    """The finished tagger marks in a blend of the sources' styles."""
    style = student.styles.new_tensor(style_shares) @ student.styles
    unit = STEPS_OF_A_UNIT
    own = _quantised("own", unit * _array(student.own))
    tensors = {
        **_layer("words.0", student.words[0], 1, FEATURE_UNIT, unit, FEATURE_ZERO),
        **_layer("words.1", student.words[1], 1, unit, unit),
        **_layer("heads", student.heads, 1, unit, 1),
        "own": own["own"],
        "own.scales": own["own.scales"][:, None],
        "surroundings": unit * _array(student.surroundings + style),
        "distances": _array(student.distances),
    }
    for i, convolution in enumerate(student.convolutions):
        tensors |= _layer(f"convolutions.{i}", convolution, 3, unit, unit)
    return tensors


def _dense(node: Graph, name: str, taps: list[str]) -> str:
    weights = node("Transpose", node.as_float(name), perm=[2, 1, 0])
    product = node("MatMul", node("Concat", *taps, axis=1), node("Flatten", weights, axis=2))
    return node("Add", node("Mul", product, f"{name}.scales"), f"{name}.biases")


def _seven_bits(node: Graph, states: str) -> str:
    return node("Round", node("Clip", states, 0.0, 127.0))


def _neighbours(node: Graph, active: str, step: int) -> str:
    """Each token's at that distance, or zeros where that lies outside its passage."""
    own = node.positions("words")
    places = node("Add", own, step)
    held = node("Min", node("Max", places, 0), node("ReduceMax", own, keepdims=0))
    is_near = node("Equal", node("Gather", "passages", held), "passages")
    is_inside = node.as_float(node("And", is_near, node("Equal", held, places)))
    return node("Mul", node("Gather", active, held), node("Unsqueeze", is_inside, [1]))


def serialised(
    tensors: Tensors, dilations: list[int], thresholds: Thresholds, **card: object
) -> bytes:
    node = Graph(tensors, takes_ids=False)
    node.input("features", TensorProto.UINT8, ["distinct_words", tensors["words.0"].shape[1]])
    node.input("own_rows", TensorProto.INT64, ["distinct_words"])
    for name in ("words", "punctuation"):
        node.input(name, TensorProto.INT64, ["tokens"])
    node.input("passages", TensorProto.INT32, ["tokens"])

    hidden = _seven_bits(node, _dense(node, "words.0", [node.as_float("features")]))
    own = node(
        "Mul",
        node.as_float(node("Gather", "own", "own_rows")),
        node("Gather", "own.scales", "own_rows"),
    )
    vectors = node("Add", _dense(node, "words.1", [hidden]), own)
    states = node(
        "Add", node("Gather", vectors, "words"), node("Gather", "surroundings", "punctuation")
    )
    for i, step in enumerate(dilations):
        active = _seven_bits(node, states)
        taps = [_neighbours(node, active, -step), active, _neighbours(node, active, step)]
        states = node("Add", states, _dense(node, f"convolutions.{i}", taps))
    heads = _dense(node, "heads", [_seven_bits(node, states)])
    node.output("logits", heads, ["tokens", len(tensors["heads"])])
    card |= {"format": FORMAT, "dilations": dilations, "thresholds": thresholds._asdict()}
    return node.model("tagger", {METADATA_KEY: json.dumps(card)}).SerializeToString()
