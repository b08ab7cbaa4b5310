"""The tagger itself: a small residual CNN over what a packaged model knows of each word."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional
from tqdm import tqdm

from lexicon._base.arrays import Ids
from lexicon._model.tagger import FEATURE_UNIT, FEATURE_ZERO, SURROUNDINGS, Bytes
from tagger.supervision import (
    HAS_BFLOAT16,
    HEADS,
    REACH,
    Chances,
    Marks,
    batches,
    chances,
    marked_loss,
)
from tagger.texts import Style

STEPS_OF_A_UNIT = 16  # Activations have seven bits, and so end just below eight.


@dataclass(frozen=True)
class Plan:
    channels: int = 96
    hidden: int = 240
    dilations: tuple[int, ...] = (1, 2, 4, 8, 2, 1)
    own_words: int = 12_000  # The commonest also learn a vector of their own.
    epochs: int = 8
    adjective_texts: int = 0  # In an epoch. What "long" means of each thing takes many examples.
    batch_words: int = 2000
    learning_rate: float = 0.003
    decay: float = 0.05
    dropout: float = 0.1
    own_dropout: float = 0.3


class Lesson(NamedTuple):
    words: Ids  # Rows of the features.
    punctuation: Bytes
    style: int
    taught: Marks | NDArray[np.float16]  # People's marks, or the teacher's chances.


def _activations(states: Tensor) -> Tensor:
    return functional.hardtanh(states, 0, 127 / STEPS_OF_A_UNIT)


class Student(nn.Module):
    def __init__(self, features: Bytes, own_rows: Ids, plan: Plan) -> None:
        super().__init__()
        self.plan, width = plan, plan.channels
        self.features = (torch.from_numpy(features).float() - FEATURE_ZERO) / FEATURE_UNIT
        self.own_rows = torch.from_numpy(own_rows).long()
        self.words = nn.ModuleList(
            [nn.Linear(features.shape[1], plan.hidden), nn.Linear(plan.hidden, width)]
        )
        self.own, self.surroundings, self.styles = (
            nn.Parameter(torch.zeros(rows, width))
            for rows in (int(own_rows.max()) + 1, SURROUNDINGS, len(Style))
        )
        # A convolution as one product over its three taps, which is faster on a CPU.
        self.convolutions = nn.ModuleList(nn.Linear(3 * width, width) for _ in plan.dilations)
        self.heads = nn.Linear(width, HEADS)
        self.distances = nn.Parameter(-0.2 * torch.arange(-REACH, REACH + 1).abs())

    def _dropped(self, values: Tensor) -> Tensor:
        """Whole channels of a passage, as drawing a mask for each word would take most of the
        time."""
        keep = 1 - self.plan.dropout * self.training
        return (
            values
            * (torch.rand(len(values), *[1] * (values.ndim - 2), values.shape[-1]) < keep)
            / keep
        )

    def forward(self, lessons: Sequence[Lesson]) -> tuple[Tensor, Tensor]:
        """The heads, and which places hold a word."""
        lengths = torch.tensor([len(each.words) for each in lessons])
        inside = torch.arange(int(lengths.max())) < lengths[:, None]
        words, around = torch.zeros((2, *inside.shape), dtype=torch.int64)
        words[inside] = torch.from_numpy(np.concatenate([each.words for each in lessons])).long()
        around[inside] = torch.from_numpy(np.concatenate([x.punctuation for x in lessons])).long()
        distinct, places = words.unique(return_inverse=True)
        keeps_own = torch.rand(words.shape) >= self.plan.own_dropout * self.training
        with torch.autocast("cpu", enabled=HAS_BFLOAT16):
            hidden = _activations(self.words[0](self._dropped(self.features[distinct])))
            states = functional.embedding(places, self.words[1](hidden).float())
            states = states + functional.embedding(self.own_rows[words] * keeps_own, self.own, 0)
            states = states + functional.embedding(around, self.surroundings)
            states = states + self.styles[[each.style for each in lessons], None]
            for convolution, step in zip(self.convolutions, self.plan.dilations, strict=True):
                active = self._dropped(_activations(states)) * inside[..., None]
                active = active.bfloat16() if HAS_BFLOAT16 else active
                padded = functional.pad(active, (0, 0, step, step))
                taps = [padded[:, : -2 * step], active, padded[:, 2 * step :]]
                states = states + convolution(torch.cat(taps, dim=-1))
            return self.heads(_activations(states)), inside


def _distilled_loss(found: Chances, taught: Sequence[NDArray[np.float16]]) -> Tensor:
    """Sides and links matter as far as the word is in an opinion."""
    wanted = torch.zeros((*found.side.shape[:2], taught[0].shape[1]))
    for row, each in zip(wanted, taught, strict=True):
        row[: len(each)] = torch.from_numpy(each)
    opinion, target, side, link, kind = torch.split(wanted, [each.shape[-1] for each in found], -1)
    inside = opinion[..., 1:].sum(-1, keepdim=True)
    parts = opinion, target, 1.5 * inside * side, 0.6 * inside * link, 0.6 * kind
    return -torch.stack([(part * own).sum() for part, own in zip(parts, found, strict=True)]).sum()


def trained(student: Student, epoch: Callable[[int], list[Lesson]]) -> Student:
    plan, rng = student.train().plan, np.random.default_rng(0)
    optimiser = torch.optim.AdamW(student.parameters(), weight_decay=plan.decay, fused=True)
    for number in range(plan.epochs):
        lessons, steps = epoch(number), []
        for is_marked in (True, False):
            part = [each for each in lessons if isinstance(each.taught, Marks) == is_marked]
            chosen = batches([len(each.words) for each in part], plan.batch_words, rng)
            steps += [[part[i] for i in batch] for batch in chosen if batch]
        order = rng.permutation(len(steps)).tolist()
        for step, i in enumerate(tqdm(order, f"Student, epoch {number + 1}", mininterval=30)):
            done = (number + step / len(steps)) / plan.epochs
            optimiser.param_groups[0]["lr"] = plan.learning_rate * min(1 - done, 0.02 + 40 * done)
            heads, inside = student(steps[i])
            found, taught = chances(heads, student.distances, inside), [x.taught for x in steps[i]]
            if marks := [each for each in taught if isinstance(each, Marks)]:
                loss = marked_loss(found, marks)
            else:
                loss = _distilled_loss(found, [x for x in taught if not isinstance(x, Marks)])
            (loss / plan.batch_words).backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(student.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
    return student.eval()
