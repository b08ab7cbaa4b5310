"""What a model or checkpoint says of itself, apart from its weights."""

import json
import math
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from lexicon._base.errors import LexiconError
from lexicon._model.neutrality import Neutrality
from lexicon._model.tokenizer import Tokenizer

PADDING = ""  # Word zero. It also stands for unknown words, and its vector is zeros.
_STORED_AS = {"seed_priors": "leanings"}


@dataclass(frozen=True)
class Calibration:
    """A calibrated logit is `scale` times the trained one, plus `offset`."""

    scale: float = 1.0
    offset: float = 0.0
    # The part of `offset` that only says which class is commoner. Word scores leave it out.
    prior: float = 0.0


@dataclass(frozen=True)
class Card:
    architecture: str
    tokenizer: Tokenizer
    vocabulary: list[str]
    frequencies: list[int]  # In the training texts. The first counts all unknown words.
    labels: dict[str, str]
    calibration: Calibration
    training: dict[str, Any]
    # Optional: each word's place between the seed words, in hundredths of a usual word's.
    seed_priors: list[int] = field(default_factory=list)
    neutrality: Neutrality | None = None  # None if it has seen no neutral document.
    # For each language: spellings that mean something else elsewhere, and a word of their sense
    # here.
    homographs: dict[str, dict[str, str]] = field(default_factory=dict)

    def to_json(self, format_version: int, **extras: object) -> str:
        fields = vars(self) | {
            "tokenizer": asdict(self.tokenizer),
            "calibration": asdict(self.calibration),
            "neutrality": self.neutrality and asdict(self.neutrality),
        }
        stored = {_STORED_AS.get(name, name): value for name, value in fields.items()}
        document = {"format": format_version, **stored, **extras}
        return json.dumps(document, ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> Self:
        """Raises KeyError, TypeError or ValueError where the fields are not a card's."""
        card = cls(
            architecture=str(fields["architecture"]),
            tokenizer=Tokenizer(**fields["tokenizer"]),
            vocabulary=list(fields["vocabulary"]),
            frequencies=list(map(int, fields["frequencies"])),
            labels=dict(fields["labels"]),
            calibration=Calibration(**fields["calibration"]),
            training=dict(fields["training"]),
            seed_priors=list(map(int, fields.get("leanings", ()))),
            neutrality=Neutrality(**fields["neutrality"]) if fields.get("neutrality") else None,
            homographs={
                str(code): dict(senses) for code, senses in fields.get("homographs", {}).items()
            },
        )
        if (
            len(card.seed_priors) > len(card.vocabulary)
            or max(map(abs, card.seed_priors), default=0) > 10_000
        ):
            raise ValueError("its seed-axis priors do not fit its vocabulary")
        if card.vocabulary[:1] != [PADDING] or len(card.vocabulary) != len(card.frequencies):
            raise ValueError("its vocabulary is incomplete")
        if not 0 <= min(card.frequencies) <= max(card.frequencies) < 1 << 53:
            raise ValueError("its frequencies are not counts")
        if not all(map(math.isfinite, asdict(card.calibration).values())):
            raise ValueError("its calibration is not finite")
        return card


def parse_versioned(text: str | bytes, newest: int, name: object) -> dict[str, Any]:
    fields = dict(json.loads(text))
    if fields["format"] > newest:
        raise LexiconError(
            f"{name} has format {fields['format']}, from a later release; upgrade lexicon-toolkit"
        )
    return fields
