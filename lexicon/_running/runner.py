"""Running a function over the parts of a job, side by side, with the results in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Any, Protocol, TypeVar

from lexicon._base.arguments import check_count
from lexicon._base.progress import Progress
from lexicon._corpus.documents import Documents
from lexicon._corpus.input.chunk import Chunk
from lexicon._corpus.input.columns import Column
from lexicon._corpus.reading import read_chunks

Item = TypeVar("Item")
Result = TypeVar("Result")

_WORTH_A_THREAD = 1 << 14  # Characters. Fewer are scored in the time that starting one takes.


class Runner(Protocol):
    """The work must pickle, and be safe to do twice: a cluster repeats a lost worker's."""

    threads: int

    def map(self, work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]: ...

    def read(
        self,
        work: Callable[[Chunk], Result],
        documents: Documents,
        wanted: Sequence[Column],
        progress: Progress,
    ) -> Iterator[Result]: ...


def thread_count(threads: int | None) -> int:
    if threads is None:
        has_affinity = hasattr(os, "sched_getaffinity")
        return len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    return check_count("threads", threads)


def in_order(futures: Iterable[Any], ahead: Callable[[], int]) -> Iterator[Any]:
    """The results, with only `ahead()` more futures started, so that memory stays flat."""
    pending: deque[Any] = deque()
    for future in futures:
        pending.append(future)
        while len(pending) > ahead():
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def meanwhile(work: Callable[[], Result], threads: int) -> Callable[[], Result]:
    """Starts the work beside the caller's own, if there is a thread for it. The function that it
    returns gives the result."""
    if threads == 1:
        return work
    pool = ThreadPoolExecutor(1)
    result = pool.submit(work).result
    pool.shutdown(wait=False)
    return result


class Threads:
    def __init__(self, threads: int | None = None) -> None:
        self.threads = thread_count(threads)

    def map(self, work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        # Even one thread's work leaves the main thread, which can then answer Ctrl-C at once.
        pool = ThreadPoolExecutor(self.threads)
        ahead = 0 if self.threads == 1 else 2 * self.threads
        try:
            yield from in_order((pool.submit(work, item) for item in items), lambda: ahead)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def read(
        self,
        work: Callable[[Chunk], Result],
        documents: Documents,
        wanted: Sequence[Column],
        progress: Progress,
    ) -> Iterator[Result]:
        chunks = read_chunks(documents, wanted, progress)
        for chunk in chunks:
            if chunk.size < _WORTH_A_THREAD:
                yield work(chunk)
            else:
                yield from self.map(work, chain([chunk], chunks))
