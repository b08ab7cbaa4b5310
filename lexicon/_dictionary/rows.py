"""A row of a word list, and the entry that it stands for."""

import math
from typing import NamedTuple, get_args

from lexicon._base.choices import Kind, Polarity
from lexicon._base.errors import LexiconError
from lexicon._dictionary.entry import Entry, polarity_of
from lexicon._output.files import unescape_formula

REMOVE, UNDO = "remove", "undo"
CORRECTION, CODES = "correction", "codes"  # Among a row's other cells.
_NAMED_SCORES = {
    "positive": 1.0,
    "negative": -1.0,
    "neutral": 0.0,
    "pos": 1.0,
    "neg": -1.0,
    "neu": 0.0,
}
_POLARITIES: dict[str, Polarity] = {name: name for name in get_args(Polarity)}
_KINDS: dict[str, Kind] = {kind: kind for kind in get_args(Kind)}
_LARGEST_SCORE = 1e12


class Row(NamedTuple):
    place: str
    term: str
    score: str
    others: dict[str, str]


def number_of(cell: str) -> float | None:
    try:
        number = float(cell.replace(",", ".").replace("−", "-"))
    except ValueError:
        return _NAMED_SCORES.get(cell.strip().lower())
    return number if math.isfinite(number) and abs(number) < _LARGEST_SCORE else None


def is_score(cell: str) -> bool:
    return number_of(cell) is not None or cell.strip().lower() in (REMOVE, UNDO)


def _count(cell: str) -> int | None:
    digits = cell if cell.isdecimal() else "".join(filter(str.isdecimal, cell.removesuffix(".0")))
    return int(digits) if 0 < len(digits) < 19 else None


def _score_of(row: Row) -> float:
    score = number_of(row.score)
    if score is None:
        raise LexiconError(
            f"{row.place} gives {row.term[:40]!r} the score {row.score[:20]!r}; make that a number"
        )
    return score


def entry_of(row: Row, rank: int) -> tuple[Entry, bool]:
    """And whether its polarity and its score were at odds. The one that was edited wins."""
    if correction := row.others.get(CORRECTION, "").strip():
        others = row.others | dict.fromkeys(["polarity", "ci_low", "ci_high"], "")
        row = row._replace(score="0" if correction.lower() == REMOVE else correction, others=others)
    score, cell = _score_of(row), row.others.get
    if not row.others:
        return Entry(rank, row.term, score, polarity_of(score, score)), False
    measured = "ci_low", "ci_high", "specificity", "association"
    low, high, specificity, association = (number_of(cell(name, "")) for name in measured)
    stated = _POLARITIES.get(cell("polarity", "").strip().lower())
    own = polarity_of(score, score)
    is_opposed = {stated, own} == {"positive", "negative"}
    if low is None or high is None:
        low = high = None
    if low is not None and high is not None and not low - 0.01 <= score <= high + 0.01:
        low = high = stated = None
    elif is_opposed or (stated == "neutral" and low and high and low * high > 0):
        score, low, high, is_opposed = -score * (stated != "neutral") + 0.0, None, None, True
    polarity = stated or polarity_of(score if low is None else low, score if high is None else high)
    counted = "documents", "occurrences", "top_positive", "top_negative"
    documents, occurrences, top_positive, top_negative = (
        _count(cell(name, "")) for name in counted
    )
    kind = _KINDS.get(cell("kind", "").strip().lower())
    family, theme = (unescape_formula(cell(n, "")).strip() or None for n in ("family", "theme"))
    evidence = low, high, documents, occurrences, specificity, top_positive, top_negative
    return Entry(
        rank, row.term, score, polarity, *evidence, kind, family, theme, association
    ), is_opposed
