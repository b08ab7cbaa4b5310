"""The same work on a dask.distributed cluster."""

import logging
import operator
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any

from lexicon._base.errors import LexiconError, needs_extra
from lexicon._base.progress import Progress
from lexicon._corpus.documents import Documents, Files
from lexicon._corpus.input.chunk import Chunk, Remark
from lexicon._corpus.input.columns import RECORD, Column
from lexicon._corpus.reading import pass_on
from lexicon._running.runner import Item, Result, Runner, Threads, in_order, thread_count

_PATIENCE_SECONDS = 20
_SECONDS_TO_REPLACE_WORKERS, _SECONDS_BETWEEN_COUNTS = 15, 0.5
_PAUSED = "the workers of the cluster have paused for lack of memory; give each 1 GB or more"


def _read_shard(
    work: Callable[[Chunk], Result], wanted: Sequence[Column], shard: Files
) -> tuple[list[Result], int, list[Remark]]:
    results, size, remarks = [], 0, []
    for chunk in shard.chunks(wanted):
        results.append(work(chunk))
        size += chunk.bytes_read
        remarks += chunk.remarks
    return results, size, remarks


def _attempt(work: Callable[[Item], Result], item: Item) -> Result | LexiconError:
    """Bad input is no failure of the worker, which would log a traceback."""
    try:
        return work(item)
    except LexiconError as error:
        return error


def _failure(what: str) -> LexiconError:
    return LexiconError(f"{what}; see its logs. With `resume`, a build goes on where it stopped")


class _Task:
    """Dask's own future waits for ever when no worker is left, or its own has paused."""

    def __init__(self, client: Any, function: Callable[..., Any], *arguments: Any) -> None:
        self._client, self._call = client, (function, *arguments)
        self.future = self._asking(client.submit, *self._call, pure=False)

    def _asking(self, call: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        try:
            return call(*arguments, **options)
        except Exception as error:
            # Which error comes depends on the moment at which the scheduler went.
            if self._client.status == "running" and not isinstance(error, OSError):
                raise
            raise _failure("the cluster's scheduler is gone") from error

    def _is_done(self) -> bool:
        with suppress(TimeoutError):
            self.future.exception(timeout=1)
        return bool(self.future.done())

    def _workers(self) -> tuple[list[str], int]:
        """Those that run, and how many have paused for lack of memory."""
        asked = self._asking(
            self._client.sync,
            self._client.scheduler.identity,
            n_workers=-1,
            callback_timeout=_PATIENCE_SECONDS,
        )
        states = {address: worker["status"] for address, worker in asked["workers"].items()}
        return [a for a in states if states[a] == "running"], [*states.values()].count("paused")

    def result(self) -> Any:
        worker_seen = started = time.monotonic()
        is_moved = False
        while not self._asking(self._is_done):
            (running, paused), now = self._workers(), time.monotonic()
            worker_seen = now if running else worker_seen
            if now - worker_seen > _SECONDS_TO_REPLACE_WORKERS:
                raise _failure(_PAUSED if paused else "all workers of the cluster are gone")
            if (
                running
                and paused
                and now - started > _SECONDS_TO_REPLACE_WORKERS / 3 * (1 + 9 * is_moved)
            ):
                self.future = self._asking(
                    self._client.submit,
                    *self._call,
                    pure=False,
                    workers=running,
                    allow_other_workers=True,
                )
                started, is_moved = now, True
        return self._asking(self.future.result)


class Cluster:
    def __init__(self, client: Any) -> None:
        self._client, self._counted_at = client, time.monotonic()
        self.threads = max(sum(client.nthreads().values()), 1)

    def _tasks_ahead(self) -> int:
        """Workers may join at any time."""
        if time.monotonic() - self._counted_at > _SECONDS_BETWEEN_COUNTS:
            with suppress(Exception):  # The next task tells of a scheduler that is gone.
                counts = self._client.nthreads(callback_timeout=_PATIENCE_SECONDS)
                self.threads = max(sum(counts.values()), 1)
            self._counted_at = time.monotonic()
        return 4 * self.threads

    def map(self, work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        # As a task's result, the work is sent once, and outlives the worker that holds it.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            shared = _Task(self._client, partial, _attempt, work).future
        tasks = (_Task(self._client, operator.call, shared, item) for item in items)
        for result in in_order(tasks, self._tasks_ahead):
            if isinstance(result, LexiconError):
                raise result
            yield result

    def read(
        self,
        work: Callable[[Chunk], Result],
        documents: Documents,
        wanted: Sequence[Column],
        progress: Progress,
    ) -> Iterator[Result]:
        if not isinstance(documents, Files):
            raise LexiconError("a cluster reads files; save the texts, or leave out `scheduler`")
        with progress.bar("Reading", documents.size(), "B") as advance:
            for results, size, remarks in self.map(
                partial(_read_shard, work, wanted),
                documents.shards(any(c != RECORD for c in wanted)),
            ):
                pass_on(remarks, documents, progress)
                yield from results
                advance(size)


@contextmanager
def open_runner(scheduler: str | None, threads: int | None, progress: Progress) -> Iterator[Runner]:
    if scheduler is None:
        yield Threads(threads)
        return
    with needs_extra("cluster", "`scheduler`"):
        import distributed
        from distributed.comm import CommClosedError

    for logger in ("distributed", "distributed.client"):
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    with ExitStack() as stack:
        try:
            address: Any = scheduler
            if scheduler == "local":
                address = stack.enter_context(
                    distributed.LocalCluster(
                        n_workers=thread_count(threads),
                        threads_per_worker=1,
                        dashboard_address=None,
                        memory_limit=0,  # `memory` is the cap; at Dask's own, a worker pauses.
                        silence_logs=logging.CRITICAL,
                    )
                )
            client = stack.enter_context(
                distributed.Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False)
            )
            client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
        except (OSError, ValueError, RuntimeError) as error:
            raise LexiconError(
                f"found no Dask cluster with workers at {scheduler} ({error}); check `scheduler`"
            ) from error
        cluster = Cluster(client)
        progress.note(f"Running on Dask, with {cluster.threads} threads")
        try:
            yield cluster
        except (
            distributed.KilledWorker,
            distributed.CancelledError,
            CommClosedError,
            ImportError,
        ) as error:
            raise LexiconError(
                f"the cluster failed ({type(error).__name__}); see its logs, and check that each "
                "of its machines has this release of lexicon-toolkit"
            ) from error
