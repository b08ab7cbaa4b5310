"""From examples to a calibrated checkpoint."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import torch

from lexicon._engines.choice import Device
from lexicon._errors import LexiconError
from lexicon._model.card import Card
from lexicon._model.weights import Floats
from lexicon._progress import Progress
from lexicon._tokenizer import Tokenizer
from lexicon._training.checkpoint import Checkpoint
from lexicon._training.examples import Examples
from lexicon._training.loop import improvements
from lexicon._training.network import make_network
from lexicon._training.settings import Settings
from lexicon._training.vectors import starting_vectors


def torch_device(device: Device) -> str:
    if device == "cuda" and not torch.cuda.is_available():
        reason = "finds no GPU with a working driver" if torch.version.cuda else "is built for the CPU"
        raise LexiconError(f"cannot train on CUDA: this torch {reason}; or use --device cpu")
    return "cuda" if device != "cpu" and torch.cuda.is_available() else "cpu"


@dataclass(frozen=True)
class Trainer:
    settings: Settings
    tokenizer: Tokenizer
    label_names: dict[str, str]
    progress: Progress
    device: str = "cpu"
    threads: int = 1
    vector_files: Sequence[Path] = ()
    init: Checkpoint | None = None

    def train(self, examples: Examples, path: Path | None = None) -> Checkpoint:
        """The best epoch's checkpoint, which is kept up to date at `path` meanwhile."""
        if min(examples.positive.sum(), (~examples.positive).sum()) < 2:
            raise LexiconError("training needs at least two documents of each class; add rows")
        if self.init:
            return self.fit(examples.with_vocabulary(self.init.card.vocabulary), [], path)
        vocabulary, channels = starting_vectors(
            examples, self.vector_files, self.tokenizer, self.settings, self.threads, self.progress
        )
        return self.fit(examples.with_vocabulary(vocabulary), channels, path)

    def fit(self, examples: Examples, channels: list[Floats], path: Path | None) -> Checkpoint:
        settings = self.settings
        torch.set_num_threads(self.threads)
        torch.manual_seed(settings.seed)
        if self.init:
            network = self.init.network(settings)
        else:
            network = make_network([torch.tensor(channel) for channel in channels], settings)
        training, held_out = examples.split(settings.validation, settings.seed)
        frequencies = examples.frequencies().tolist()
        self.progress.note(
            f"Training on {self.device}: {len(training):,} documents, {len(held_out):,} held out, "
            f"{len(examples.words) - 1:,} words"
        )
        network.to(self.device)
        for best in improvements(network, training, held_out, settings, self.progress):
            record = {
                "settings": asdict(settings),
                "documents": len(training),
                "validation_documents": len(held_out),
                "validation_accuracy": round(best.accuracy, 4),
                "validation_loss": round(best.loss, 4),
                "best_epoch": best.epoch,
                "device": self.device,
                "vectors": [file.name for file in self.vector_files],
            }
            if self.init:
                record["continues"] = self.init.card.training
            card = Card(
                settings.architecture,
                self.tokenizer,
                examples.words,
                frequencies,
                self.label_names,
                best.calibration,
                record,
            )
            checkpoint = Checkpoint.of(network, card)
            if path:
                checkpoint.save(path)
        return checkpoint
