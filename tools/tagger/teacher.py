"""The teacher: a multilingual transformer with the tagger's heads."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from tagger import kinds, texts
from tagger.supervision import (
    HAS_BFLOAT16,
    HEADS,
    REACH,
    Chances,
    Passage,
    batches,
    chances,
    marked_loss,
    marks_of,
    passages,
)
from tagger.texts import SIDES, Marking, Style, Text

ENCODER = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
_FROZEN_LAYERS = 4  # Of twelve.
_HIDDEN, _HEAD_RATE_FACTOR, _BATCH_WORDS = 256, 12, 400


class Stage(NamedTuple):
    epochs: range
    rate: float
    share_of_praise: float  # Of the texts with nothing else.
    share_of_extras: float
    share_of_reviews: float
    teaches_kinds: bool


# Four in five marks are praise. It first learns complaints from more than their share, and then
# how rare they really are.
STAGES = Stage(range(1), 8e-5, 0.55, 0.6, 1, False), Stage(range(1, 2), 6e-5, 1, 0.25, 0.55, True)


class Teacher(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.subwords = AutoTokenizer.from_pretrained(ENCODER)
        self.encoder = AutoModel.from_pretrained(
            ENCODER,
            add_pooling_layer=False,
            attention_probs_dropout_prob=0,
            hidden_dropout_prob=0,
        )
        for frozen in (self.encoder.embeddings, *self.encoder.encoder.layer[:_FROZEN_LAYERS]):
            frozen.requires_grad_(False)
        self.hidden = nn.Sequential(
            nn.Dropout(0.1), nn.Linear(self.encoder.config.hidden_size, _HIDDEN)
        )
        self.styles = nn.Parameter(0.3 * torch.randn(len(Style), _HIDDEN))
        self.heads = nn.Sequential(nn.GELU(), nn.Linear(_HIDDEN, HEADS))
        self.distances = nn.Parameter(-0.15 * torch.arange(-REACH, REACH + 1).abs())

    def states(self, batch: Sequence[Passage]) -> tuple[Tensor, Tensor]:
        """Each word's, as the mean of its subwords'; and which places hold a word."""
        cut = self.subwords(
            [each.text for each in batch],
            return_offsets_mapping=True,
            padding=True,
            truncation=True,
            return_tensors="pt",
        )
        spans = np.zeros((len(batch), max(len(each.tokens) for each in batch), 1, 2), np.int64)
        for row, each in zip(spans, batch, strict=True):
            row[: len(each.tokens), 0] = [(t.start, t.end) for t in each.tokens]
            row[: len(each.tokens)] -= each.start
        words, parts = torch.from_numpy(spans), cut["offset_mapping"][:, None]
        meet = ((words[..., 0] < parts[..., 1]) & (parts[..., 0] < words[..., 1])).float()
        with torch.autocast("cpu", enabled=HAS_BFLOAT16):
            states = self.encoder(cut["input_ids"], cut["attention_mask"]).last_hidden_state
        means = meet @ states.float() / meet.sum(-1, keepdim=True).clamp(min=1)
        return self.hidden(means), words[..., 0, 1] > 0

    def chances(self, states: Tensor, inside: Tensor, styles: Sequence[int]) -> Chances:
        return chances(self.heads(states + self.styles[styles, None]), self.distances, inside)


def _epoch(data: Path, number: int, stage: Stage) -> Iterator[Text]:
    rng = random.Random(number)
    for source in texts.reviews(data)[0].values():
        yield from texts.coordinated(source, 100, rng)
        for text in rng.sample(source, round(stage.share_of_reviews * len(source))):
            is_praise = all(each.side == SIDES["pos"] for each in text.triplets)
            if not is_praise or rng.random() < stage.share_of_praise:
                yield text
    mixed = data / "opinions/train-targets/mams-restaurant.tsv.gz"
    for extras, count in (
        (texts.marked_texts(mixed, Style.TARGETS, Marking.TARGETS), 600),
        ([*texts.faults(data)], 500),
        ([*texts.labelled(data / "short/train/sentfin.tsv.gz")], 1200),
    ):
        yield from rng.sample(extras, round(count * stage.share_of_extras))
    yield from texts.written(round(3500 * stage.share_of_extras), number)
    if stage.teaches_kinds:
        yield from kinds.lessons(data, rng, 3600, ("en", "fr"))


def taught(teacher: Teacher, data: Path, stage: Stage) -> Teacher:
    teacher, rng = teacher.train(), np.random.default_rng(0)
    learning = [(name, p) for name, p in teacher.named_parameters() if p.requires_grad]
    groups = [
        {"params": [p for name, p in learning if name.startswith("encoder") == is_encoder]}
        for is_encoder in (True, False)
    ]
    optimiser = torch.optim.AdamW(groups, fused=True)
    for number in stage.epochs:
        lessons = [each for text in _epoch(data, number, stage) for each in passages(text)]
        steps = batches([len(each.tokens) + 2 for each in lessons], _BATCH_WORDS, rng)
        for step, chosen in enumerate(tqdm(steps, f"Teacher, epoch {number + 1}", mininterval=30)):
            done = (number - stage.epochs.start + step / len(steps)) / len(stage.epochs)
            for group, factor in zip(optimiser.param_groups, (1, _HEAD_RATE_FACTOR), strict=True):
                group["lr"] = factor * stage.rate * min(1 - done, 0.02 + 25 * done)
            batch = [lessons[i] for i in chosen]
            given = (each.source.style for each in batch)
            styles = [rng.integers(Style.TARGETS) if s is None else s for s in given]
            found = teacher.chances(*teacher.states(batch), [*map(int, styles)])
            loss = marked_loss(found, [*map(marks_of, batch)]) / _BATCH_WORDS
            loss.backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_([p for _, p in learning], 1.0)
            optimiser.step()
            optimiser.zero_grad()
    return teacher.eval()


def kept_teacher(data: Path, cache: Path) -> Teacher:
    """It is trained once."""
    torch.manual_seed(0)
    teacher = Teacher()
    if (path := cache / "teacher.pt").exists():
        teacher.load_state_dict(torch.load(path))
        return teacher.eval()
    for stage in STAGES:
        teacher = taught(teacher, data, stage)
    torch.save(teacher.state_dict(), path)
    return teacher
