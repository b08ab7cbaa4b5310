import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Advance = Callable[[int], object]


class Progress:
    """Where long jobs tell how they are going. This one stays silent; the CLI's does not."""

    quiet, verbose = True, False

    def note(self, message: str) -> None:
        pass

    def warn(self, message: str) -> None:
        warnings.warn(message, stacklevel=2)

    @contextmanager
    def bar(self, title: str, total: int | None, unit: str) -> Iterator[Advance]:
        yield lambda _: None


_LISTENER: ContextVar[Progress] = ContextVar("progress")


def current_progress() -> Progress:
    return _LISTENER.get(Progress())


@contextmanager
def reporting_to(progress: Progress) -> Iterator[None]:
    """How the commands hear from the public functions, which take no such argument."""
    token = _LISTENER.set(progress)
    try:
        yield
    finally:
        _LISTENER.reset(token)
