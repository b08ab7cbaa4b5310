"""A corpus through a model: chunks are tokenized and inferred side by side, and leave in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np

from lexicon import _native
from lexicon._corpus.corpus import PathLike, Row
from lexicon._engines.choice import Device, EngineName, start_engine
from lexicon._engines.engine import Inference
from lexicon._errors import LexiconError
from lexicon._model.model import Model
from lexicon._progress import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")

_LOW_COVERAGE = 0.7
_TOKENS_WORTH_ALL_THREADS = 1 << 20


def thread_count(threads: int | None) -> int:
    if threads is None:
        has_affinity = hasattr(os, "sched_getaffinity")
        return len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    if threads < 1:
        raise LexiconError("threads must be at least 1")
    return threads


def map_in_order(
    work: Callable[[Item], Result], items: Iterable[Item], threads: int
) -> Iterator[Result]:
    """Like Executor.map, but it reads only a little ahead, so that memory stays flat."""
    if threads == 1:
        yield from map(work, items)
        return
    pool = ThreadPoolExecutor(threads)
    pending: deque[Future[Result]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > 2 * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


@dataclass(frozen=True)
class Summary:
    """What a run read, and what it ran on."""

    documents: int
    words: int
    known_words: int
    engine: str

    @property
    def coverage(self) -> float:
        """The share of the words that the model knows."""
        return self.known_words / max(self.words, 1)


class Scanned(NamedTuple):
    rows: list[Row]
    batch: _native.Batch
    inference: Inference


class Scanner:
    def __init__(
        self,
        model: PathLike | Model | None,
        engine: EngineName = "auto",
        device: Device = "auto",
        threads: int | None = None,
    ) -> None:
        self.threads = thread_count(threads)
        self.model = model if isinstance(model, Model) else Model.load(model)
        self.engine = start_engine(self.model, engine, device)
        self.summary = Summary(0, 0, 0, self.engine.description)

    def scan(
        self, chunks: Iterable[list[Row]], finish: Callable[[Scanned], Result]
    ) -> Iterator[Result]:
        """`finish` runs in the worker threads."""

        def work(rows: list[Row]) -> tuple[int, int, int, Result]:
            batch = self.model.card.tokenizer.encode([row.text for row in rows], self.model.vocabulary)
            terms = batch.terms
            threads = self.threads if len(terms) > _TOKENS_WORTH_ALL_THREADS else 1
            result = finish(Scanned(rows, batch, self.engine.infer(terms, batch.offsets, threads)))
            return len(rows), len(terms), int(np.count_nonzero(terms < batch.known)), result

        for documents, words, known, result in map_in_order(work, chunks, self.threads):
            before = self.summary
            self.summary = Summary(
                before.documents + documents,
                before.words + words,
                before.known_words + known,
                before.engine,
            )
            yield result

    def warn_of_low_coverage(self, progress: Progress) -> None:
        if self.summary.words and self.summary.coverage < _LOW_COVERAGE:
            progress.warn(
                f"{self.model.name} knows only {self.summary.coverage:.0%} of the words; if they "
                "are in another language, train a model for it with lexicon train"
            )
