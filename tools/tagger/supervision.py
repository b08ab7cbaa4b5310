"""From marked texts to what each word should be tagged, and the loss that teaches it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from lexicon import _native
from lexicon._model.tokenizer import PACKAGED, Token
from tagger.texts import SIDES, Marking, Span, Text

# An opinion's target lies within so many words. The middle place stands for none.
REACH, RANK = _native.LINK_REACH, _native.LINK_RANK
HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
HEADS = 10 + 2 * RANK  # Opinion and target tags, side, "no target", and the link's two factors.
_LONGEST, _UNKNOWN = 64, -100


class Passage(NamedTuple):
    """Some sentences of a text."""

    source: Text
    tokens: list[Token]

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.tokens[-1].end + 1]

    @property
    def start(self) -> int:
        return self.tokens[0].start


class Chances(NamedTuple):
    """Logarithms, each [passage, word, choice]."""

    opinion: Tensor  # Outside, beginning or inside.
    target: Tensor
    side: Tensor
    link: Tensor


def passages(text: Text) -> Iterator[Passage]:
    tokens = PACKAGED.tokens(text.text)
    while tokens:
        stops = (
            i
            for i in range(_LONGEST, _LONGEST // 4, -1)
            if set(text.text[tokens[i - 1].end : tokens[i].start]) & set(".!?。！")
        )
        size = next(stops, _LONGEST) if len(tokens) > _LONGEST else len(tokens)
        yield Passage(text, tokens[:size])
        tokens = tokens[size:]


def chances(heads: Tensor, distances: Tensor, inside: Tensor) -> Chances:
    opinion, target, side, none, queries, keys = torch.split(
        heads.float(), [3, 3, 3, 1, RANK, RANK], -1
    )
    size = heads.shape[1]
    pairs = (queries @ keys.mT).masked_fill(~inside[:, None], -1e4)
    padded = functional.pad(pairs, (REACH, REACH), value=-1e4)
    places = torch.arange(size)[:, None] + torch.arange(2 * REACH + 1)
    band = padded.gather(2, places.expand(len(heads), -1, -1)) + distances
    link = torch.where(torch.arange(2 * REACH + 1) == REACH, none, band)
    return Chances(*(part.log_softmax(-1) for part in (opinion, target, side, link)))


def _words(passage: Passage, span: Span | None) -> list[int]:
    tokens = enumerate(passage.tokens)
    return [i for i, t in tokens if t.start < span[1] and span[0] < t.end] if span else []


class Marks(NamedTuple):
    tags: NDArray[np.int64]  # [word, the first three of `Chances`]
    links: list[tuple[int, list[int]]]  # A word, and the places of one of its targets.
    bags: list[tuple[list[int], int]]  # Some words, and the side of an opinion among them.


def marks_of(passage: Passage) -> Marks:
    marking, triplets = passage.source.marking, passage.source.triplets
    marks = Marks(np.full((len(passage.tokens), 3), _UNKNOWN), [], [])
    tags = marks.tags
    # Where a source saw an opinion and marked no words for it, their absence teaches nothing.
    tags[:, 0] = 0 if marking == Marking.WHOLE and all(t.opinion for t in triplets) else _UNKNOWN
    tags[:, 1] = _UNKNOWN if marking == Marking.SOMEWHERE else 0
    for triplet in triplets:
        opinion, target = _words(passage, triplet.opinion), _words(passage, triplet.target)
        if marking == Marking.SOMEWHERE:
            if triplet.side == SIDES["neu"]:
                tags[opinion, 0] = 0
            elif opinion:
                marks.bags.append((opinion, triplet.side))
            continue
        if marking == Marking.TARGETS:
            tags[target, 2] = triplet.side
            target = target * (triplet.side != SIDES["neu"])
        for column, words in enumerate((opinion, target)):
            tags[words, column] = 2
            tags[words[:1], column] = 1
        tags[opinion, 2] = triplet.side
        for word in opinion:
            places = [t - word + REACH for t in target if 0 < abs(t - word) <= REACH]
            marks.links.append((word, places or [REACH]))
    return marks


def marked_loss(found: Chances, marks: Sequence[Marks]) -> Tensor:
    """Summed over the words."""
    tags = torch.full((*found.side.shape[:2], 3), _UNKNOWN)
    for row, each in zip(tags, marks, strict=True):
        row[: len(each.tags)] = torch.from_numpy(each.tags)
    loss = sum(
        functional.nll_loss(part.flatten(0, 1), tags[..., i].flatten(), reduction="sum")
        for i, part in enumerate(found[:3])
    )
    links = [(row, *link) for row, each in enumerate(marks) for link in each.links]
    allowed = np.full((len(links), 2 * REACH + 1), -1e4, np.float32)
    for mask, (_, _, places) in zip(allowed, links, strict=True):
        mask[places] = 0
    linked = found.link[[row for row, _, _ in links], [word for _, word, _ in links]]
    loss -= 0.6 * (linked + torch.from_numpy(allowed)).logsumexp(-1).sum()
    for row, each in enumerate(marks):
        for words, side in each.bags:
            inside = found.opinion[row, words, 1:].logsumexp(-1)
            loss -= (inside + found.side[row, words, side]).max()
    return torch.as_tensor(loss)


def batches(lengths: Sequence[int], words: int, rng: np.random.Generator) -> list[list[int]]:
    """Of like lengths, in a random order."""
    order = np.argsort(np.array(lengths) * rng.uniform(0.9, 1.1, len(lengths)))
    found: list[list[int]] = [[]]
    for i in order.tolist():
        if found[-1] and (len(found[-1]) + 1) * lengths[i] > words:
            found.append([])
        found[-1].append(i)
    return [found[i] for i in rng.permutation(len(found))]
