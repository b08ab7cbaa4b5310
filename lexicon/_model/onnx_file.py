"""The metadata and weights of an ONNX file. Its large tables are used where they lie. A protobuf
library would copy them twice, which takes longer than a small job."""

import mmap
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from lexicon._model.weights import Tensors

Content = bytes | memoryview
Message = defaultdict[int, list[Any]]  # The values of each field, by its number in onnx.proto.

_GRAPH, _METADATA, _FUNCTIONS = 7, 14, 25  # Of a model,
_NODES, _INITIALIZERS, _SPARSE_INITIALIZERS = 1, 5, 15  # a graph,
_ATTRIBUTES, _DOMAIN, _ATTRIBUTE_TYPE = 5, 7, 20  # a node,
_DIMS, _DATA_TYPE, _NAME, _RAW_DATA, _DATA_LOCATION = 1, 2, 8, 9, 14  # and a tensor.
_DTYPES = {1: "<f4", 3: "i1", 7: "<i8", 10: "<f2", 6: "<i4"}
_PLAIN_ATTRIBUTES = {1, 2, 3, 6, 7}  # Numbers and strings. Tensors and graphs can name files.
_VARINT, _SIZED, _FIXED_SIZES = 0, 2, {1: 8, 5: 4}  # Protobuf's wire types.


def mapped(path: Path) -> memoryview:
    """For the packaged files, which nothing writes over while they are in use."""
    with path.open("rb") as file:
        return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))


def _varint(content: memoryview, at: int) -> tuple[int, int]:
    """Its value, and where it ends."""
    value = 0
    for shift in range(0, 70, 7):
        value, at = value | (content[at] & 127) << shift, at + 1
        if content[at - 1] < 128:
            return value, at
    raise IndexError


def _message(*parts: memoryview) -> Message:
    """As in protobuf, a message that stands several times is one."""
    fields = Message(list)
    for content in parts:
        at = 0
        while at < len(content):
            key, at = _varint(content, at)
            number, kind = key >> 3, key & 7
            value, at = (
                _varint(content, at) if kind in (_VARINT, _SIZED) else (_FIXED_SIZES[kind], at)
            )
            fields[number].append(value if kind == _VARINT else content[at : (at := at + value)])
        if at > len(content):
            raise IndexError
    return fields


def _numbers(values: list[Any]) -> Iterator[int]:
    """A repeated field's, packed or not."""
    for value in values:
        if isinstance(value, int):
            yield value
            continue
        at = 0
        while at < len(value):
            number, at = _varint(value, at)
            yield number


def _is_plain(node: Message) -> bool:
    attributes = map(_message, node[_ATTRIBUTES])
    return not any(node[_DOMAIN]) and all(
        _PLAIN_ATTRIBUTES.issuperset(each[_ATTRIBUTE_TYPE] or [0]) for each in attributes
    )


def _text(values: list[memoryview]) -> bytes:
    return values[-1].tobytes() if values else b""


def read_onnx(content: Content) -> tuple[dict[str, bytes], Tensors]:
    """Raises ValueError or KeyError for what is not a self-contained graph of standard nodes."""
    try:
        model = _message(memoryview(content))
        graph, entries = _message(*model[_GRAPH]), [*map(_message, model[_METADATA])]
        tensors = [*map(_message, graph[_INITIALIZERS])]
        are_plain = [_is_plain(_message(node)) for node in graph[_NODES]]
    except (LookupError, TypeError):
        raise ValueError("it is not ONNX, or is cut short") from None
    is_outside = any(any(tensor[_DATA_LOCATION]) for tensor in tensors)
    if model[_FUNCTIONS] or graph[_SPARSE_INITIALIZERS] or is_outside or not all(are_plain):
        raise ValueError("it is not self-contained")
    found = {}
    for tensor in tensors:
        flat = np.frombuffer([b"", *tensor[_RAW_DATA]][-1], _DTYPES[tensor[_DATA_TYPE][-1]])
        shaped = flat.reshape([*_numbers(tensor[_DIMS])])
        found[_text(tensor[_NAME]).decode()] = np.require(shaped, requirements=["ALIGNED"])
    return {_text(entry[1]).decode(): _text(entry[2]) for entry in entries}, found
