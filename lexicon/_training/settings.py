import math
from dataclasses import dataclass
from typing import Any, Self, get_args

from lexicon import _native
from lexicon._choices import Architecture, Segmenter, Variant
from lexicon._errors import LexiconError, check_choice
from lexicon._tokenizer import Tokenizer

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

    def __post_init__(self) -> None:
        check_choice("--arch", self.architecture, get_args(Architecture))
        check_choice("--variant", self.variant, CHANNELS)
        lowest = 2 if self.architecture == "dcnn" else 1
        if not self.heights or not all(lowest <= h <= _native.TALLEST_FILTER for h in self.heights):
            raise LexiconError(f"--heights must be from {lowest} to {_native.TALLEST_FILTER}")
        if len(self.filters) not in (1, len(self.heights)) or min(self.filters) < 1:
            raise LexiconError("--filters takes one positive number, or one for each of --heights")
        rates = self.learning_rate, self.l2, self.dropout, self.word_dropout, self.validation
        if not all(map(math.isfinite, (*rates, self.vector_rate))):
            raise LexiconError("rates and shares must be finite numbers")

    @classmethod
    def of(cls, preset: str | None = None, **chosen: Any) -> Self:
        """The defaults of the architecture, then the preset, then what the user chose."""
        is_dcnn = chosen.get("architecture") == "dcnn"
        fields: dict[str, Any] = dict(_DCNN) if is_dcnn else {}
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


def tokenizer_for(preset: str | None, segmenter: Segmenter) -> Tokenizer:
    if preset != "paper":
        return Tokenizer(segmenter=segmenter)
    return Tokenizer(
        fold_case=False,
        split_apostrophes=True,
        keep_symbols=False,
        split_digits=True,
        segmenter=segmenter,
    )
