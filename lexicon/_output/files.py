"""Files that appear whole or not at all, and CSV that is safe to open in a spreadsheet."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from lexicon._base.errors import LexiconError, naming_file

# Text that already starts with apostrophes gets one more, so that unescaping is exact.
_FORMULA = re.compile(r"'*\s*[=+\-@\t\r]")
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')


def check_output(output: Path, inputs: Iterable[Path]) -> None:
    """Fail before the work, not after it."""
    with naming_file("write", output):
        _check_output(output, inputs)


def _check_output(output: Path, inputs: Iterable[Path]) -> None:
    if output.is_dir():
        raise LexiconError(f"cannot write {output}: it is a folder; name a file")
    if not output.parent.is_dir():
        raise LexiconError(f"cannot write {output}: there is no folder {output.parent}; create it")
    if output.is_file() and any(path.exists() and output.samefile(path) for path in inputs):
        raise LexiconError(f"{output} is also an input; choose another name for the output")
    if output.is_file() and not (output.stat().st_mode & 0o222 and os.access(output, os.W_OK)):
        raise LexiconError(f"cannot write {output}: it is read-only; choose another name")
    if output.is_file() or not output.exists():
        with tempfile.TemporaryFile(dir=output.resolve().parent):
            pass


def check_outputs(outputs: Iterable[Path | None], inputs: Sequence[Path]) -> None:
    seen = set()
    for output in filter(None, outputs):
        check_output(output, inputs)
        if output.resolve() in seen:
            raise LexiconError(f"two outputs would be written to {output}; give each its own name")
        seen.add(output.resolve())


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
        try:
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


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
