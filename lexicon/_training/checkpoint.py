"""A trained network with its card, as safetensors: opening one runs no code."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import safetensors
import safetensors.torch
from torch import Tensor

from lexicon._errors import LexiconError, naming_file
from lexicon._model.card import Card, parse_versioned
from lexicon._output import atomic_write
from lexicon._training.network import Network, make_network
from lexicon._training.settings import Settings

FORMAT = 1
_METADATA_KEY = "lexicon"


@dataclass(frozen=True)
class Checkpoint:
    card: Card
    weights: dict[str, Tensor]

    @classmethod
    def of(cls, network: Network, card: Card) -> Self:
        return cls(card, {name: w.cpu().clone() for name, w in network.state_dict().items()})

    @property
    def settings(self) -> Settings:
        return Settings.from_record(self.card.training["settings"])

    def network(self, settings: Settings | None = None) -> Network:
        channels = [w.clone() for name, w in sorted(self.weights.items()) if name.startswith("embedding")]
        network = make_network(channels, settings or self.settings)
        network.load_state_dict(self.weights)
        return network.eval()

    def save(self, path: Path) -> None:
        content = safetensors.torch.save(self.weights, {_METADATA_KEY: self.card.to_json(FORMAT)})
        with atomic_write(path) as file:
            file.write(content)

    @classmethod
    def load(cls, path: Path) -> Self:
        with naming_file("read", path):
            path.open("rb").close()
        try:
            with safetensors.safe_open(path, "pt") as file:
                fields = parse_versioned(file.metadata()[_METADATA_KEY], FORMAT, path)
                names = file.keys()
                checkpoint = cls(Card.from_fields(fields), {n: file.get_tensor(n) for n in names})
            if len(checkpoint.network().embedding.matrix()) != len(checkpoint.card.vocabulary):
                raise ValueError("its vectors do not fit its vocabulary")
        except (safetensors.SafetensorError, LookupError, TypeError, ValueError, RuntimeError) as error:
            raise LexiconError(
                f"{path} is not a lexicon checkpoint; give the .checkpoint file that lexicon train "
                "writes beside its model"
            ) from error
        return checkpoint
