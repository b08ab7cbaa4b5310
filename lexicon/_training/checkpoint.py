"""A trained network with its card, as safetensors: opening one runs no code."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import safetensors
import safetensors.torch
import torch
from torch import Tensor

from lexicon._base.errors import LexiconError, naming_file
from lexicon._model.card import Card, parse_versioned
from lexicon._output.files import atomic_write
from lexicon._training.networks.network import Network, make_network
from lexicon._training.networks.settings import Settings

FORMAT = 3
_METADATA_KEY = "lexicon"
_UNFINISHED, _CARRIED = "resume.", "carried."


@contextmanager
def refusing_damage(path: Path) -> Iterator[None]:
    faults = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RuntimeError)
    try:
        yield
    except (safetensors.SafetensorError, *faults) as error:
        raise LexiconError(
            f"{path} is not a lexicon checkpoint; give the .checkpoint file that lexicon train "
            "writes beside its model"
        ) from error


@dataclass(frozen=True)
class Checkpoint:
    card: Card
    weights: dict[str, Tensor]  # Of the best epoch.
    # Until training ends: the latest epoch's weights, and the optimisers' state.
    unfinished: dict[str, Tensor] = field(default_factory=dict)
    # What goes into the model and is no weight of the network, such as the subwords.
    carried: dict[str, Tensor] = field(default_factory=dict)

    @classmethod
    def of(cls, network: Network, card: Card) -> Self:
        return cls(card, {name: w.cpu().clone() for name, w in network.state_dict().items()})

    @property
    def settings(self) -> Settings:
        return Settings.from_record(self.card.training["settings"])

    def network(self, settings: Settings | None = None) -> Network:
        weights = {name: w.float().clone() for name, w in sorted(self.weights.items())}
        channels = [w for name, w in weights.items() if name.startswith("embedding")]
        # Nothing is allocated for the sizes that the settings claim, only for real weights.
        with torch.device("meta"):
            network = make_network(channels, settings or self.settings)
        network.load_state_dict(weights, assign=True)
        return network.eval()

    def save(self, path: Path) -> None:
        tensors = self.weights | {_UNFINISHED + name: t for name, t in self.unfinished.items()}
        tensors |= {_CARRIED + name: t for name, t in self.carried.items()}
        with atomic_write(path) as file:
            file.write(safetensors.torch.save(tensors, {_METADATA_KEY: self.card.to_json(FORMAT)}))

    @classmethod
    def load(cls, path: Path) -> Self:
        with naming_file("read", path):
            path.open("rb").close()
        with refusing_damage(path), safetensors.safe_open(path, "pt") as file:
            fields = parse_versioned(file.metadata()[_METADATA_KEY], FORMAT, path)
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
            unfinished, carried = (
                {n.removeprefix(prefix): tensors.pop(n) for n in [*tensors] if n.startswith(prefix)}
                for prefix in (_UNFINISHED, _CARRIED)
            )
            checkpoint = cls(Card.from_fields(fields), tensors, unfinished, carried)
            if "pieces" in carried and not (
                carried["pieces"].ndim == 2 and carried["pieces"].numel()
            ):
                raise ValueError("its pieces are no vectors")
            if len(checkpoint.network().embedding.matrix()) != len(checkpoint.card.vocabulary):
                raise ValueError("its vectors do not fit its vocabulary")
        return checkpoint
