"""From marked texts to what each word should be tagged, and the loss that teaches it."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from lexicon import _native
from lexicon._model.tokenizer import PACKAGED, Token
from tagger.texts import COMPLAINT, KINDS, NONE, PRAISE, REQUEST, SIDES, Marking, Span, Text

# An opinion's target lies within so many words. The middle place stands for none.
REACH, RANK = _native.LINK_REACH, _native.LINK_RANK
HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
# Opinion and target tags, side, "no target", the link's two factors, and the kind.
_HEAD_SIZES = 3, 3, 3, 1, RANK, RANK, len(KINDS)
HEADS = sum(_HEAD_SIZES)
_LONGEST, _UNKNOWN, _STOPS = 64, -100, ".!?。！"
_KINDS_OF_SIDES = (COMPLAINT, REQUEST), KINDS, (PRAISE,)
_WEIGHT_OF_OPINIONS, _WEIGHT_OF_SILENCE = 0.3, 0.2
# In English prose, a sentence with none of these is seldom a request. Left open between a request
# and another kind, all such sentences would drift to the first.
_MAY_ASK = re.compile(
    r"\b(wish\w*|should\w*|please|pl[sz]|hop(e|ing|efully)|if only|suggest\w*|request\w*|ought|must"
    r"|(would|'d)( \w+)? (be|have|like|love|prefer|help|appreciate)|"
    r"could (be|use|have|do)|want|needs?"
    r"|(can|could|will|would) (you|we|i|they)|why|how (do|can|to)|is there|"
    r"add|bring back|fix|demand)\b",
    re.IGNORECASE,
)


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
    kind: Tensor  # That of the word's statement.


def passages(text: Text) -> Iterator[Passage]:
    tokens = PACKAGED.tokens(text.text)
    while tokens:
        stops = (
            i
            for i in range(_LONGEST, _LONGEST // 4, -1)
            if set(text.text[tokens[i - 1].end : tokens[i].start]) & set(_STOPS)
        )
        size = next(stops, _LONGEST) if len(tokens) > _LONGEST else len(tokens)
        yield Passage(text, tokens[:size])
        tokens = tokens[size:]


def chances(heads: Tensor, distances: Tensor, inside: Tensor) -> Chances:
    opinion, target, side, none, queries, keys, kind = torch.split(
        heads.float(), [*_HEAD_SIZES], -1
    )
    size = heads.shape[1]
    pairs = (queries @ keys.mT).masked_fill(~inside[:, None], -1e4)
    padded = functional.pad(pairs, (REACH, REACH), value=-1e4)
    places = torch.arange(size)[:, None] + torch.arange(2 * REACH + 1)
    band = padded.gather(2, places.expand(len(heads), -1, -1)) + distances
    link = torch.where(torch.arange(2 * REACH + 1) == REACH, none, band)
    return Chances(*(part.log_softmax(-1) for part in (opinion, target, side, link, kind)))


def _words(passage: Passage, span: Span | None) -> list[int]:
    tokens = enumerate(passage.tokens)
    return [i for i, t in tokens if t.start < span[1] and span[0] < t.end] if span else []


class Marks(NamedTuple):
    tags: NDArray[np.int64]  # [word, the first three of `Chances`]
    links: list[tuple[int, list[int]]]  # A word, and the places of one of its targets.
    bags: list[tuple[list[int], int]]  # Some words, and the side of an opinion among them.
    kinds: NDArray[np.float32]  # [word, kind]: its weight, for each kind that it may be of.
    kind_bags: list[tuple[list[list[int]], int, float]]  # Sentences, one's kind, and a weight.


def stretches(passage: Passage, separators: str, at_but: bool = True) -> list[list[int]]:
    """The passage's words, parted at this punctuation and at "but"."""
    found: list[list[int]] = [[0]]
    for i, (before, token) in enumerate(pairwise(passage.tokens), 1):
        gap = passage.source.text[before.end : token.start]
        if set(gap) & set(separators) or (at_but and token.word == "but"):
            found.append([])
        found[-1].append(i)
    return found


def words_that_may_ask(passage: Passage) -> NDArray[np.bool_]:
    found = np.zeros(len(passage.tokens), bool)
    for words in stretches(passage, _STOPS):
        own = passage.source.text[passage.tokens[words[0]].start : passage.tokens[words[-1]].end]
        found[words] = bool(_MAY_ASK.search(own))
    return found


def _mark_kinds(passage: Passage, marks: Marks) -> None:
    for mark in passage.source.kinds:
        if mark.is_somewhere:
            marks.kind_bags.append((stretches(passage, _STOPS), mark.kinds[0], mark.weight))
        else:
            marks.kinds[np.ix_(_words(passage, mark.span), mark.kinds)] = mark.weight
    if passage.source.marking != Marking.WHOLE or passage.source.kinds:
        return
    # Marks of opinions tell no request from a complaint, and leave out many plain facts.
    for words in stretches(passage, _STOPS + ","):
        sides = {*marks.tags[words, 2].tolist()} - {_UNKNOWN}
        if len(sides) == 1:
            marks.kinds[np.ix_(words, _KINDS_OF_SIDES[sides.pop()])] = _WEIGHT_OF_OPINIONS
    for words in stretches(passage, _STOPS):
        if not marks.tags[words].clip(0).any() and (marks.tags[words, 0] == 0).all():
            marks.kinds[np.ix_(words, (NONE, REQUEST))] = _WEIGHT_OF_SILENCE
    marks.kinds[~words_that_may_ask(passage), REQUEST] = 0


def marks_of(passage: Passage) -> Marks:
    marking, triplets = passage.source.marking, passage.source.triplets
    size = len(passage.tokens)
    marks = Marks(
        np.full((size, 3), _UNKNOWN), [], [], np.zeros((size, len(KINDS)), np.float32), []
    )
    tags = marks.tags
    # Where a source saw an opinion and marked no words for it, their absence teaches nothing.
    tags[:, 0] = 0 if marking == Marking.WHOLE and all(t.opinion for t in triplets) else _UNKNOWN
    tags[:, 1] = _UNKNOWN if marking >= Marking.SOMEWHERE else 0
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
    _mark_kinds(passage, marks)
    return marks


def _kind_loss(kind: Tensor, marks: Sequence[Marks]) -> Tensor:
    weights = torch.zeros(kind.shape)
    for row, each in zip(weights, marks, strict=True):
        row[: len(each.kinds)] = torch.from_numpy(each.kinds)
    loss = -(weights.amax(-1) * kind.masked_fill(weights == 0, -1e4).logsumexp(-1)).sum()
    for row, each in enumerate(marks):
        for sentences, wanted, weight in each.kind_bags:
            means = torch.stack([kind[row, words, wanted].mean() for words in sentences])
            loss = loss - weight * means.max()
    return loss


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
    return torch.as_tensor(loss + _kind_loss(found.kind, marks))


def batches(lengths: Sequence[int], words: int, rng: np.random.Generator) -> list[list[int]]:
    """Of like lengths, in a random order."""
    order = np.argsort(np.array(lengths) * rng.uniform(0.9, 1.1, len(lengths)))
    found: list[list[int]] = [[]]
    for i in order.tolist():
        if found[-1] and (len(found[-1]) + 1) * lengths[i] > words:
            found.append([])
        found[-1].append(i)
    return [found[i] for i in rng.permutation(len(found))]
