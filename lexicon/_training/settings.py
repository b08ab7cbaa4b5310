from dataclasses import dataclass
from typing import Any, Self

# Where each variant's channels start from.
CHANNELS = {
    "rand": ("random",),
    "static": ("Word2Vec",),
    "non-static": ("Word2Vec",),
    "2ch": ("Word2Vec", "Word2Vec"),
    "4ch": ("Word2Vec", "GloVe", "FastText", "Word2Vec"),
}


@dataclass(frozen=True)
class Settings:
    """Everything that decides a training run. docs/training.md explains each."""

    architecture: str = "cam2"
    variant: str = "non-static"
    heights: tuple[int, ...] = (3, 4, 5)
    filters: tuple[int, ...] = (128,)
    vector_size: int = 100
    min_count: int = 2
    vocabulary_size: int = 100_000
    max_words: int | None = None
    crop: str = "start"
    trainable_words: int | None = None
    epochs: int = 6
    patience: int = 2
    batch_size: int = 64
    learning_rate: float = 0.002
    dropout: float = 0.5
    word_dropout: float = 0.2
    l2: float = 0.0
    class_weights: bool = True
    validation: float = 0.1
    seed: int = 0

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> Self:
        fields: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in record.items()}
        return cls(**fields)

    def filters_per_layer(self) -> list[int]:
        return list(self.filters * len(self.heights) if len(self.filters) == 1 else self.filters)
