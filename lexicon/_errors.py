from collections.abc import Iterator
from contextlib import contextmanager


class LexiconError(Exception):
    """Bad input or a missing requirement. The message names the cause and the cure."""


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import of an optional dependency into its install command."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise LexiconError(
            f"{purpose} needs {error.name}, which is not installed; "
            f'in the project\'s folder, run: pip install ".[{extra}]"'
        ) from error


@contextmanager
def naming_file(action: str, name: object) -> Iterator[None]:
    """Report an error of the operating system with the file as the user named it."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        cure = "; check the path" if isinstance(error, FileNotFoundError) else ""
        raise LexiconError(f"cannot {action} {name}: {error.strerror or error}{cure}") from error
