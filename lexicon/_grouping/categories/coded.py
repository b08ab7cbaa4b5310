"""Texts that people have coded, and the sheet on which they code a random sample."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexicon._base.arguments import ArgumentError, path_of
from lexicon._base.arrays import Truths
from lexicon._base.errors import LexiconError, suggestion
from lexicon._corpus.input.columns import Column, text_column
from lexicon._corpus.input.corpus import Corpus
from lexicon._dictionary.term_lists import listed_table
from lexicon._grouping.categories.frame import Frame, folded
from lexicon._grouping.categories.given import CodedLike

SHEET_COLUMNS = ["id", "text", "categories", "sample"]
_CODES = Column("categories", None, ["categories category", "codes code"])
_MARKS = dict.fromkeys(["1", "1.0", "x", "yes", "true"], True)
_MARKS |= dict.fromkeys(["", "0", "0.0", "no", "false"], False)
_DRAW = re.compile(r"s1-([0-9a-f]{8})-(\d{1,9})-(\d{1,15})")
_UNLIKELY = 1e-4


class Draw(NamedTuple):
    """What a sheet's `sample` cell records."""

    corpus: str  # A checksum of its texts, in their order.
    size: int  # Of the sample.
    number: int  # Of the document.

    def __str__(self) -> str:
        return f"s1-{self.corpus}-{self.size}-{self.number}"


class Coded(NamedTuple):
    texts: list[str]
    codes: Truths  # [text, category]
    draws: list[Draw | None]
    source: str
    paths: list[Path]


def _numbers(names: Iterable[str], known: Mapping[str, int], frame: Frame, place: str) -> list[int]:
    found = []
    for name in filter(None, map(str.strip, names)):
        if folded(name) not in known:
            cure = suggestion(name, frame.names) or "add it, or correct it; '|' joins several"
            raise LexiconError(
                f"{place} has the code {name[:60]!r}, which {frame.source} lacks; {cure}"
            )
        found.append(known[folded(name)])
    return found


def _reader_of(
    header: Sequence[str], frame: Frame, given: str | None, file: str
) -> Callable[[Sequence[str], str], list[int]]:
    """What gives a row's categories: a column of their names, or a column of marks for each."""
    known = {folded(name): number for number, name in enumerate(frame.names)}
    marks = {known[folded(name)]: at for at, name in enumerate(header) if folded(name) in known}
    if given or _CODES.matches(header):
        at = replace(_CODES, name=given, role="label").index(header, file)
        return lambda cells, place: _numbers(cells[at].split("|"), known, frame, place)
    if lacking := [name for number, name in enumerate(frame.names) if number not in marks]:
        raise LexiconError(
            f"{file} has neither a column 'categories' nor one named {lacking[0]!r}; give the "
            "first, or a column of 0 and 1 for each category"
        )

    def marked(cells: Sequence[str], place: str) -> list[int]:
        if odd := [at for at in marks.values() if cells[at].casefold() not in _MARKS]:
            raise LexiconError(
                f"{place} has {cells[odd[0]][:20]!r} under {header[odd[0]]!r}; write 0 or 1"
            )
        return [number for number, at in marks.items() if _MARKS[cells[at].casefold()]]

    return marked


def _text_places(corpus: Corpus, header: Sequence[str], file: str) -> list[int]:
    if given := corpus._text_columns:
        return [text_column(name).index(header, file) for name in given]
    others = [i for i, name in enumerate(header) if name.casefold() not in SHEET_COLUMNS[::2]]
    if len(found := text_column(None).matches(header) or others) != 1:
        raise LexiconError(f"{file} does not tell which column holds the texts; name it 'text'")
    return found


_Row = tuple[str, list[int], Draw | None]


def _file_rows(path: Path, corpus: Corpus, frame: Frame, encoding: str | None) -> Iterable[_Row]:
    key = text_column(next(iter(corpus._text_columns), None))
    with listed_table(path, encoding, key, corpus) as (header, rows):
        numbers = _reader_of(header, frame, corpus.label_column, str(path))
        texts, sample = (
            _text_places(corpus, header, str(path)),
            Column("", "sample").matches(header),
        )
        for place, cells in rows:
            drawn = _DRAW.fullmatch(cells[sample[0]]) if sample else None
            draw = Draw(drawn[1], int(drawn[2]), int(drawn[3])) if drawn else None
            yield "\n".join(cells[i] for i in texts), numbers(cells, place), draw


def _check_finished(coded: Coded) -> None:
    """A blank cell means that no category applies, so a sheet that was left half done would teach
    that, and lower every share."""
    has_code = np.asarray(coded.codes.any(axis=1))
    if not has_code.any():
        raise LexiconError(f"no text in {coded.source} has a category; fill in 'categories'")
    done = int(np.flatnonzero(has_code)[-1]) + 1
    blank = (done - has_code.sum() + 1) / (done + 2)
    # Sorted by its codes, a finished sheet also ends in blanks.
    numbers = [draw.number for draw in coded.draws if draw]
    if numbers and numbers == sorted(numbers) and blank ** (len(has_code) - done) < _UNLIKELY:
        raise LexiconError(
            f"the last {len(has_code) - done:,} texts in {coded.source} have "
            "no category; code them, "
            "or delete their rows"
        )


def coded_of(given: CodedLike, frame: Frame, encoding: str | None) -> Coded:
    if isinstance(given, Mapping):
        known, paths = {folded(name): n for n, name in enumerate(frame.names)}, []
        if not all(isinstance(text, str) and isinstance(x, Iterable) for text, x in given.items()):
            raise ArgumentError("`coded` must map each text to the names of its categories")
        named = (x.split("|") if isinstance(x, str) else map(str, x) for x in given.values())
        numbers = (_numbers(names, known, frame, "`coded`") for names in named)
        rows: list[_Row] = [(*both, None) for both in zip(given, numbers, strict=True)]
    else:
        corpus = given if isinstance(given, Corpus) else Corpus(path_of("coded", given))
        paths = corpus._paths
        rows = [row for path in paths for row in _file_rows(path, corpus, frame, encoding)]
    codes = np.zeros((len(rows), len(frame.names)), bool)
    for own, (_, marked, _) in zip(codes, rows, strict=True):
        own[marked] = True
    source = ", ".join(map(str, paths)) or "the coded texts"
    coded = Coded([row[0] for row in rows], codes, [row[2] for row in rows], source, paths)
    _check_finished(coded)
    return coded
