import math
from dataclasses import dataclass
from typing import Any, Self, get_args

from lexicon import _native
from lexicon._base.arguments import ArgumentError, check_choice, check_count, check_number
from lexicon._base.choices import Architecture, Segmenter, Variant
from lexicon._base.errors import suggestion
from lexicon._model.tokenizer import Tokenizer

# Where each variant's channels start from.
CHANNELS: dict[Variant, tuple[str, ...]] = {
    "rand": ("random",),
    "static": ("Word2Vec",),
    "non-static": ("Word2Vec",),
    "2ch": ("Word2Vec", "Word2Vec"),
    "4ch": ("Word2Vec", "GloVe", "FastText", "Word2Vec"),
}

_DCNN = {
    "variant": "rand",
    "heights": (7, 5),
    "filters": (6, 14),
    "vector_size": 48,
    "learning_rate": 0.3,
    "vector_rate": 1.0,
    "word_dropout": 0.1,
}
_SCOPED = {"filters": (32,), "dropout": 0.1, "word_dropout": 0.1, "pieces": True}
_PAPER = {"vector_rate": 1.0, "word_dropout": 0.0, "class_weights": False}
_PAPER_DCNN = {"learning_rate": 0.1, "l2": 0.003, "epochs": 6}
_PAPER_CAM2 = {
    "filters": (128,),
    "max_words": 100,
    "l2": 0.1,
    "batch_size": 64,
    "learning_rate": 0.002,
    "epochs": 6,
}


_AT_LEAST_ONE = "top_k min_count vocabulary_size max_words epochs patience batch_size"
_COUNTS: dict[str, tuple[int, int | None]] = {
    **dict.fromkeys(_AT_LEAST_ONE.split(), (1, None)),
    **dict.fromkeys(["excerpts", "trainable_words"], (0, None)),
    "vector_size": (1, 4096),
    "seed": (0, 2**32 - 1),
}
_OPTIONAL = ("max_words", "trainable_words")
_NUMBERS = {
    **dict.fromkeys(["learning_rate", "vector_rate"], ("above 0", math.ulp(0), math.inf)),
    **dict.fromkeys(["dropout", "word_dropout", "validation"], ("from 0 to below 1", 0.0, 1.0)),
    "l2": ("at least 0", 0.0, math.inf),
}


def _counts(keyword: str, given: object, least: int, most: int | None) -> tuple[int, ...]:
    values = given if isinstance(given, tuple | list) and given else [given]
    return tuple(check_count(keyword, value, least, most) for value in values)


@dataclass(frozen=True)
class Settings:
    """Everything that decides a training run. docs/training.md explains each."""

    architecture: Architecture = "cam2"
    variant: Variant = "non-static"
    heights: tuple[int, ...] = (3, 4, 5)
    filters: tuple[int, ...] = (64,)
    top_k: int = 4
    vector_size: int = 100
    min_count: int = 2
    vocabulary_size: int = 100_000
    max_words: int | None = None
    # Above zero, a document gives up to this many random excerpts an epoch, and not its start.
    excerpts: int = 0
    trainable_words: int | None = None
    epochs: int = 4
    patience: int = 2
    batch_size: int = 32
    learning_rate: float = 0.005
    # Quick vectors learn the rare words of each training document by heart.
    vector_rate: float = 0.15
    dropout: float = 0.5
    word_dropout: float = 0.3
    l2: float = 0.0
    class_weights: bool = True
    validation: float = 0.1
    seed: int = 0
    scoped: bool = False
    pieces: bool = False

    def __post_init__(self) -> None:
        check_choice("arch", self.architecture, get_args(Architecture))
        check_choice("variant", self.variant, CHANNELS)
        lowest = 2 if self.architecture == "dcnn" else 1
        checked: dict[str, Any] = {
            "heights": _counts("heights", self.heights, lowest, _native.TALLEST_FILTER),
            "filters": _counts("filters", self.filters, 1, None),
        }
        if len(checked["filters"]) not in (1, len(checked["heights"])):
            raise ArgumentError("`filters` takes one number, or one for each of `heights`")
        if self.scoped and self.architecture != "cam2":
            raise ArgumentError("`scoped` goes with `arch='cam2'`")
        if self.scoped:
            check_count("filters", checked["filters"][0], most=_native.MOST_SCOPED_FILTERS)
        for name, value in vars(self).items():
            if name in _COUNTS and not (value is None and name in _OPTIONAL):
                checked[name] = check_count(name, value, *_COUNTS[name])
            elif name in _NUMBERS:
                check_number(name, value, *_NUMBERS[name])
        vars(self).update(checked)

    @classmethod
    def of(cls, preset: str | None = None, **chosen: Any) -> Self:
        """The defaults of the architecture, then the preset, then what the user chose."""
        check_choice("preset", preset, (None, "paper"))
        for name in chosen.keys() - cls.__dataclass_fields__.keys():
            cure = suggestion(name, cls.__dataclass_fields__) or "see help(lexicon.train)"
            raise ArgumentError(f"there is no setting {name!r}; {cure}")
        is_dcnn = chosen.get("architecture") == "dcnn"
        fields: dict[str, Any] = dict(_DCNN if is_dcnn else _SCOPED if chosen.get("scoped") else {})
        if preset == "paper":
            fields |= _PAPER | (_PAPER_DCNN if is_dcnn else _PAPER_CAM2)
        return cls(**fields | chosen)

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> Self:
        fields: dict[str, Any] = {
            k: tuple(v) if isinstance(v, list) else v for k, v in record.items()
        }
        return cls(**fields)

    def filters_per_layer(self) -> list[int]:
        return list(self.filters * len(self.heights) if len(self.filters) == 1 else self.filters)


def tokenizer_for(preset: str | None, segmenter: Segmenter, informal: bool) -> Tokenizer:
    check_choice("tokenizer", segmenter, get_args(Segmenter))
    if preset != "paper":
        return Tokenizer(segmenter=segmenter, informal=informal, unified=True)
    return Tokenizer(
        fold_case=False,
        split_apostrophes=True,
        keep_symbols=False,
        split_digits=True,
        segmenter=segmenter,
    )
