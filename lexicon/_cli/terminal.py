"""Everything that the commands show in a terminal."""

import os
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TextIO

import click

from lexicon._base.errors import naming_file
from lexicon._base.progress import Advance, Progress
from lexicon._base.visible import visible
from lexicon._cli.flags import Flags


def say(text: str, *, error: bool = False) -> None:
    """Shows text that is already safe; colours go where the stream or NO_COLOR rules them out."""
    stream = sys.stderr if error else sys.stdout
    with naming_file("write", "standard output"):
        click.echo(text, err=error, color=has_colour(stream))


def has_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def coloured(text: str, score: float, **style: Any) -> str:
    """Blue and orange, which the colour-blind can tell apart."""
    return click.style(text, fg=33 if score > 0 else 166, **style)


def width(cell: str) -> int:
    letters = (c for c in click.unstyle(cell) if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in letters)


def table(rows: Sequence[Sequence[str]], alignment: str) -> str:
    """`alignment` has < or > for each column."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]

    def padded(cell: str, size: int, side: str) -> str:
        space = " " * (size - width(cell))
        return cell + space if side == "<" else space + cell

    return "\n".join("  ".join(map(padded, row, widths, alignment)).rstrip() for row in rows)


class TerminalProgress(Progress):
    def __init__(self, quiet: bool, verbose: bool, flags: Flags) -> None:
        self.quiet, self.verbose, self._flags = quiet, verbose, flags

    def note(self, message: str) -> None:
        if not self.quiet:
            self._line(visible(message))

    def warn(self, message: str) -> None:
        self._line(f"Warning: {visible(message)}")

    def _line(self, text: str) -> None:
        # A bar may stand on this line; it draws itself again.
        clears = not self.quiet and sys.stderr.isatty()
        click.echo("\r\x1b[K" * clears + self._flags.named_in(text), err=True)

    @contextmanager
    def bar(self, title: str, total: int | None, unit: str) -> Iterator[Advance]:
        if self.quiet or not sys.stderr.isatty():
            yield lambda _: None
            return
        from tqdm import tqdm

        with tqdm(desc=title, total=total, unit=unit, unit_scale=unit == "B", leave=False) as bar:
            yield bar.update


@contextmanager
def destination(output: Path | None) -> Iterator[BinaryIO]:
    """The file, or else standard output."""
    if output:
        from lexicon._output.tables import packed_write

        with packed_write(output) as file:
            yield file
    else:
        with naming_file("write", "standard output"):
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()


def print_csv(rows: Any) -> None:
    from lexicon._output.tables import write_csv

    with destination(None) as file:
        write_csv(file, rows)


def goes_to_terminal(output: object) -> bool:
    return output is None and sys.stdout.isatty()
