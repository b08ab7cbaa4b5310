"""The passes over a whole spool. Each runs on its parts side by side, and their sums are added."""

import pickle
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial, reduce
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base import limits
from lexicon._base.arrays import Ids, Integers, Numbers, Truths
from lexicon._base.errors import LexiconError
from lexicon._base.progress import Progress
from lexicon._model.file import ModelFile
from lexicon._running.runner import Runner, Threads
from lexicon._running.workspace import Workspace, digest, random_name
from lexicon._spool.spool import Spool
from lexicon._spool.spooled import Bytes
from lexicon._terms.counting import residuals, tallies
from lexicon._terms.counting.residuals import KeptMatches
from lexicon._terms.counting.sums import Column, TermSums
from lexicon._terms.counting.terms import Terms

_CHUNKS_IN_A_PART, _CHUNKS_TO_RESUME = 512, 100
_MOST_COUNTERS = 1 << 22
# A phrase must stand in a document for each million words, which bounds how many there are.
_WORDS_PER_PHRASE_DOCUMENT = 1_000_000


@dataclass(frozen=True)
class _Pass:
    workspace: Workspace
    whole: tallies.Part
    identity: str
    function: Callable[..., None]
    arguments: tuple[Any, ...]

    def __call__(self, names: list[str]) -> Path:
        result = self.workspace.folder / digest(self.identity, names)
        if not result.exists():
            with self.workspace.writing(result.name) as draft:
                self.function(replace(self.whole, names=names), draft, *self.arguments)
        return result


def _total(parts: Iterable[Integers]) -> Integers:
    return reduce(np.add, parts)


def _lines(words: list[str]) -> bytes:
    return "".join(word + "\n" for word in words).encode()


def term_list(terms: Terms, is_matched: Truths) -> tallies.TermList:
    return tallies.TermList(_lines(terms.words), terms.places, terms.offsets, is_matched)


class PhraseSketch(NamedTuple):
    words: bytes
    longest: int
    edges: Bytes
    common: NDArray[np.uint64]
    min_docs: int


class LabelledMatches(NamedTuple):
    runner: Runner
    parts: list[KeptMatches]

    def moments(self, weights: Numbers) -> Numbers:
        work = partial(residuals.tally_moments, weights)
        return _total(self.runner.map(work, self.parts)) / residuals.UNIT

    def residuals(self, weights: Numbers, intercept: float) -> Numbers:
        work = partial(residuals.tally_residuals, weights, intercept)
        return _total(self.runner.map(work, self.parts)) / residuals.UNIT


class Passes:
    def __init__(
        self, spool: Spool, model: ModelFile, runner: Runner, memory: int, progress: Progress
    ) -> None:
        self._spool, self._runner, self._progress = spool, runner, progress
        self._memory = memory // runner.threads
        vocabulary, prior = model.vocabulary.to_lines(), model.card.calibration.prior
        self._whole = tallies.Part(spool.workspace.folder, [], vocabulary, spool.labels, prior)
        names = list(spool.names)
        rounds = -(
            -len(names)
            // (_CHUNKS_TO_RESUME if spool.workspace.is_kept else _CHUNKS_IN_A_PART)
            // runner.threads
        )
        count = min(rounds * runner.threads, len(names))
        self._parts = [names[first::count] for first in range(count)]

    def _run(self, title: str, function: Callable[..., None], *arguments: Any) -> list[Path]:
        workspace, labels = self._spool.workspace, self._spool.labels
        identity = random_name()
        if workspace.is_kept:
            identity = digest(title, labels and labels.meanings, pickle.dumps(arguments))
        results = []
        with self._progress.bar(title, len(self._parts), "part") as advance:
            for result in self._runner.map(
                _Pass(workspace, self._whole, identity, function, arguments), self._parts
            ):
                results.append(result)
                advance(1)
        return results

    def _added(self, title: str, compute: Callable[..., NDArray[Any]], *arguments: Any) -> Integers:
        return _total(
            np.fromfile(p, np.int64) for p in self._run(title, tallies.saving, compute, *arguments)
        )

    def _merged(
        self, runs: list[Path], min_docs: int, after_each_key: bytes
    ) -> tuple[bytes, TermSums]:
        def merge(runs: list[Path]) -> tuple[bytes, Integers]:
            with self._spool.workspace.writing(random_name()) as merged:
                if tallies.merge(runs, merged, min(min_docs, 1 << 62)) > limits.DICTIONARY_TERMS:
                    raise LexiconError(
                        f"over {limits.DICTIONARY_TERMS:,} terms, the limit of a dictionary, are "
                        "this common; raise `min_docs`"
                    )
                return _native.read_run(merged, after_each_key)

        ((keys, matrix),) = Threads(1).map(merge, [runs])
        return keys, TermSums(matrix)

    def length_sums(self) -> TermSums:
        sums = TermSums.of(self._added("Lengths", tallies.tally_lengths))
        return sums[sums.documents > 0]

    def word_sums(self, min_docs: int) -> tuple[list[str], TermSums]:
        """The commonest first."""
        runs = self._run("Words", tallies.count_words, self._memory)
        keys, sums = self._merged(runs, min_docs, b"\n")
        words, order = keys.decode().split("\n"), np.argsort(-sums.documents, kind="stable")
        return [words[i] for i in order.tolist()], sums[order]

    def phrase_sketch(
        self, words: list[str], longest: int, edges: Bytes, min_docs: int
    ) -> PhraseSketch:
        tokens, lines = self._spool.survey.tokens, _lines(words)
        min_docs = max(min_docs, tokens // _WORDS_PER_PHRASE_DOCUMENT)
        edges = np.append(edges[: (1 << _native.PHRASE_WORD_BITS) - 2], np.uint8(0))
        size = min(64 << tokens.bit_length(), _MOST_COUNTERS)
        sketches = self._run("Finding phrases", tallies.sketch_phrases, lines, longest, edges, size)
        return PhraseSketch(
            lines, longest, edges, tallies.common_counters(sketches, min_docs), min_docs
        )

    def phrase_sums(self, sketch: PhraseSketch) -> tuple[Ids, TermSums]:
        """Each phrase as three places among the words; a pair has -1 first."""
        *arguments, min_docs = sketch
        runs = self._run("Counting phrases", tallies.count_phrases, self._memory, *arguments)
        keys, sums = self._merged(runs, min_docs, b"")
        bits = _native.PHRASE_WORD_BITS
        shifted = np.frombuffer(keys, np.int64)[:, None] >> np.array([2 * bits, bits, 0])
        return ((shifted & (1 << bits) - 1) - 1).astype(np.int32), sums

    def term_sums(self, terms: tallies.TermList, keep: bool) -> tuple[TermSums, LabelledMatches]:
        """With `keep`, the matches in labelled documents are there to be read again."""
        results = self._run("Terms", tallies.tally_terms, terms, keep)
        size = (len(terms.offsets) - 1) * len(Column)
        sums = TermSums.of(_total(np.fromfile(path, np.int64, size) for path in results))
        kept = [KeptMatches(path, sums.matrix.nbytes) for path in results]
        return sums, LabelledMatches(self._runner, kept)

    def top_word_counts(self, words: list[str]) -> Integers:
        return self._added("Top words", tallies.tally_top_words, _lines(words)).reshape(2, -1)
