"""Files that appear whole or not at all, and CSV that is safe to open in a spreadsheet."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO, cast

from lexicon._base.errors import LexiconError, naming_file
from lexicon._corpus.input.source import STANDARD_INPUT

# Text that already starts with apostrophes gets one more, so that unescaping is exact.
_FORMULA = re.compile(r"'*\s*[=+\-@\t\r]")
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')

_DRAFTS = ContextVar[list[tuple[Path, Path]] | None]("drafts", default=None)  # With their paths.


def _is_same(output: Path, read: Path) -> bool:
    with suppress(OSError):
        return os.path.samestat(
            output.stat(), os.fstat(0) if read == STANDARD_INPUT else read.stat()
        )
    return False


def check_writable(output: Path, inputs: Iterable[Path]) -> None:
    """Fail before the work, not after it."""
    with naming_file("write", output):
        _check_writable(output, inputs)


def _check_writable(output: Path, inputs: Iterable[Path]) -> None:
    if output.is_dir():
        raise LexiconError(f"cannot write {output}: it is a folder; name a file")
    if not output.parent.is_dir():
        raise LexiconError(f"cannot write {output}: there is no folder {output.parent}; create it")
    if output.is_file() and any(_is_same(output, path) for path in inputs):
        raise LexiconError(f"{output} is also an input; choose another name for the output")
    if output.is_file() and not (output.stat().st_mode & 0o222 and os.access(output, os.W_OK)):
        raise LexiconError(f"cannot write {output}: it is read-only; choose another name")
    if output.is_file() or not output.exists():
        with tempfile.TemporaryFile(dir=output.resolve().parent):
            pass


@contextmanager
def written_together() -> Iterator[None]:
    """The files written inside appear together at its end, or none does. So an interrupt cannot
    leave new findings beside old evidence."""
    if _DRAFTS.get() is not None:
        yield
        return
    drafts = list[tuple[Path, Path]]()
    token = _DRAFTS.set(drafts)
    try:
        yield
        try:
            _publish(drafts)
        except KeyboardInterrupt:
            _publish(drafts)
            raise
    finally:
        _DRAFTS.reset(token)
        for draft, _ in drafts:
            draft.unlink(missing_ok=True)


def _publish(drafts: Iterable[tuple[Path, Path]]) -> None:
    for draft, path in drafts:
        with naming_file("write", path):
            if draft.exists():
                draft.replace(path.resolve())


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    with naming_file("write", path):
        if path.exists() and not path.is_file():
            # A rename would replace the device or pipe itself.
            with path.open("wb") as stream:
                yield stream
            return
        target = path.resolve()
        draft = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.part")
        with written_together(), ExitStack() as unless_whole:
            unless_whole.callback(draft.unlink, missing_ok=True)
            cast(list[tuple[Path, Path]], _DRAFTS.get()).append((draft, path))
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            unless_whole.pop_all()


def text_cell(text: str) -> str:
    """Users' text as a CSV cell. Semicolons and tabs are quoted too: spreadsheets split on them."""
    if _FORMULA.match(text) and not _NUMBER.fullmatch(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def text_cells(texts: Sequence[str]) -> Sequence[str]:
    texts = list(texts)
    cells = {text: text_cell(text) for text in set(texts) if not text.replace(" ", "").isalnum()}
    return [cells.get(text, text) for text in texts] if cells else texts


def unescape_formula(cell: str) -> str:
    is_escaped = cell.startswith("'") and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell[1:])
    return cell[1:] if is_escaped else cell
