"""Counting a whole spool: each pass runs on its parts side by side, and their sums are added."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexicon import _limits, _native
from lexicon._errors import LexiconError
from lexicon._model.model import Model
from lexicon._pipeline import passes, residuals
from lexicon._pipeline.runner import Runner, Threads
from lexicon._pipeline.spool import Spool
from lexicon._pipeline.sums import COLUMNS, Integers, Numbers, Sums
from lexicon._pipeline.workspace import Workspace, digest, random_name
from lexicon._progress import Progress
from lexicon._tokenizer import Offsets, Terms

_CHUNKS_IN_A_PART = 512
_MOST_COUNTERS = 1 << 22
# A phrase must stand in a document for each million words, which bounds how many there are.
_WORDS_PER_PHRASE_DOCUMENT = 1_000_000


@dataclass(frozen=True)
class _Pass:
    workspace: Workspace
    whole: passes.Part
    identity: str
    function: Callable[..., None]
    arguments: tuple[Any, ...]

    def __call__(self, names: list[str]) -> Path:
        result = self.workspace.folder / digest(self.identity, names)
        if not result.exists():
            with self.workspace.writing(result.name) as draft:
                self.function(replace(self.whole, names=names), draft, *self.arguments)
        return result


def _lines(words: list[str]) -> bytes:
    return "".join(word + "\n" for word in words).encode()


def term_list(words: list[str], places: Terms, offsets: Offsets) -> passes.TermList:
    return passes.TermList(_lines(words), places, offsets)


class Counting:
    def __init__(
        self, spool: Spool, model: Model, runner: Runner, memory: int, progress: Progress
    ) -> None:
        self._spool, self._runner, self._progress = spool, runner, progress
        self._memory = memory // runner.threads
        vocabulary, prior = model.vocabulary.to_lines(), model.card.calibration.prior
        self._whole = passes.Part(spool.workspace.folder, [], vocabulary, spool.labels, prior)
        names = list(spool.names)
        rounds = -(-len(names) // (_CHUNKS_IN_A_PART * runner.threads))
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
        first, *rest = self._run(title, passes.saving, compute, *arguments)
        total = np.fromfile(first, np.int64)
        for path in rest:
            total += np.fromfile(path, np.int64)
        return total

    def _merged(self, runs: list[Path], min_docs: int, after_each_key: bytes) -> tuple[bytes, Sums]:
        def merge(runs: list[Path]) -> tuple[bytes, Integers]:
            with self._spool.workspace.writing(random_name()) as merged:
                if passes.merge(runs, merged, min(min_docs, 1 << 62)) > _limits.DICTIONARY_TERMS:
                    raise LexiconError(
                        f"over {_limits.DICTIONARY_TERMS:,} terms, the limit of a dictionary, are "
                        "this common; raise --min-docs"
                    )
                return _native.read_run(merged, after_each_key)

        ((keys, matrix),) = Threads(1).map(merge, [runs])
        return keys, Sums(matrix)

    def lengths(self) -> Sums:
        sums = Sums(self._added("Lengths", passes.tally_lengths).reshape(-1, COLUMNS))
        return sums[sums.documents > 0]

    def words(self, min_docs: int) -> tuple[list[str], Sums]:
        """The commonest first."""
        keys, sums = self._merged(
            self._run("Words", passes.count_words, self._memory), min_docs, b"\n"
        )
        words, order = keys.decode().split("\n"), np.argsort(-sums.documents, kind="stable")
        return [words[i] for i in order.tolist()], sums[order]

    def phrases(self, words: list[str], longest: int, min_docs: int) -> tuple[Terms, Sums]:
        """Each as three places in `words`; a pair has -1 first."""
        tokens, lines = self._spool.survey.words, _lines(words)
        min_docs = max(min_docs, tokens // _WORDS_PER_PHRASE_DOCUMENT)
        size = min(64 << tokens.bit_length(), _MOST_COUNTERS)
        sketches = self._run("Finding phrases", passes.sketch_phrases, lines, longest, size)
        common = passes.common_counters(sketches, min_docs)
        runs = self._run(
            "Counting phrases", passes.count_phrases, self._memory, lines, longest, common
        )
        keys, sums = self._merged(runs, min_docs, b"")
        bits = _native.PHRASE_WORD_BITS
        places = (
            np.frombuffer(keys, np.int64)[:, None] >> np.array([2 * bits, bits, 0])
            & (1 << bits) - 1
        )
        return (places - 1).astype(np.int32), sums

    def terms(self, terms: passes.TermList) -> Sums:
        return Sums(self._added("Terms", passes.tally_terms, terms).reshape(-1, COLUMNS))

    def moments(self, terms: passes.TermList, weights: Numbers) -> Numbers:
        sums = self._added("Fitting", residuals.tally_moments, terms, weights)
        return sums.reshape(2, -1) / residuals.UNIT

    def residuals(self, terms: passes.TermList, weights: Numbers, intercept: float) -> Numbers:
        sums = self._added("Fitting", residuals.tally_residuals, terms, weights, intercept)
        return sums.reshape(2, -1) / residuals.UNIT

    def top_words(self, words: list[str]) -> Integers:
        return self._added("Top words", passes.tally_top_words, _lines(words)).reshape(2, -1)
