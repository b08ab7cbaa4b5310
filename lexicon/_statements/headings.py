"""Statements in the answer to a question, which may give them their kind."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexicon._base.arrays import Ids, Integers, Offsets
from lexicon._base.choices import Ask
from lexicon._corpus.input.no_answer import says_nothing
from lexicon._statements.opinions import Kind
from lexicon._statements.table import Statements

_KINDS = {
    "anything": Kind.NONE,
    "likes": Kind.PRAISE,
    "dislikes": Kind.COMPLAINT,
    "wishes": Kind.REQUEST,
}
_CLEAR = 3.0  # An opinion with a score of this size keeps its side.
_GIVEN = 2.0  # The size of a score that a question gives.
_ITEM = 4  # Words. A longer clause with no side may only be telling a story.


class Headed(NamedTuple):
    """An answer, with what its question asks for."""

    row: int
    start: int
    end: int
    question: str
    ask: Ask


def answer_places(answers: Sequence[Headed], rows: Integers, starts: Ids) -> Integers:
    """For each place in a document, the answer that it lies in, or -1."""
    in_rows, firsts, lasts = np.array([each[:3] for each in answers], np.int64).reshape(-1, 3).T
    places = np.searchsorted(in_rows << 32 | firsts, rows << 32 | starts, "right") - 1
    return np.where(
        (np.append(in_rows, -1)[places] == rows) & (starts < np.append(lasts, 0)[places]),
        places,
        -1,
    )


def under_headings(
    found: Statements,
    answers: Sequence[Headed],
    texts: Sequence[str],
    offsets: Offsets,
    characters: tuple[Ids, Ids],
) -> Statements:
    """A question decides what has no clear side, and makes a bare item such as "the lift" an
    opinion. `characters` are the tokens' starts and ends in their documents."""
    rows, starts, ends = (
        found.rows(offsets),
        characters[0][found.starts],
        characters[1][found.ends - 1],
    )
    places, lengths = answer_places(answers, rows, starts), found.ends - found.starts
    asked = np.array([*(_KINDS[each.ask] for each in answers), Kind.NONE])[places]
    sides, is_empty = np.array([0, -1, -1, 1])[asked], np.zeros(len(rows), bool)
    for i in np.flatnonzero(sides).tolist():
        is_empty[i] = says_nothing(texts[rows[i]][starts[i] : ends[i]])
    is_headed = (sides != 0) & ~is_empty
    is_clear = (np.abs(found.scores) >= _CLEAR) & (found.opinion_starts >= 0)
    # Asked what they would like, people name good things: "better ventilation", "friendly staff".
    is_clear &= (asked != Kind.REQUEST) | (found.sides < 0) | found.is_verdict
    is_clear = is_headed & (is_clear | ((found.kinds == Kind.REQUEST) & (lengths > _ITEM)))
    # An answer that clearly goes against its question is taken as it stands.
    is_given = is_headed & ~is_clear & (found.sides != sides)
    is_given &= ~np.isin(places, places[is_clear & (found.sides != sides)])
    is_given &= (
        (lengths <= _ITEM) | (found.sides != 0) | ~np.isin(places, places[found.sides == sides])
    )
    is_item = is_headed & (found.opinion_starts < 0) & (is_given | (found.kinds != Kind.NONE))
    return found._replace(
        opinion_starts=np.where(is_item, found.starts, found.opinion_starts),
        opinion_ends=np.where(is_item, found.ends, found.opinion_ends),
        scores=np.where(is_given, _GIVEN * sides, found.scores).astype(np.float32),
        certainties=np.where(is_given | is_item, 1, found.certainties).astype(np.float32),
        kinds=np.where(
            is_given | (is_item & (asked == Kind.REQUEST) & (lengths <= _ITEM) & ~found.is_sure),
            asked,
            found.kinds,
        ).astype(np.int8),
    ).where(~is_empty)
