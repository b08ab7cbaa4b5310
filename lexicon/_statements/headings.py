"""Statements in a column whose name gives a side, such as "cons"."""

from collections.abc import Sequence

import numpy as np

from lexicon._base.arrays import Ids, Offsets
from lexicon._corpus.sided_columns import SidedText, says_nothing
from lexicon._statements.opinions import Kind
from lexicon._statements.table import Statements

_CLEAR = 3.0  # A statement with a score of this size keeps its side.
_GIVEN = 2.0  # The size of a score that a heading gives.


def under_headings(
    found: Statements,
    stretches: Sequence[SidedText],
    texts: Sequence[str],
    offsets: Offsets,
    characters: tuple[Ids, Ids],
) -> Statements:
    """A heading decides what has no clear side, and makes a bare item such as "the lift" an opinion.
    `characters` are the tokens' starts and ends in their documents."""
    rows, (starts, ends) = (
        found.rows(offsets),
        (characters[0][found.starts], characters[1][found.ends - 1]),
    )
    in_rows, firsts, lasts, given = np.array(stretches, np.int64).T
    places = np.searchsorted(in_rows << 32 | firsts, rows << 32 | starts, "right") - 1
    sides = given[places] * ((places >= 0) & (in_rows[places] == rows) & (starts < lasts[places]))
    is_empty = np.zeros(len(rows), bool)
    for i in np.flatnonzero(sides).tolist():
        is_empty[i] = says_nothing(texts[rows[i]][starts[i] : ends[i]])
    is_headed = (sides != 0) & ~is_empty
    # An answer that clearly goes against its heading is taken as it stands.
    is_clear = is_headed & ((np.abs(found.scores) >= _CLEAR) | (found.kinds == Kind.REQUEST))
    disagrees = np.isin(places, places[is_clear & (found.sides != sides)])
    is_given = is_headed & ~is_clear & (found.sides != sides) & ~disagrees
    kinds = np.where(is_given, np.where(sides > 0, Kind.PRAISE, Kind.COMPLAINT), found.kinds)
    is_item = is_headed & (found.opinion_starts < 0) & (kinds != Kind.NONE)
    return found._replace(
        opinion_starts=np.where(is_item, found.starts, found.opinion_starts),
        opinion_ends=np.where(is_item, found.ends, found.opinion_ends),
        scores=np.where(is_given, _GIVEN * sides, found.scores).astype(np.float32),
        certainties=np.where(is_given, 1, found.certainties).astype(np.float32),
        kinds=kinds.astype(np.int8),
    ).where(~is_empty)
