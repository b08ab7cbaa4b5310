"""A model's graph without what only lexicon reads."""

from typing import Any

import numpy as np
from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

from lexicon._base.arrays import Floats

# The onnx package is no part of a plain install, so protobuf gets the few fields of
# onnx.proto that are needed: name, number, type, and whether it repeats.
_Field = descriptor_pb2.FieldDescriptorProto
_SCHEMA: dict[str, list[tuple[str, int, Any, bool]]] = {
    "Entry": [("key", 1, _Field.TYPE_BYTES, False), ("value", 2, _Field.TYPE_BYTES, False)],
    "Tensor": [
        ("dims", 1, _Field.TYPE_INT64, True),
        ("data_type", 2, _Field.TYPE_INT32, False),
        ("name", 8, _Field.TYPE_BYTES, False),
        ("raw_data", 9, _Field.TYPE_BYTES, False),
    ],
    "Node": [
        ("input", 1, _Field.TYPE_BYTES, True),
        ("output", 2, _Field.TYPE_BYTES, True),
    ],
    "Value": [("name", 1, _Field.TYPE_BYTES, False)],
    "Graph": [
        ("node", 1, "Node", True),
        ("initializer", 5, "Tensor", True),
        ("input", 11, "Value", True),
        ("output", 12, "Value", True),
    ],
    "Model": [
        ("graph", 7, "Graph", False),
        ("metadata_props", 14, "Entry", True),
    ],
}


def _model_class() -> Any:
    file = descriptor_pb2.FileDescriptorProto(name="model.proto")
    for message_name, fields in _SCHEMA.items():
        described = file.message_type.add(name=message_name)
        for name, number, kind, repeats in fields:
            label = _Field.LABEL_REPEATED if repeats else _Field.LABEL_OPTIONAL
            field = described.field.add(name=name, number=number, label=label)
            if isinstance(kind, str):
                field.type_name = kind
            else:
                field.type = kind
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return message_factory.GetMessageClass(pool.FindMessageTypeByName("Model"))


_Model = _model_class()


def bare_graph(content: bytes, vectors: Floats | None) -> bytes:
    """Without what only lexicon reads: its metadata, its own tensors, and inputs with defaults.

    `vectors` become the rows that follow the embedding's.
    """
    model = _Model.FromString(content)
    graph, needed = model.graph, {value.name for value in model.graph.output}
    for node in reversed(graph.node):
        needed.update(() if needed.isdisjoint(node.output) else node.input)
    for tensor in graph.initializer:
        if tensor.name == b"vectors" and vectors is not None:
            tensor.dims[:], tensor.raw_data = vectors.shape, vectors.astype("<f4").tobytes()
    defaults = {tensor.name for tensor in graph.initializer}
    for items, are_idle in (
        (graph.node, [needed.isdisjoint(node.output) for node in graph.node]),
        (graph.initializer, [tensor.name not in needed for tensor in graph.initializer]),
        (graph.input, [value.name in defaults for value in graph.input]),
    ):
        for place in np.flatnonzero(are_idle)[::-1].tolist():
            del items[place]
    del model.metadata_props[:]
    return bytes(model.SerializeToString())
