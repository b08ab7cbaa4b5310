"""One file, a stretch of one, or standard input, as bytes and as text."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import shutil
import sys
import tempfile
import zlib
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from lexicon import _limits
from lexicon._errors import LexiconError, naming_file, needs_extra

STANDARD_INPUT = Path("-")
ENCODING_CURE = (
    "name the file's encoding with `encoding` (such as cp1252 or utf-16), or pass "
    "`encoding_errors='replace'` if only a few bytes are bad"
)
_READ_BYTES, _PIECE_CHARACTERS = 1 << 16, 1 << 20
_LINE_END = re.compile(r"\r\n?|\n")


def _open_zstd(file: BinaryIO) -> Any:
    with needs_extra("formats", "reading zst"):
        import pyarrow
    return pyarrow.CompressedInputStream(file, "zstd")


_DECOMPRESSORS: dict[bytes, Callable[[BinaryIO], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ": lzma.open,
    rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18": _open_zstd,
}


def check_expansion(name: str, packed: int, unpacked: int) -> None:
    if unpacked > max(_limits.EXPANSION_CHECKED_FROM, _limits.EXPANSION * packed):
        raise LexiconError(
            f"{name} unpacks to over {_limits.EXPANSION} times its size, which real text does "
            "not; if you trust it, save it uncompressed"
        )


def too_long(place: str) -> LexiconError:
    return LexiconError(
        f"{place} is longer than {_limits.DOCUMENT_CHARACTERS:,} characters, the limit of a "
        "document; split it into several"
    )


class _Metered(io.RawIOBase):
    """Reads through `read`, and leaves the file behind it open."""

    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read = read

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        content = self._read(len(buffer))
        buffer[: len(content)] = content
        return len(content)


@dataclass(frozen=True)
class Source:
    name: str
    file: BinaryIO
    encoding: str
    errors: str
    encoding_cure: str
    start: int = 0
    stop: int = sys.maxsize
    is_comment: Callable[[str], bool] | None = None  # Such lines are read as empty ones.

    def decompressor(self) -> Callable[[BinaryIO], Any] | None:
        self.file.seek(0)
        head = self.file.read(10)
        return next((d for magic, d in _DECOMPRESSORS.items() if re.match(magic, head)), None)

    def bytes_read(self) -> int:
        return self.file.tell() - self.start

    def stream(self) -> BinaryIO:
        """The bytes from the start, unpacked. One reading at a time."""
        decompressor = self.decompressor()
        self.file.seek(self.start)
        stored = _Metered(lambda size: self.file.read(min(size, self.stop - self.file.tell())))
        if decompressor is None:
            return io.BufferedReader(stored, _READ_BYTES)
        unpacking, unpacked = decompressor(io.BufferedReader(stored)), 0

        def unpack(size: int) -> bytes:
            nonlocal unpacked
            try:
                content: bytes = unpacking.read(size)
            except (EOFError, OSError, zlib.error, lzma.LZMAError) as error:
                raise LexiconError(
                    f"{self.name} is damaged or cut short; fetch it again"
                ) from error
            unpacked += len(content)
            check_expansion(self.name, self.bytes_read(), unpacked)
            return content

        return io.BufferedReader(_Metered(unpack), _READ_BYTES)

    def codec(self) -> str:
        """A byte order mark states the encoding."""
        import webencodings

        given = webencodings.Encoding(self.encoding, codecs.lookup(self.encoding))
        stated = webencodings.decode(replace(self, start=0).stream().read(3), given, "ignore")[1]
        if stated is given or given.codec_info.name.startswith("utf-32"):
            return self.encoding
        return "utf-8-sig" if stated.name == "utf-8" else "utf-16"

    def pieces(self, size: int = 0) -> Iterator[str]:
        """All text, in pieces that need not end with a line."""
        encoding = self.codec()
        text = io.TextIOWrapper(self.stream(), encoding, self.errors)
        try:
            with naming_file("read", self.name):
                yield from iter(partial(text.read, size or _PIECE_CHARACTERS), "")
        except UnicodeError:
            self._check_lines()
            raise

    def blocks(self, size: int) -> Iterator[bytes]:
        """All text as UTF-8, in blocks of whole lines."""
        held, is_first, is_checked = list[bytes](), True, False
        for piece in self._as_utf8(size):
            if is_first and b"\0" in piece.partition(b"\n")[0]:
                raise self._not_text(1, "holds NUL bytes")
            # A carriage return at the very end may have its line feed still to come.
            end, is_first = max(piece.rfind(b"\n"), piece.rfind(b"\r", 0, -1)) + 1, False
            if not is_checked and sum(map(len, held)) + len(piece) > _limits.DOCUMENT_CHARACTERS:
                is_checked = True
                self._check_lines()
            if end:
                yield b"".join([*held, memoryview(piece)[:end]])
                held = []
            held.append(piece[end:])
        if any(held):
            yield b"".join(held)

    def _check_lines(self) -> None:
        """A slower reading, which names the line of any fault."""
        place = self.file.tell()
        deque(self.lines(), 0)
        self.file.seek(place)

    def _as_utf8(self, size: int) -> Iterator[bytes]:
        if self.codec() != "utf-8-sig" or self.errors != "strict":
            yield from (piece.encode(errors="replace") for piece in self.pieces(size))
            return
        decoder, stream = codecs.getincrementaldecoder("utf-8")(), self.stream()
        with naming_file("read", self.name):
            mark = stream.read(len(codecs.BOM_UTF8)).removeprefix(codecs.BOM_UTF8)
            try:
                for piece in chain(
                    [mark + stream.read(size)], iter(partial(stream.read, size), b"")
                ):
                    decoder.decode(piece)
                    yield piece
                decoder.decode(b"", final=True)
            except UnicodeError:
                self._check_lines()
                raise

    def lines(self) -> Iterator[str]:
        """All lines from the start, with their line ends."""
        lines, is_comment = self._lines(), self.is_comment
        return ("\n" if is_comment(line) else line for line in lines) if is_comment else lines

    def _lines(self) -> Iterator[str]:
        encoding = self.codec()
        text = io.TextIOWrapper(self.stream(), encoding, self.errors, "")
        text._CHUNK_SIZE = _READ_BYTES  # type: ignore[attr-defined]
        longest = _limits.DOCUMENT_CHARACTERS
        number = 0
        try:
            with naming_file("read", self.name):
                for number, line in enumerate(iter(partial(text.readline, longest + 1), ""), 1):
                    if number == 1 and "\0" in line:
                        raise self._not_text(1, "holds NUL bytes")
                    if len(line) > longest:
                        raise too_long(f"{self.name}, line {number}")
                    yield line
        except UnicodeDecodeError as error:
            read_ahead = error.object[: error.start].decode(
                error.encoding.replace("charmap", encoding), "replace"
            )
            number += 1 + len(_LINE_END.findall(read_ahead))
            raise self._not_text(number, f"is not valid {encoding.removesuffix('-sig')}") from error
        except UnicodeError as error:
            raise self._not_text(number + 1, f"is not valid {self.encoding}") from error

    def _not_text(self, line: int, fault: str) -> LexiconError:
        return LexiconError(f"{self.name}, line {line} {fault}; {self.encoding_cure}")


def codec(encoding: str, keyword: str = "encoding") -> str:
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        raise LexiconError(f"unknown `{keyword}` {encoding!r}; try cp1252 or utf-16") from None
    return "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding


def name_of(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


@contextmanager
def open_source(
    path: Path, encoding: str = "utf-8", errors: str = "strict", cure: str = ENCODING_CURE
) -> Iterator[Source]:
    name = name_of(path)
    with ExitStack() as stack:
        with naming_file("read", name):
            is_piped = path == STANDARD_INPUT
            file = sys.stdin.buffer if is_piped else stack.enter_context(path.open("rb"))
            if is_piped or not file.seekable():
                # Only a pass over a whole table tells how it is quoted, so it is read twice.
                copy = stack.enter_context(tempfile.TemporaryFile())
                shutil.copyfileobj(file, copy)
                file = copy
        yield Source(name, file, codec(encoding), errors, cure)
