"""What callers may pass as a frame, and as coded texts."""

from collections.abc import Mapping, Sequence

from lexicon._base.choices import PathLike
from lexicon._corpus.input.corpus import Corpus

FrameLike = PathLike | Mapping[str, str | Sequence[str]] | Sequence[str]
CodedLike = PathLike | Corpus | Mapping[str, str | Sequence[str]]
