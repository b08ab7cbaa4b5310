"""Scores as Python objects, and as CSV."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from lexicon._choices import Polarity
from lexicon._display.frames import frame_of
from lexicon._output import text_cell
from lexicon._scoring.scoring import Label, ScoredRows
from lexicon._tables import writer_of

if TYPE_CHECKING:
    from pandas import DataFrame

COLUMNS = ("id", "label", "probability", "score", "matches")


@dataclass(frozen=True, slots=True)
class Score:
    """One document's result. With no words, or no match, it has no label or score.

    A model gives the `probability` of positive, and its logit as the `score`. A dictionary gives
    the sum of its matches over the document's length, their number, and on request their `terms`.
    `label` is the score's side; `polarity` is that too, or "neutral" for a text with no opinion.

    >>> lexicon.score(["A sturdy pan"], dictionary={"sturdy": 1.5})[0].score
    0.5
    """

    id: str
    label: Label | None
    probability: float | None
    score: float | None
    matches: int | None
    terms: tuple[str, ...] | None = None
    polarity: Polarity | None = None


class Scores(list[Score]):
    """A `Score` for each document, in order.

    >>> reviews = pd.DataFrame({"text": ["Great pan", "Awful lid"]}, index=[7, 3])
    >>> reviews["label"] = lexicon.score(reviews["text"]).to_frame()["label"]
    >>> reviews.loc[3, "label"]
    'negative'
    """

    _index: Any = None  # Of the pandas column that was scored.

    def to_frame(self) -> DataFrame:
        """A pandas frame with the columns of the CSV file, and a scored column's own index."""
        has_terms = bool(self) and self[0].terms is not None
        frame = frame_of(self, [*COLUMNS, *["terms"] * has_terms, "polarity"])
        if self._index is not None:
            # By id, which stays right when the list has been sorted or thinned.
            frame.index = self._index[[int(score.id) - 1 for score in self]]
        return frame


def _where(values: NDArray[Any] | None, present: NDArray[np.bool_]) -> list[Any]:
    found = np.full(len(present), None)
    if values is not None:
        found[present] = values[present]
    return list(found)


def scores_of(chunks: Iterable[ScoredRows]) -> Iterator[Score]:
    for rows in chunks:
        scored = rows.scored
        numbers = (
            _where(values, scored.is_scored) for values in (scored.probabilities, scored.scores)
        )
        matches = repeat(None) if scored.matches is None else scored.matches.tolist()
        terms = scored.terms or repeat(None)
        yield from map(Score, rows.ids, rows.labels(), *numbers, matches, terms, rows.polarities())


def _decimals(values: NDArray[Any] | None, present: NDArray[np.bool_]) -> Iterable[str]:
    if values is None:
        return repeat("")
    cells = [f"{value:.6f}" for value in values.tolist()]
    for row in np.flatnonzero(~present).tolist():
        cells[row] = ""
    return cells


def _lines(rows: ScoredRows) -> str:
    scored = rows.scored
    columns = [
        rows.ids if "".join(rows.ids).isalnum() else map(text_cell, rows.ids),
        rows.labels(""),
        _decimals(scored.probabilities, scored.is_scored),
        _decimals(scored.scores, scored.is_scored),
        repeat("") if scored.matches is None else map(str, scored.matches.tolist()),
    ]
    if scored.terms is not None:
        columns.append([text_cell(", ".join(terms)) for terms in scored.terms])
    columns += [map(text_cell, cells) for cells in rows.cells]
    columns.append(rows.polarities(""))
    return "\n".join([*map(",".join, zip(*columns, strict=False)), ""])


def more_columns(lists_terms: bool, kept: Sequence[str]) -> list[str]:
    """A kept column whose name is taken, such as "label", becomes "input_label"."""
    names = [*COLUMNS, "terms"] if lists_terms else [*COLUMNS]
    for name in kept:
        while name.casefold() in map(str.casefold, [*names, "polarity"]):
            name = f"input_{name}"
        names.append(name)
    return [*names[len(COLUMNS) :], "polarity"]


def _typed_columns(rows: ScoredRows) -> list[Any]:
    scored, blank = rows.scored, [None] * len(rows.ids)
    numbers = (
        _where(None if values is None else np.round(values, 6), scored.is_scored)
        for values in (scored.probabilities, scored.scores)
    )
    matches = blank if scored.matches is None else scored.matches.tolist()
    terms = [] if scored.terms is None else [list(map(", ".join, scored.terms))]
    return [rows.ids, rows.labels(), *numbers, matches, *terms, *rows.cells, rows.polarities()]


def write_scores(
    chunks: Iterable[ScoredRows], more: Sequence[str], file: BinaryIO, kind: str
) -> None:
    if kind != "csv":
        types = {"probability": float, "score": float, "matches": int}
        with writer_of(kind, file, [*COLUMNS, *more], types) as write:
            for rows in chunks:
                write(_typed_columns(rows))
        return
    # Held back until the input proves readable.
    header = ",".join(map(text_cell, [*COLUMNS, *more])) + "\n"
    for rows in chunks:
        file.write((header + _lines(rows)).encode())
        header = ""
