"""A fair sample of the passages in which each term stands."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import PurePath

import numpy as np
from numpy.typing import NDArray

from lexicon._arrays import Floats
from lexicon._corpus.chunk import Chunk
from lexicon._corpus.documents import Documents
from lexicon._dictionary.matching import TermIndex
from lexicon._engines.loaded import LoadedModel
from lexicon._model.tokenizer import Token, Tokenizer
from lexicon._progress import Progress
from lexicon._running.runner import Runner
from lexicon._running.survey import ChunkSurvey, Survey
from lexicon._visible import visible

PER_SIDE = 3
_CONTEXT = 10  # Words on each side.
_LONGEST_PIECE = 60
_MOST_CHARACTERS_HELD = 1 << 26
_SPACE = re.compile(r"(?:\s|<br\s*/?>)+")


@dataclass
class Passage:
    """It holds its whole document until it is cut."""

    draw: int
    place: str
    document: str
    first_token: int
    scores: Floats
    term: range  # Among its own words.
    pieces: list[str] = field(
        default_factory=list
    )  # What stands between words, and words, in turn.

    def cut(self, tokens: list[Token]) -> None:
        text, last = self.document, self.first_token + len(self.scores)
        done, pieces = tokens[self.first_token].start if self.first_token else 0, []
        for token in tokens[self.first_token : last]:
            start, end = max(token.start, done), max(token.end, done)
            pieces += [text[done:start], text[start:end]]
            done = end
        pieces.append(" …" if last < len(tokens) else text[done:])
        pieces[0] = "… " if self.first_token else pieces[0]
        spaced = (_SPACE.sub(" ", piece) for piece in pieces)
        self.pieces = [
            visible(p[:_LONGEST_PIECE]) + "…" * (len(p) > _LONGEST_PIECE) for p in spaced
        ]
        self.document = ""


Slot = tuple[str, bool]  # A term, and whether the passages read positive.


def _scrambled(numbers: NDArray[np.uint64]) -> NDArray[np.uint64]:
    spread = numbers * np.uint64(0x9E3779B97F4A7C15)
    return np.asarray((spread ^ spread >> np.uint64(31)) * np.uint64(0xD6E8FEB86659FD93))


class _Sampler:
    """A passage's draw is a hash of its words, so the lowest are a sample without repeats."""

    def __init__(self, index: TermIndex, wanted: Collection[str], model: LoadedModel) -> None:
        self._index, self._model = index, model
        self._is_wanted = np.array([term in wanted for term in index.terms], bool)
        self._lengths = np.diff(index.offsets)
        self._cut_offs = np.full(2 * len(index.terms), np.iinfo(np.uint64).max, np.uint64)
        self.kept: dict[int, list[Passage]] = defaultdict(list)

    def find(self, chunk: Chunk) -> tuple[ChunkSurvey, list[tuple[int, Passage]]]:
        batch, verdicts = self._model.read(chunk)
        renumbered = self._index.renumbered(batch, self._model.file.vocabulary)
        words, found = renumbered.ids, self._index.matches(renumbered)
        wanted = self._is_wanted[found.terms]
        positions, terms = found.positions[wanted], found.terms[wanted]
        rows = found.documents(batch)[wanted]
        starts = np.maximum(positions - _CONTEXT, batch.offsets[rows])
        stops = np.minimum(positions + self._lengths[terms] + _CONTEXT, batch.offsets[rows + 1])
        totals = np.concatenate([[0], verdicts.scores.cumsum(dtype=np.float64)])
        hashes = np.insert(_scrambled(words.astype(np.uint64)).cumsum(), 0, 0)
        slots = 2 * terms + (totals[stops] > totals[starts])
        draws = _scrambled(hashes[stops] - hashes[starts] + terms.astype(np.uint64))

        best = np.flatnonzero(draws < self._cut_offs[slots])
        best = best[np.unique(draws[best], return_index=True)[1]]
        best = best[np.argsort(slots[best], kind="stable")]
        best = best[np.arange(len(best)) - np.searchsorted(slots[best], slots[best]) < PER_SIDE]
        passages = []
        for i in best.tolist():
            row, start, at = int(rows[i]), int(starts[i]), int(positions[i] - starts[i])
            place = f"{PurePath(chunk.files[row]).name}, line {chunk.lines[row]}"
            first, own = start - int(batch.offsets[row]), range(at, at + self._lengths[terms[i]])
            passage = Passage(
                int(draws[i]),
                place,
                chunk.texts[row],
                first,
                verdicts.scores[start : stops[i]].copy(),
                own,
            )
            passages.append((int(slots[i]), passage))
        return ChunkSurvey.judged(chunk, batch, verdicts), passages

    def keep(self, slot: int, passage: Passage) -> None:
        kept = self.kept[slot]
        if all(other.draw != passage.draw for other in kept):
            kept[:] = sorted([*kept, passage], key=lambda p: p.draw)[:PER_SIDE]
            if len(kept) == PER_SIDE:
                self._cut_offs[slot] = kept[-1].draw

    def cut_all(self, tokenizer: Tokenizer) -> None:
        by_document = defaultdict(list)
        for passages in self.kept.values():
            for passage in passages:
                if not passage.pieces:
                    by_document[passage.document].append(passage)
        for document, passages in by_document.items():
            tokens = tokenizer.tokens(document)
            for passage in passages:
                passage.cut(tokens)


def sample_passages(
    index: TermIndex,
    wanted: Collection[str],
    documents: Documents,
    model: LoadedModel,
    runner: Runner,
    progress: Progress,
) -> tuple[dict[Slot, list[Passage]], Survey]:
    sampler, survey, held = _Sampler(index, wanted, model), Survey(documents, progress), 0
    for met, passages in runner.read(sampler.find, documents, [], progress):
        survey.add(met)
        for slot, passage in passages:
            sampler.keep(slot, passage)
        held += sum(map(len, {passage.document for _, passage in passages}))
        if held > _MOST_CHARACTERS_HELD:
            sampler.cut_all(model.tokenizer)
            held = 0
    sampler.cut_all(model.tokenizer)
    survey.finish(model)
    return {
        (index.terms[slot // 2], bool(slot % 2)): kept for slot, kept in sampler.kept.items()
    }, survey
