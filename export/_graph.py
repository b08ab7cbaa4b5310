"""Writing an ONNX graph node by node.

The graphs are written out and not traced, because the native engine finds its weights in them by
name: those names are part of the file format, and must not change with the version of torch.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

_OPSET, _IR_VERSION = 18, 8

Operand = str | int | float | Sequence[int] | NDArray[Any]


class Graph:
    """A model's takes ids[batch, length] and lengths[batch]. Operands are names, or constants."""

    def __init__(self, weights: Mapping[str, NDArray[Any]], takes_ids: bool = True) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._tensors = dict(weights)
        self._inputs: list[onnx.ValueInfoProto] = []
        self._outputs: list[onnx.ValueInfoProto] = []
        if takes_ids:
            self.input("ids", TensorProto.INT64, ["batch", "length"])
            self.input("lengths", TensorProto.INT64, ["batch"])

    def input(self, name: str, kind: int, shape: Sequence[int | str]) -> None:
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))

    def _named(self, operand: Operand) -> str:
        if isinstance(operand, str):
            return operand
        value = np.asarray(operand)
        name = f"constant_{len(self._tensors)}"
        self._tensors[name] = value.astype(np.float32 if value.dtype.kind == "f" else np.int64)
        return name

    def several(
        self, count: int, operator: str, *operands: Operand, **attributes: Any
    ) -> list[str]:
        results = [f"{operator}_{len(self._nodes)}_{i}" for i in range(count)]
        inputs = [self._named(operand) for operand in operands]
        self._nodes.append(helper.make_node(operator, inputs, results, **attributes))
        return results

    def __call__(self, operator: str, *operands: Operand, **attributes: Any) -> str:
        return self.several(1, operator, *operands, **attributes)[0]

    def output(self, name: str, value: str, shape: Sequence[int | str]) -> None:
        self._nodes.append(helper.make_node("Identity", [value], [name]))
        self._outputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, shape))

    def output_logits(self, logit: str) -> None:
        """From [batch, 1] to the two classes, so that a softmax gives the probabilities."""
        self.output("logits", self("Mul", logit, np.array([-0.5, 0.5])), ["batch", 2])

    def as_float(self, value: str) -> str:
        return self("Cast", value, to=TensorProto.FLOAT)

    def positions(self, value: str) -> str:
        """0, 1, 2 and so on along the last axis of `value`."""
        return self("Range", 0, self("Gather", self("Shape", value), -1), 1)

    def inside(self) -> str:
        return self("Less", self.positions("ids"), self("Unsqueeze", "lengths", [1]))

    def _rows(self, ids: str) -> str:
        vectors = self("Gather", "embedding", ids)
        if "embedding.scales" in self._tensors:
            vectors = self("Mul", self.as_float(vectors), self("Gather", "embedding.scales", ids))
        return vectors

    def _rows_or_given(self, ids: str) -> str:
        """Ids past the vocabulary are rows of `vectors`, an input that may be left out."""
        words, size = self._tensors["embedding"].shape
        self._tensors["vectors"] = np.zeros((1, size), np.float32)
        self._inputs.append(
            helper.make_tensor_value_info("vectors", TensorProto.FLOAT, ["new_words", size])
        )
        known = self._rows(self("Min", ids, words - 1))
        given = self("Gather", "vectors", self("Max", self("Sub", ids, words), 0))
        is_known = self("Unsqueeze", self("Less", ids, words), [2])
        return self("Where", is_known, known, self("CastLike", given, known))

    def vectors(self) -> str:
        """The words' vectors as [batch, size, length], with zeros past each length."""
        ids = self("Where", self.inside(), "ids", 0)
        vectors = self._rows_or_given(ids) if "pieces" in self._tensors else self._rows(ids)
        return self("Transpose", vectors, perm=[0, 2, 1])

    def model(self, name: str, metadata: dict[str, str]) -> onnx.ModelProto:
        # What only lexicon itself reads. A runtime would warn of a tensor that no node names.
        for unused in sorted(self._tensors.keys() - {i for n in self._nodes for i in n.input}):
            self("Shape", unused)
        tensors = [numpy_helper.from_array(value, key) for key, value in self._tensors.items()]
        model = helper.make_model(
            helper.make_graph(self._nodes, name, self._inputs, self._outputs, tensors),
            opset_imports=[helper.make_opsetid("", _OPSET)],
            ir_version=_IR_VERSION,
            producer_name="lexicon",
        )
        helper.set_model_props(model, metadata)
        onnx.checker.check_model(model, full_check=True)
        return model
