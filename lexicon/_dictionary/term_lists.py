"""Lists of terms: our dictionaries as a spreadsheet leaves them, and anyone's two columns."""

import csv
import math
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path
from typing import NamedTuple, get_args

from lexicon import _limits
from lexicon._choices import Kind, Polarity
from lexicon._corpus.columns import Column
from lexicon._corpus.corpus import Corpus
from lexicon._corpus.files import format_of
from lexicon._corpus.formats import open_table
from lexicon._corpus.source import Source, open_source
from lexicon._corpus.table import Table
from lexicon._dictionary.entry import COLUMNS, Entry, polarity_of
from lexicon._errors import LexiconError
from lexicon._output import unescape_formula

REMOVE = "remove"
_NAMED_SCORES = {"positive": 1.0, "negative": -1.0, "neutral": 0.0}
_POLARITIES: dict[str, Polarity] = {
    "positive": "positive",
    "negative": "negative",
    "neutral": "neutral",
}
_KINDS: dict[str, Kind] = {kind: kind for kind in get_args(Kind)}
_TERM = Column("term", None, ["term", "word terms words token phrase"])
_SCORE = Column("score", None, ["score", "value valence weight", "polarity sentiment"])
_EVIDENCE = COLUMNS[3:]
_LARGEST_SCORE = 1e12


class Row(NamedTuple):
    place: str
    term: str
    score: str
    others: dict[str, str]


class _HeaderOfList(Column):
    """Beside a score, "word" is a term and no name of a column."""

    def matches(self, header: Sequence[str]) -> list[int]:
        has_score = any(_number(cell) is not None for cell in header[:2])
        return [] if has_score else _TERM.matches(header)


def open_list(path: Path) -> AbstractContextManager[Source]:
    return open_source(path, cure='save it as UTF-8 (in a spreadsheet, "CSV UTF-8")')


def _number(cell: str) -> float | None:
    try:
        number = float(cell.replace(",", ".").replace("−", "-"))
    except ValueError:
        return _NAMED_SCORES.get(cell.strip().lower())
    return number if math.isfinite(number) and abs(number) < _LARGEST_SCORE else None


def _count(cell: str) -> int | None:
    digits = cell if cell.isdecimal() else "".join(filter(str.isdecimal, cell.removesuffix(".0")))
    return int(digits) if 0 < len(digits) < 19 else None


def _is_score(cell: str) -> bool:
    return _number(cell) is not None or cell.strip().lower() == REMOVE


def _open_table(path: Path, source: Source) -> Table:
    kind = format_of(path) or "csv"
    if kind == "csv":
        lines = (line[: 1 << 16] for line in source.lines() if line.strip())
        first_line = list(islice(lines, 1))
        for delimiter in "\t;, ":
            cells = next(csv.reader(first_line, delimiter=delimiter), [])
            if len(cells) > 1 and _is_score(cells[1]):
                table = open_table(
                    Corpus(path, header=False, delimiter=delimiter), kind, source, _TERM
                )
                return table._replace(names=["term", "score", *table.names[2:]])
    return open_table(Corpus(path), kind, source, _HeaderOfList("term"))


def _columns(table: Table, name: str) -> list[int]:
    found = [column.matches(table.names)[:1] for column in (_TERM, _SCORE)]
    if all(found):
        return [*found[0], *found[1]]
    if len(table.names) == 2:
        return [1, 0] if found[0] == [1] or found[1] == [0] else [0, 1]
    shown = ", ".join(repr(cell[:30]) for cell in table.names[:12])
    raise LexiconError(
        f"{name} is no list of terms (its columns: {shown}); it needs 'term' and 'score'"
    )


def read_rows(path: Path) -> Iterator[Row]:
    with open_list(path) as source:
        table = _open_table(path, source)
        columns = _columns(table, source.name)
        others = {name: i for name in _EVIDENCE for i in Column(name, name).matches(table.names)}
        for count, (line, cells) in enumerate(table.records([*columns, *others.values()])):
            place = f"{source.name}, line {line}"
            if isinstance(cells, str):
                raise LexiconError(f"{place} {cells.partition(' (')[0]}; mend that row")
            if count == _limits.DICTIONARY_TERMS:
                raise LexiconError(f"{source.name} has over {count:,} terms, the limit; shorten it")
            term = unescape_formula(cells[0]).strip()
            if not term:
                raise LexiconError(f"{place} has no term; give it one, or delete the row")
            # A spreadsheet takes these two words for truth values, and saves them in capitals.
            term = term.lower() if term in ("TRUE", "FALSE") else term
            yield Row(place, term, cells[1], dict(zip(others, cells[2:], strict=True)))


def score_of(row: Row) -> float:
    score = _number(row.score)
    if score is None:
        raise LexiconError(
            f"{row.place} gives {row.term[:40]!r} the score {row.score[:20]!r}; make that a number"
        )
    return score


def entry_of(row: Row, rank: int) -> Entry:
    """A score that was edited out of its interval loses that interval."""
    score, cell = score_of(row), row.others.get
    low, high, specificity = (
        _number(cell(name, "")) for name in ("ci_low", "ci_high", "specificity")
    )
    polarity = _POLARITIES.get(cell("polarity", "").strip().lower())
    if low is None or high is None:
        low = high = None
    elif not low - 0.01 <= score <= high + 0.01:
        low = high = polarity = None
    documents, occurrences, top_positive, top_negative = (
        _count(cell(name, ""))
        for name in ("documents", "occurrences", "top_positive", "top_negative")
    )
    polarity = polarity or polarity_of(
        score if low is None else low, score if high is None else high
    )
    kind = _KINDS.get(cell("kind", "").strip().lower())
    family, theme = (unescape_formula(cell(name, "")).strip() or None for name in COLUMNS[-2:])
    evidence = low, high, documents, occurrences, specificity, top_positive, top_negative
    return Entry(rank, row.term, score, polarity, *evidence, kind, family, theme)
