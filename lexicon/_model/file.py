"""The model file: a standard ONNX graph that also carries its card."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self, get_args

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base import limits
from lexicon._base.choices import Architecture
from lexicon._base.errors import LexiconError, naming_file
from lexicon._model.card import Card, parse_versioned
from lexicon._model.homographs import Homographs
from lexicon._model.onnx_file import Content, mapped, read_onnx
from lexicon._model.vectors import Vectors, WordClass
from lexicon._model.weights import Tensors

FORMAT = 3
METADATA_KEY = "lexicon"
_LARGEST_WEIGHT = 1e6
_NO_WEIGHTS = ("constant", "foreign.hashes")
MULTILINGUAL_MODEL = Path(__file__).with_name("multilingual.onnx")
DEFAULT_MODEL = Path(__file__).with_name("english.onnx")


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except (
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        reason = f" ({error})" if type(error) is ValueError else ""
        raise LexiconError(
            f"{name} is not a lexicon model{reason}; give an .onnx file from lexicon train or "
            "lexicon export"
        ) from error


def _is_moderate(weights: NDArray[Any]) -> bool:
    """Past this, a network's sums could overflow."""
    return weights.itemsize == 1 or (
        -_LARGEST_WEIGHT
        < float(weights.min(initial=0))
        <= float(weights.max(initial=0))
        < _LARGEST_WEIGHT
    )


@dataclass(frozen=True)
class ModelFile:
    name: str
    path: Path | None  # None if it was made in memory.
    content: Content
    card: Card
    tensors: Tensors
    fields: dict[str, Any]
    vocabulary: _native.WordTable
    vectors: Vectors
    homographs: Homographs | None

    @classmethod
    def load(cls, path: Path | None, name: str | None = None) -> Self:
        """Without a path, the default English model."""
        name = name or ("the default model" if path is None else str(path))
        file = DEFAULT_MODEL if path is None else path
        with naming_file("read", name):
            if file.stat().st_size > limits.MODEL_BYTES:
                raise LexiconError(f"{name} is over 2 GB, the limit of a model; check the path")
            is_packaged = file in (DEFAULT_MODEL, MULTILINGUAL_MODEL)
            return cls.parse(mapped(file) if is_packaged else file.read_bytes(), name, file)

    @classmethod
    def parse(cls, content: Content, name: str, path: Path | None = None) -> Self:
        with _refusing_damage(name):
            metadata, tensors = read_onnx(content)
            fields = parse_versioned(metadata[METADATA_KEY], FORMAT, name)
            card = Card.from_fields(fields)
            if card.architecture not in get_args(Architecture):
                raise ValueError(f"its architecture is {card.architecture[:20]!r}")
            embedding = tensors["embedding"]
            if len(embedding) != len(card.vocabulary) or embedding[0].any():
                raise ValueError("its vectors do not fit its vocabulary")
            if not all(
                _is_moderate(t) for name, t in tensors.items() if not name.startswith(_NO_WEIGHTS)
            ):
                raise ValueError("its weights are huge or not finite")
            vocabulary = _native.WordTable(card.vocabulary)
            meanings = [t for name, t in tensors.items() if name.endswith("meanings")]
            if any(table.ndim != 2 or not table.size for table in meanings):
                raise ValueError("its meanings are no vectors")
            if "word_classes" in tensors and tensors["word_classes"].shape != (
                len(tensors["meanings"]),
                len(WordClass),
            ):
                raise ValueError("its word classes do not fit its meanings")
            vectors = Vectors(tensors, vocabulary)
            homographs = (
                Homographs(card.homographs, tensors, vocabulary) if card.homographs else None
            )
            return cls(name, path, content, card, tensors, fields, vocabulary, vectors, homographs)

    @contextmanager
    def checking(self) -> Iterator[None]:
        """For code that first looks at some weights, and so may find them damaged."""
        with _refusing_damage(self.name):
            yield

    @property
    def file_name(self) -> str:
        return self.path.name if self.path else self.name

    @property
    def is_scoped(self) -> bool:
        return "cells" in self.tensors

    @cached_property
    def seed_priors(self) -> NDArray[np.float64]:
        """Of each word of the vocabulary, in units of a usual word's."""
        stored = np.zeros(len(self.vocabulary))
        stored[: len(self.card.seed_priors)] = self.card.seed_priors
        return stored / 100

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.content).hexdigest()

    def description(self) -> dict[str, Any]:
        card = self.card
        return {
            "architecture": card.architecture,
            "format": self.fields["format"],
            "bytes": len(self.content),
            "sha256": self.sha256,
            "words": len(card.vocabulary) - 1,
            "vector_size": self.tensors["embedding"].shape[1],
            "vector_type": self.tensors["embedding"].dtype.name,
            "labels": card.labels,
            "tokenizer": asdict(card.tokenizer),
            "calibration": asdict(card.calibration),
            "training": card.training,
            "scoped": self.is_scoped,
            "pieces": len(self.tensors.get("pieces", ())),
            "neutrality": card.neutrality and asdict(card.neutrality),
        }
