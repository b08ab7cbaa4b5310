"""Training a packaged model's network over the encoders' vectors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from english.lessons import Lesson
from lexicon._base.arrays import Floats, Ids
from lexicon._model.scoped import FIRST_WORD, GAIN
from lexicon._training.batches import padded
from lexicon._training.networks.embedding import Embedding
from lexicon._training.networks.scoped import ScopedCam2

_LONGEST_GRADED = 5


@dataclass(frozen=True)
class Plan:
    vector_size: int = 32
    hidden: int = 128
    filters: int = 32
    epochs: int = 6
    batch_size: int = 256
    most_words: int = 300
    learning_rate: float = 0.004
    decay: float = 0.02
    own_decay: float = 1.0
    input_dropout: float = 0.15
    word_dropout: float = 0.05
    dropout: float = 0.0
    sharpness: float = 0.01  # The penalty on the words' scores,
    function_sharpness: float = 0.3  # and on those of function words.
    neutral_weight: float = 0.5
    exactness: float = 0.15
    retention: float = 0.0  # The pull towards an earlier network, on real texts that it gets right.


class Distilled(Embedding):
    """A small network makes each word's vector from the encoders', so that rare words gain from
    what common ones teach. The words in `own` also get a correction of their own."""

    def __init__(self, meanings: Floats, own: Ids, plan: Plan) -> None:
        super().__init__([torch.zeros(len(own) + 1, plan.vector_size)])
        self.meanings = torch.from_numpy(meanings)
        self.rows = torch.zeros(len(meanings), dtype=torch.int64)
        self.rows[own] = torch.arange(1, len(own) + 1)
        self.noise = nn.Dropout(plan.input_dropout)
        self.straight = nn.Linear(meanings.shape[1], plan.vector_size)
        self.bent = nn.Sequential(
            nn.Linear(meanings.shape[1], plan.hidden),
            nn.GELU(),
            nn.Linear(plan.hidden, plan.vector_size),
        )

    def forward(self, ids: Tensor) -> Tensor:
        meanings = self.noise(self.meanings[ids])
        own = functional.embedding(self.rows[ids], self.channels[0], padding_idx=0)
        vectors: Tensor = 0.2 * (self.straight(meanings) + self.bent(meanings)) + own
        return vectors * (ids > 0).unsqueeze(-1)

    def matrix(self) -> Tensor:
        return self(torch.arange(len(self.meanings))).detach()  # type: ignore[no-any-return]


class Refined(Distilled):
    """A finished model's vectors, and a correction to them that starts at nothing."""

    def __init__(self, start: Floats, meanings: Floats, own: Ids, plan: Plan) -> None:
        super().__init__(meanings, own, plan)
        self.start = torch.from_numpy(start)
        for weights in (*self.straight.parameters(), *self.bent[-1].parameters()):
            nn.init.zeros_(weights)

    def forward(self, ids: Tensor) -> Tensor:
        return self.start[ids] + super().forward(ids)


def _loss(
    network: ScopedCam2,
    documents: Sequence[Ids],
    lessons: Sequence[Lesson],
    penalties: Tensor,
    plan: Plan,
    earlier: ScopedCam2 | None,
) -> Tensor:
    ids, lengths = padded(documents)
    ids *= (
        (torch.rand(ids.shape) >= plan.word_dropout) | (ids < FIRST_WORD) | (lengths < 8)[:, None]
    )
    logits, opinions, v = network.outputs(ids, lengths)
    positive, weights, opinion_weights = torch.tensor([lesson[1:] for lesson in lessons]).T
    has_opinion = (positive != 0.5).float()
    weights = weights * (has_opinion + plan.neutral_weight * (1 - has_opinion))
    error = functional.binary_cross_entropy_with_logits
    blur = GAIN * (penalties[ids] * v[:, 0].abs()).sum(dim=1) / (lengths + 1).sqrt()
    losses = error(logits, positive, weights) + error(opinions, has_opinion, opinion_weights)
    if earlier:
        with torch.no_grad():
            before = earlier.outputs(ids, lengths)[0]
        is_right = ((positive == 1) & (before > 0)) | ((positive == 0) & (before < 0))
        drift = functional.smooth_l1_loss(logits, before, reduction="none")
        losses = losses + plan.retention * (drift * is_right * weights).mean()
    # Cross-entropy hardly tells "very good" from "good", so short written texts teach their logit.
    is_graded = (positive > 0) & (positive < 1) & (lengths <= _LONGEST_GRADED)
    misses = functional.smooth_l1_loss(logits, positive.logit(1e-4), reduction="none")
    return torch.as_tensor(losses + blur.mean() + plan.exactness * (misses * is_graded).mean())


def taught(
    network: ScopedCam2,
    epoch: Callable[[], tuple[list[Ids], list[Lesson]]],
    is_function_word: Sequence[bool],
    plan: Plan,
    earlier: ScopedCam2 | None = None,
) -> ScopedCam2:
    rng, own = np.random.default_rng(0), network.embedding.channels[0]
    penalties = torch.where(torch.tensor(is_function_word), plan.function_sharpness, plan.sharpness)
    shared = [p for p in network.parameters() if p.requires_grad and p is not own]
    groups: list[dict[str, Any]] = [
        {"params": shared},
        {"params": [own], "weight_decay": plan.own_decay},
    ]
    optimiser = torch.optim.AdamW(groups, weight_decay=plan.decay, fused=True)
    for number in range(plan.epochs):
        documents, lessons = epoch()
        network.train()
        for first in range(0, len(lessons), plan.batch_size):
            done = (number + first / len(lessons)) / plan.epochs
            for group in optimiser.param_groups:
                group["lr"] = plan.learning_rate * min(1 - done, 0.02 + 50 * done)
            batch = slice(first, first + plan.batch_size)
            excerpts = []
            for document in documents[batch]:
                spare = len(document) - plan.most_words
                start = rng.integers(spare + 1) if spare > 0 else 0
                excerpts.append(document[start : start + plan.most_words])
            loss = _loss(network, excerpts, lessons[batch], penalties, plan, earlier)
            loss.backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
    return network.eval()
