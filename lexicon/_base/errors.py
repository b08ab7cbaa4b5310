import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class LexiconError(Exception):
    """Bad input or a missing requirement. The message names the cause and the cure.

    >>> try:
    ...     lexicon.build(["great pan"], min_docs=0)
    ... except lexicon.LexiconError as error:
    ...     print(error)
    `min_docs` must be a whole number of at least 1, not 0
    """


def install_hint(extra: str) -> str:
    return f'run: pip install "lexicon-toolkit[{extra}]" (in a checkout: ".[{extra}]")'


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import of an optional dependency into its install command."""
    try:
        yield
    except ModuleNotFoundError as error:
        missing = (error.name or extra).partition(".")[0]
        raise LexiconError(
            f"{purpose} needs {missing}, which is not installed; {install_hint(extra)}"
        ) from error
    except ImportError as error:
        raise LexiconError(
            f"{purpose} needs a package that does not load ({error}); {install_hint(extra)}"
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


@contextmanager
def refusing_surrogates() -> Iterator[None]:
    try:
        yield
    except UnicodeEncodeError as error:
        near = error.object[max(error.start - 20, 0) : error.end + 20]
        raise LexiconError(
            f"the text {near!a} is not valid Unicode; decode it with its true encoding"
        ) from error


def suggestion(name: str, known: Iterable[str]) -> str | None:
    folded = {choice.casefold(): choice for choice in known}
    near = difflib.get_close_matches(name.casefold(), folded, n=1)
    return f"did you mean {folded[near[0]]!r}?" if near else None
