"""The network that refines word vectors for findings. An encoder places a clause by its topic and
its tone. Here the wordings of one finding are drawn together, whatever else stands beside them."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from tqdm import trange

from lexicon import _native
from lexicon._base.arrays import Floats, offsets_of
from lexicon._languages.word_lists import words_of
from lexicon._model.statement_vectors import LOG_WEIGHTS
from lexicon._model.tokenizer import PACKAGED

_STEPS, _RATE, _HIDDEN, _TEMPERATURE = 300, 0.003, 192, 0.1
_DOMAINS, _COMMON_FINDINGS, _WORDINGS, _REAL_CLAUSES = 4, 12, 3, 150  # In a step.
_INPUT_GAIN, _BENT_GAIN, _STRAIGHT_GAIN = 6, 0.1, 0.3  # They set how fast each part learns.
_UNLISTED_FINDINGS, _BRIEF, _OF_REAL = 40, 4, 0.6
_CONSTANCY = 7  # The weight of real clauses keeping their directions.
Text = list[int]  # Rows of the table.


class _Domain(NamedTuple):
    wholes: list[Text]
    findings: list[list[Text]]


class _Refiner(nn.Module):
    """It reads a word's vector alone, so what it learns carries over to the words near it."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.hidden = nn.Sequential(nn.Linear(size + 1, _HIDDEN), nn.ReLU(), nn.Dropout(0.2))
        self.bent, self.straight = nn.Linear(_HIDDEN, size + 1), nn.Linear(size, size, bias=False)
        for each in (*self.bent.parameters(), self.straight.weight):
            nn.init.zeros_(each)

    def forward(self, vectors: Tensor) -> Tensor:
        lengths = vectors.norm(dim=1, keepdim=True) + 1e-4
        units = vectors / lengths
        made = self.bent(self.hidden(torch.cat([_INPUT_GAIN * units, (lengths + 0.1).log()], 1)))
        turned = units + _BENT_GAIN * made[:, 1:] + _STRAIGHT_GAIN * self.straight(units)
        return torch.as_tensor(lengths * made[:, :1].clamp(*LOG_WEIGHTS).exp() * turned)

    def tensors(self) -> dict[str, Floats]:
        """With the gains multiplied in, and as [input, output]."""
        size, first = self.straight.in_features, self.hidden[0]
        inputs, outputs = (
            torch.tensor([_INPUT_GAIN] * size + [1]),
            torch.tensor([1] + [_BENT_GAIN] * size),
        )
        found = {
            "hidden": (first.weight * inputs).T,
            "hidden.bias": first.bias,
            "bent": self.bent.weight.T * outputs,
            "bent.bias": self.bent.bias * outputs,
            "straight": torch.eye(size) + _STRAIGHT_GAIN * self.straight.weight.T,
        }
        return {f"refiner.{name}": own.detach().contiguous().numpy() for name, own in found.items()}


def _as_rows(texts: Sequence[str], table: _native.WordTable) -> list[Text]:
    batch = PACKAGED.encode(texts, table)
    idle = {*table.numbers_of(_native.WordTable({*words_of("function_words", "idle")})).tolist()}
    each = (own.tolist() for own in np.split(batch.ids, batch.offsets[1:-1]))
    return [[row for row in own if row < len(table) and row not in idle] for own in each]


def _domains(table: _native.WordTable) -> dict[str, _Domain]:
    found = {}
    for line in Path(__file__).with_name("findings.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            name, _, wholes = line[1:].partition("]")
            found[name] = _Domain(_as_rows(wholes.split("; "), table), [])
        elif line and not line.startswith("#"):
            found[name].findings.append(_as_rows(line.split("; "), table))
    return found


def _sums(table: Tensor, places: Tensor, texts: Sequence[Text]) -> Tensor:
    rows, offsets = [row for text in texts for row in text], offsets_of([*map(len, texts)])[:-1]
    sums = functional.embedding_bag(places[rows], table, torch.from_numpy(offsets), mode="sum")
    return functional.normalize(sums)


def _contrastive_loss(sums: Tensor) -> Tensor:
    """Each wording should pick out the others of its finding, which stand beside it."""
    itself, findings = torch.eye(len(sums)), torch.arange(len(sums)) // _WORDINGS
    chances = (sums @ sums.T / _TEMPERATURE - 1e4 * itself).log_softmax(1)
    are_partners = (findings[:, None] == findings).float() - itself
    return -(chances * are_partners).sum(1).mean() / (_WORDINGS - 1)


def refiner_tensors(
    vectors: Floats, table: _native.WordTable, clauses: Sequence[str]
) -> dict[str, Floats]:
    domains, rng = _domains(table), random.Random(0)
    common, (moods, asides) = domains.pop("any"), domains.pop("vague").findings
    real, given = [*filter(None, _as_rows(clauses, table))], torch.from_numpy(vectors)
    brief = [text for text in real if len(text) <= _BRIEF]
    refiner = _Refiner(vectors.shape[1])
    optimiser = torch.optim.AdamW(refiner.parameters(), weight_decay=0.05)

    def cluttered(wording: Text, domain: _Domain) -> Text:
        extras = (domain.wholes + common.wholes, 0.5), (moods, 0.3), (asides, 0.3), (real, _OF_REAL)
        added = (rng.choice(texts)[:8] for texts, chance in extras if rng.random() < chance)
        return wording + [row for text in added for row in text]

    def others() -> list[list[Text]]:
        """Real clauses count as findings too, or only the listed findings' words would gain."""
        unlisted = [[text] * _WORDINGS for text in rng.sample(brief, _UNLISTED_FINDINGS)]
        return rng.sample(common.findings, _COMMON_FINDINGS) + unlisted

    for step in trange(_STEPS, desc="Refining"):
        optimiser.param_groups[0]["lr"] = _RATE * min(1 - step / _STEPS, 0.05 + step / 20)
        batches = [
            [
                cluttered(wording, domain)
                for finding in domain.findings + others()
                for wording in rng.sample(finding, _WORDINGS)
            ]
            for domain in rng.sample([*domains.values()], _DOMAINS)
        ]
        kept = rng.sample(real, _REAL_CLAUSES)
        used = sorted({row for texts in (*batches, kept) for text in texts for row in text})
        places = torch.zeros(len(vectors), dtype=torch.int64)
        places[used], made = torch.arange(len(used)), refiner(given[used])
        drift = 1 - (_sums(made, places, kept) * _sums(given[used], places, kept)).sum(1).mean()
        losses = [_contrastive_loss(_sums(made, places, texts)) for texts in batches]
        (torch.stack(losses).mean() + _CONSTANCY * drift).backward()
        optimiser.step()
        optimiser.zero_grad()
    return refiner.tensors()
