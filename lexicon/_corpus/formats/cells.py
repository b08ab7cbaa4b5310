"""What the formats whose cells have types share."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, cast

from lexicon._base.errors import LexiconError
from lexicon._corpus.input.source import Source


def cell_text(value: object, errors: str = "strict") -> str:
    """As a CSV export would have it."""
    if value is None or (isinstance(value, float) and value != value):
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, list):
        return ", ".join(cell_text(item, errors) for item in value)
    return value.decode("utf-8", errors) if isinstance(value, bytes) else str(value)


def unpacked(source: Source) -> BinaryIO:
    """Its bytes, to be read in any order."""
    if not source.decompressor():
        source.file.seek(0)
        return source.file
    copy = tempfile.SpooledTemporaryFile(1 << 26)  # noqa: SIM115
    shutil.copyfileobj(source.stream(), copy)
    copy.seek(0)
    return cast(BinaryIO, copy)


@contextmanager
def refusing_damage(source: Source, kind: str) -> Iterator[None]:
    """Libraries fail on a damaged file in all manner of ways, and Rust's panic is no Exception."""
    try:
        yield
    except (LexiconError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:
        reason = str(error).partition("\n")[0][:100] or type(error).__name__
        raise LexiconError(
            f"{source.name} is not {kind}, or is damaged ({reason}); export it again, or name its "
            "format with `format`"
        ) from error
