"""Scores as Python objects, and as CSV."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.choices import Polarity
from lexicon._base.errors import refusing_surrogates
from lexicon._output.files import text_cell, text_cells
from lexicon._output.frames import frame_of
from lexicon._output.tables import kept_names, writer_of
from lexicon._scoring.scoring import Label, ScoredRows
from lexicon._scoring.summary import GroupScore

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
    """A `Score` for each document, in order. With groups, `summary` has a `GroupScore` for each.

    >>> reviews = pd.DataFrame({"text": ["Great pan", "Awful lid"]}, index=[7, 3])
    >>> reviews["label"] = lexicon.score(reviews["text"]).to_frame()["label"]
    >>> reviews.loc[3, "label"]
    'negative'
    """

    summary: Sequence[GroupScore] = ()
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


def _lines(rows: ScoredRows) -> bytes:
    scored, ids = rows.scored, rows.given_ids or []
    columns = rows.cells if scored.terms is None else [[*map(", ".join, scored.terms)], *rows.cells]
    more = map(",".join, zip(*map(text_cells, columns), strict=True))
    numbers = scored.is_scored, scored.probabilities, scored.scores, scored.matches
    with refusing_surrogates():
        return _native.score_rows(rows.numbers, text_cells(ids), *numbers, more, scored.sides)


def more_columns(lists_terms: bool, kept: Sequence[str]) -> list[str]:
    terms = ["terms"] * lists_terms
    return [*terms, *kept_names([*COLUMNS, *terms, "polarity"], kept), "polarity"]


def _typed_columns(rows: ScoredRows) -> list[Any]:
    scored, blank = rows.scored, [None] * len(rows.ids)
    numbers = (
        _where(None if values is None else np.round(values, 6), scored.is_scored)
        for values in (scored.probabilities, scored.scores)
    )
    matches = blank if scored.matches is None else scored.matches.tolist()
    terms = [] if scored.terms is None else [list(map(", ".join, scored.terms))]
    return [
        rows.ids,
        rows.labels(),
        *numbers,
        matches,
        *terms,
        *map(list, rows.cells),
        rows.polarities(),
    ]


def write_scores(
    chunks: Iterable[ScoredRows],
    more: Sequence[str],
    file: BinaryIO,
    kind: str,
    may_be_integers: Callable[[str], bool],
) -> None:
    if kind != "csv":
        types = {"probability": float, "score": float, "matches": int}
        with writer_of(kind, file, [*COLUMNS, *more], types, None, may_be_integers) as write:
            for rows in chunks:
                write(_typed_columns(rows))
        return
    # Held back until the input proves readable.
    header = ",".join(map(text_cell, [*COLUMNS, *more])) + "\n"
    for rows in chunks:
        file.write(header.encode() + _lines(rows))
        header = ""
