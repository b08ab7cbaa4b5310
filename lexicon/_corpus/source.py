"""One file, or standard input, as lines of text."""

import codecs
import gzip
import io
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, cast

from lexicon._errors import LexiconError, naming_file

STANDARD_INPUT = Path("-")
_LINE_END = re.compile(r"\r\n?|\n")


@dataclass(frozen=True)
class Source:
    name: str
    file: BinaryIO
    is_gzip: bool
    encoding: str

    def lines(self) -> Iterator[str]:
        """All lines from the start, with their line ends. One reading at a time."""
        self.file.seek(0)
        stream = cast(BinaryIO, gzip.GzipFile(fileobj=self.file)) if self.is_gzip else self.file
        text = io.TextIOWrapper(stream, self.encoding, newline="")
        number = 0
        try:
            with naming_file("read", self.name):
                for number, line in enumerate(text, 1):
                    if number == 1 and "\0" in line:
                        raise self._not_text(1, "holds NUL bytes")
                    yield line
        except UnicodeDecodeError as error:
            read_ahead = error.object[: error.start].decode(error.encoding, "replace")
            number += 1 + len(_LINE_END.findall(read_ahead))
            raise self._not_text(number, f"is not valid {error.encoding}") from error
        except UnicodeError as error:
            raise self._not_text(number + 1, f"is not valid {self.encoding}") from error
        except (EOFError, zlib.error) as error:
            raise LexiconError(f"{self.name} is damaged or cut short; fetch it again") from error
        finally:
            if not text.closed:
                text.detach()

    def _not_text(self, line: int, fault: str) -> LexiconError:
        return LexiconError(
            f"{self.name}, line {line} {fault}; if the file is text, name its encoding with "
            "--encoding (such as cp1252 or utf-16), or save it as UTF-8"
        )


def _codec(encoding: str) -> str:
    try:
        "".encode(encoding)
    except LookupError:
        raise LexiconError(
            f"unknown --encoding {encoding!r}; try utf-8, cp1252 or utf-16"
        ) from None
    return "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding


@contextmanager
def open_source(path: Path, encoding: str) -> Iterator[Source]:
    name = "standard input" if path == STANDARD_INPUT else str(path)
    with ExitStack() as stack:
        with naming_file("read", name):
            is_piped = path == STANDARD_INPUT
            file = sys.stdin.buffer if is_piped else stack.enter_context(path.open("rb"))
            if is_piped or not file.seekable():
                # Only a pass over a whole table tells how it is quoted, so it is read twice.
                copy = stack.enter_context(tempfile.TemporaryFile())
                shutil.copyfileobj(file, copy)
                file = copy
            file.seek(0)
            is_gzip = file.read(2) == b"\x1f\x8b"
        yield Source(name, file, is_gzip, _codec(encoding))
