"""The files inside zip archives."""

import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from lzma import LZMAError
from pathlib import Path
from typing import BinaryIO, cast

from lexicon._base.errors import LexiconError, naming_file
from lexicon._corpus.input.source import check_expansion

ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, LZMAError, RuntimeError, EOFError, ValueError)
_HELD_IN_MEMORY = 1 << 22


@contextmanager
def _refusing_damage(path: Path) -> Iterator[None]:
    try:
        with naming_file("read", path):
            yield
    except ZIP_ERRORS as error:
        reason = "has a password" if "encrypted" in str(error) else "is damaged, or no zip file"
        raise LexiconError(f"{path} {reason}; unpack it, or fetch it again") from error


def members_of(path: Path) -> dict[str, int]:
    """Each file's name and size."""
    with _refusing_damage(path), zipfile.ZipFile(path) as archive:
        sizes = {part.filename: part.file_size for part in archive.infolist()}
    check_expansion(str(path), path.stat().st_size, sum(sizes.values()))
    return {name: size for name, size in sizes.items() if name and not name.endswith("/")}


class Archives(ExitStack):
    """It keeps the last archive open, whose list of files may be long."""

    _path: Path | None = None

    @contextmanager
    def unpacked(self, path: Path, member: str) -> Iterator[BinaryIO]:
        with tempfile.SpooledTemporaryFile(_HELD_IN_MEMORY) as copy:
            with _refusing_damage(path):
                if path != self._path:
                    self.close()
                    self._archive, self._path = self.enter_context(zipfile.ZipFile(path)), path
                with self._archive.open(member) as packed:
                    shutil.copyfileobj(packed, copy)
            yield cast(BinaryIO, copy)
