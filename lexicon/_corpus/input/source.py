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
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

from lexicon import _native
from lexicon._base import limits
from lexicon._base.errors import LexiconError, naming_file, needs_extra

STANDARD_INPUT = Path("-")
ENCODING_CURE = (
    "name the file's encoding with `encoding` (such as cp1252 or utf-16), or pass "
    "`encoding_errors='replace'` if only a few bytes are bad"
)
_READ_BYTES, _PIECE_BYTES = 1 << 16, 1 << 20
_MOST_GROWTH = 4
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
    if unpacked > max(limits.EXPANSION_CHECKED_FROM, limits.EXPANSION * packed):
        raise LexiconError(
            f"{name} unpacks to over {limits.EXPANSION} times its size, which real text does "
            "not; if you trust it, save it uncompressed"
        )


def too_long(place: str) -> LexiconError:
    return LexiconError(
        f"{place} is longer than {limits.DOCUMENT_CHARACTERS:,} characters, the limit of a "
        "document; split it into several"
    )


def _fewest_characters(content: bytes) -> int:
    """Whether or not it is whole and valid. A line end at its very end does not count."""
    return max(len(content.decode(errors="ignore")), len(content) // 4) - 1


class _Metered(io.RawIOBase):
    """Reads through `read_into`, and leaves the file behind it open."""

    def __init__(self, read_into: Callable[[memoryview], int]) -> None:
        self._read_into = read_into

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._read_into(memoryview(buffer))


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
        file: Any = self.file
        stored = _Metered(lambda buffer: file.readinto(buffer[: self.stop - file.tell()]))
        if decompressor is None:
            return io.BufferedReader(stored, _READ_BYTES)
        unpacking, unpacked = decompressor(io.BufferedReader(stored)), 0

        def unpack(buffer: memoryview) -> int:
            nonlocal unpacked
            try:
                size: int = unpacking.readinto(buffer)
            except (EOFError, OSError, zlib.error, lzma.LZMAError) as error:
                raise LexiconError(
                    f"{self.name} is damaged or cut short; fetch it again"
                ) from error
            unpacked += size
            check_expansion(self.name, self.bytes_read(), unpacked)
            return size

        return io.BufferedReader(_Metered(unpack), _READ_BYTES)

    def codec(self) -> str:
        """A byte order mark states the encoding."""
        import webencodings

        given = webencodings.Encoding(self.encoding, codecs.lookup(self.encoding))
        stated = webencodings.decode(replace(self, start=0).stream().read(3), given, "ignore")[1]
        if stated is given or given.codec_info.name.startswith("utf-32"):
            return self.encoding
        return "utf-8-sig" if stated.name == "utf-8" else "utf-16"

    def _contents(self, size: int) -> Iterator[bytes]:
        """Small pieces keep all threads busy with a short file. Those of a long one grow, as each
        has its own overhead, such as its distinct words."""
        stream, done = self.stream(), 0
        with naming_file("read", self.name):
            while content := stream.read(min(max(size, done // 8), _MOST_GROWTH * size)):
                done += len(content)
                yield content

    def _decoded(self, size: int) -> Iterator[str]:
        return codecs.iterdecode(self._contents(size), self.codec(), self.errors)

    def _line_after(self, characters: int) -> int:
        """Lines are counted only for a message, by a second reading."""
        count, last = 1, ""
        for piece in replace(self, errors="replace")._decoded(_READ_BYTES):
            count += len(_LINE_END.findall(last + piece[:characters])) - len(last)
            if (characters := characters - len(piece)) <= 0:
                break
            last = "\r" * piece.endswith("\r")
        return count

    def pieces(self, size: int = _PIECE_BYTES) -> Iterator[str]:
        """All text, in pieces that need not end with a line."""
        done = 0
        try:
            for piece in self._decoded(size):
                if not done and "\0" in piece.partition("\n")[0]:
                    raise self._not_text(1, "holds NUL bytes")
                done += len(piece)
                yield piece
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                done += len(error.object[: error.start].decode(self.codec(), "replace"))
            fault = f"is not valid {self.codec().removesuffix('-sig')}"
            raise self._not_text(self._line_after(done), fault) from error

    def _whole_lines(self, size: int) -> Iterator[bytes]:
        """A file of UTF-8 is not decoded, and so is not yet checked."""
        held, in_line = list[bytes | memoryview](), 0
        is_utf8 = (self.codec(), self.errors) == ("utf-8-sig", "strict")
        recoded = (piece.encode(errors="replace") for piece in self.pieces(size))
        for content in self._contents(size) if is_utf8 else recoded:
            # A carriage return at the very end may have its line feed still to come.
            feed = content.rfind(b"\n")
            if end := max(feed, content.rfind(b"\r", feed + 1, -1)) + 1:
                yield b"".join([*held, memoryview(content)[:end]])
                held = []
            held.append(content[end:])
            in_line = 0 if end else in_line + _fewest_characters(content)
            if in_line > limits.DOCUMENT_CHARACTERS:
                break  # That line is refused, so the rest of it need not be held.
        yield b"".join(held)

    def _checked(self, size: int) -> Iterator[bytes]:
        for number, block in enumerate(self._whole_lines(size)):
            if not number and b"\0" in block.partition(b"\n")[0] and _native.is_utf8(block):
                raise self._not_text(1, "holds NUL bytes")
            if len(block) > limits.DOCUMENT_CHARACTERS:
                lengths = [len(line.decode(errors="replace")) for line in block.splitlines()]
                if max(lengths) > limits.DOCUMENT_CHARACTERS:
                    before = sum(
                        len(b.splitlines()) for b in islice(self._whole_lines(size), number)
                    )
                    raise too_long(f"{self.name}, line {before + lengths.index(max(lengths)) + 1}")
            if not _native.is_utf8(block):
                deque(self.pieces(), 0)  # Decoding fails, and names the line.
            yield block

    def blocks(self, size: int) -> Iterator[bytes]:
        """All text as UTF-8, in blocks of whole lines."""
        blocks = self._checked(size)
        first = next(blocks).removeprefix(codecs.BOM_UTF8)
        yield from map(self._without_comments, filter(None, chain([first], blocks)))

    def _without_comments(self, block: bytes) -> bytes:
        if not (is_comment := self.is_comment):
            return block
        return b"".join(b"\n" if is_comment(x.decode()) else x for x in block.splitlines(True))

    def lines(self) -> Iterator[str]:
        """All lines from the start, with their line ends."""
        for block in self.blocks(_READ_BYTES):
            yield from map(bytes.decode, block.splitlines(True))

    @contextmanager
    def aside(self) -> Iterator[None]:
        """For another reading in the middle of one."""
        place = self.file.tell()
        yield
        self.file.seek(place)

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
