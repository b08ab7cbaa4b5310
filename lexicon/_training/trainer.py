"""From examples to a calibrated checkpoint."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, get_args

import numpy as np
import torch

from lexicon._base.arguments import check_choice
from lexicon._base.arrays import Floats
from lexicon._base.choices import Device
from lexicon._base.errors import LexiconError, naming_file
from lexicon._base.progress import Progress, current_progress
from lexicon._base.significance import share_interval
from lexicon._model.card import PADDING, Card
from lexicon._model.tokenizer import Tokenizer
from lexicon._training.checkpoint import Checkpoint, refusing_damage
from lexicon._training.descent import Descent
from lexicon._training.examples import Examples
from lexicon._training.networks.embedding import Embedding
from lexicon._training.networks.network import Network, make_network
from lexicon._training.networks.settings import Settings
from lexicon._training.pretrained import Pretrained
from lexicon._training.validation import Validation, predict, validate
from lexicon._training.vectors import starting_vectors


def _cuda_fault() -> str | None:
    """A card older than its torch supports is listed as available, and fails at its first step."""
    if not torch.cuda.is_available():
        return (
            "finds no GPU with a working driver" if torch.version.cuda else "is built for the CPU"
        )
    try:
        weights = torch.ones(2, 2, device="cuda", requires_grad=True)
        (weights @ weights).relu().sum().backward()  # type: ignore[no-untyped-call]
        torch.cuda.synchronize()
    except (RuntimeError, AssertionError) as error:
        return f"fails on this GPU ({str(error).splitlines()[0][:100]})"
    return None


def torch_device(device: Device) -> str:
    check_choice("device", device, get_args(Device))
    if device == "cpu":
        return "cpu"
    if (fault := _cuda_fault()) and device == "cuda":
        raise LexiconError(f"cannot train on CUDA: this torch {fault}; or use `device='cpu'`")
    if fault and torch.cuda.is_available():
        current_progress().note(f"Training on the CPU: this torch {fault}")
    return "cpu" if fault else "cuda"


@contextmanager
def _in_gpu_memory() -> Iterator[None]:
    try:
        yield
    except torch.OutOfMemoryError as error:
        raise LexiconError(
            "the GPU ran out of memory; free some, train a smaller model, or use `device='cpu'`"
        ) from error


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
    path: Path | None = None  # Where the checkpoint is kept up to date.
    fingerprint: str = ""
    pretrained: Pretrained | None = None

    def train(self, examples: Examples, resume: bool = False) -> Checkpoint:
        if examples.fewest_of_a_side < 2:
            raise LexiconError("training needs at least two documents of each class; add rows")
        trainer = replace(self, fingerprint=self._fingerprint(examples))
        earlier = trainer._earlier_run() if resume else None
        if earlier and not earlier.unfinished:
            return earlier
        if start := earlier or self.init:
            examples = examples.with_vocabulary(start.card.vocabulary)
            return trainer.fit(examples, start.network(self.settings), earlier)
        if self.pretrained:
            # Even a word that is met once has a good vector.
            common = examples.commonest_words(1)[: self.settings.vocabulary_size]
            vocabulary = [PADDING, *examples.punctuation, *common]
            network = self.new_network([self.pretrained.vectors(vocabulary)])
            return trainer.fit(examples.with_vocabulary(vocabulary), network)
        vocabulary, channels = starting_vectors(
            examples, self.vector_files, self.tokenizer, self.settings, self.threads, self.progress
        )
        return trainer.fit(examples.with_vocabulary(vocabulary), self.new_network(channels))

    def new_network(self, channels: list[Floats]) -> Network:
        torch.manual_seed(self.settings.seed)
        return make_network([torch.tensor(channel) for channel in channels], self.settings)

    @_in_gpu_memory()
    def cross_validate(self, examples: Examples, folds: int) -> Floats:
        """Each document's calibrated logit, from a model that never saw it."""
        if examples.fewest_of_a_side < folds:
            raise LexiconError(f"`folds={folds}` needs as many documents of each class; lower it")
        logits = np.empty(len(examples), np.float32)
        for number, (rest, fold) in enumerate(
            examples.shuffled_folds(folds, self.settings.seed), 1
        ):
            self.progress.note(f"Fold {number} of {folds}")
            trained = replace(self, path=None).train(examples.subset(rest))
            network, words = trained.network(), trained.card.vocabulary
            if self.pretrained:
                new = sorted(set(examples.words) - set(words))
                vectors = network.embedding.matrix(), torch.from_numpy(self.pretrained.vectors(new))
                network.embedding, words = Embedding([torch.cat(vectors)]), words + new
            unseen = examples.subset(fold).with_vocabulary(words)
            calibration = trained.card.calibration
            logits[fold] = predict(network, unseen)[0] * calibration.scale + calibration.offset
        return logits

    def _fingerprint(self, examples: Examples) -> str:
        digest = hashlib.sha256(repr((self.settings, self.tokenizer, examples.words)).encode())
        start = [w.numpy() for w in self.init.weights.values()] if self.init else []
        arrays: list[Any] = [examples.classes, examples.lengths(), *examples.documents, *start]
        for array in arrays:
            digest.update(array.tobytes())
        for path in self.vector_files:
            with naming_file("read", path), path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()[:16]

    def _earlier_run(self) -> Checkpoint | None:
        if not (self.path and self.path.exists()):
            return None
        earlier = Checkpoint.load(self.path)
        if earlier.card.training.get("fingerprint") != self.fingerprint:
            self.progress.note(f"{self.path} is of other documents or settings; starting afresh")
            return None
        self.progress.note(f"Resuming from {self.path}")
        return earlier

    @_in_gpu_memory()
    def fit(
        self, examples: Examples, network: Network, best: Checkpoint | None = None
    ) -> Checkpoint:
        """Returns the best epoch. Given an unfinished `best`, it goes on from there."""
        settings = self.settings
        torch.set_num_threads(self.threads)
        training, held_out = examples.split(settings.validation, settings.seed)
        self.progress.note(
            f"Training on {self.device}: {len(training):,} documents, {len(held_out):,} held out, "
            f"{len(examples.words) - 1:,} words"
        )
        share = float(training.positive[~training.neutral].mean())
        prior = 0.0 if settings.class_weights else math.log(share / (1 - share))
        descent, epoch = Descent(network.to(self.device), training, settings), 0
        if best and self.path:
            with refusing_damage(self.path):
                descent.restore(best.unfinished)
                epoch = int(best.unfinished["epoch"])
        while not best or best.unfinished:
            epoch += 1
            descent.epoch(epoch, self.progress)
            result = validate(network, held_out, prior)
            if result.loss is not None:
                size = int(np.count_nonzero(~held_out.neutral))
                low, high = share_interval(round((result.accuracy or 0) * size), size)
                self.progress.note(
                    f"Epoch {epoch}: validation loss {result.loss:.4f}, accuracy "
                    f"{result.accuracy:.1%} (95% interval: {low:.0%} to {high:.0%}, of {size:,})"
                )
            if (
                not best
                or result.loss is None
                or result.loss < best.card.training["validation_loss"]
            ):
                best = Checkpoint.of(network, self._card(examples, len(held_out), epoch, result))
            has_stalled = epoch - best.card.training["best_epoch"] >= settings.patience
            is_last = has_stalled or epoch >= settings.epochs
            best = replace(
                best, unfinished={} if is_last else descent.state() | {"epoch": torch.tensor(epoch)}
            )
            if self.path:
                best.save(self.path)
        if best.card.training["best_epoch"] < epoch:
            self.progress.note(f"Keeping epoch {best.card.training['best_epoch']}, the best")
        return best

    def _card(self, examples: Examples, held_out: int, epoch: int, result: Validation) -> Card:
        record = {
            "settings": asdict(self.settings),
            "documents": len(examples) - held_out,
            "validation_documents": held_out,
            "validation_accuracy": result.accuracy,
            "validation_auc": result.auc,
            "validation_loss": result.loss,
            "best_epoch": epoch,
            "device": self.device,
            "vectors": ["multilingual"] if self.pretrained else [f.name for f in self.vector_files],
            "fingerprint": self.fingerprint,
        }
        if self.init:
            record["continues"] = self.init.card.training
        return Card(
            self.settings.architecture,
            self.tokenizer,
            examples.words,
            examples.frequencies().tolist(),
            self.label_names,
            result.calibration,
            record,
            neutrality=result.neutrality,
        )
