"""Opinions as Python objects, and as a table."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Literal

from lexicon._output.frames import frame_of
from lexicon._output.tables import Columns

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, slots=True)
class Opinion:
    """What a document says is good or bad, and of what. There is one for each target.

    The `opinion` is `text[opinion_start:opinion_end]`, and likewise the `target`, if it has one.
    `score` is the log-odds of praise against complaint.

    >>> found = lexicon.opinions(["The staff were rude."])[0]
    >>> found.target, found.opinion, found.polarity
    ('staff', 'rude', 'negative')
    """

    id: str
    target: str | None
    opinion: str
    polarity: Literal["positive", "negative"]
    score: float
    target_start: int | None
    target_end: int | None
    opinion_start: int
    opinion_end: int


COLUMNS = [field.name for field in fields(Opinion)]
TYPES = {"target": str, "score": float} | dict.fromkeys(COLUMNS[-4:], int)


class Opinions(list[Opinion]):
    """The `Opinion`s of a corpus, in the order of its text.

    >>> lexicon.opinions(["A sturdy pan"]).to_frame().columns[:3].tolist()
    ['id', 'target', 'opinion']
    """

    def to_frame(self) -> DataFrame:
        """A pandas frame with the columns of the CSV file."""
        return frame_of(self, COLUMNS)


def opinions_of(columns: Columns) -> Iterator[Opinion]:
    return map(Opinion, *columns)
