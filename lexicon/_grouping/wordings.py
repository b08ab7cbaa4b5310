"""A statement as a codebook writes it: its clause if that says one thing, and otherwise as
"target: opinion"."""

import html
import re
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexicon import _native
from lexicon._base.arrays import Ids, Integers, running_totals
from lexicon._base.personal_data import masked_part
from lexicon._grouping.said import Said
from lexicon._languages.word_lists import words_of
from lexicon._statements.table import Statements
from lexicon._statements.vectors import Words

Keys = NDArray[np.uint64]  # Texts that differ only in idle words have one key, which may be zero.
ANY_TARGET = "*: "
SPLICE = "\t"  # Between words that the text does not have side by side.
_LONGEST = 1000  # Characters.
_SEPARATORS = re.compile('[:;：；•*"]')


def _spans(own: Statements) -> tuple[Ids, Ids, Ids, Ids]:
    """In tokens: the clause or the opinion, and the target, which may be empty."""
    is_first = np.diff(own.starts, prepend=-1, append=-1) != 0
    is_alone = is_first[:-1] & is_first[1:]
    is_alone &= (own.target_starts < 0) | (
        (own.starts <= own.target_starts) & (own.target_starts < own.ends)
    )
    firsts, lasts = np.where(is_alone, (own.starts, own.ends), own.spans)
    has_target = ~is_alone & (own.target_starts >= 0)
    return firsts, lasts, own.target_starts * has_target, own.target_ends * has_target


def running_keys(words: Words) -> Keys:
    """A stretch's key is the difference of these at its ends."""
    return running_totals(
        (words.hashes * ~words.are_listed(words_of("function_words", "idle"))).take(words.places)
    )


def keys_of(said: Said) -> Keys:
    """[statement, way to write it]: as its wording is, its opinion with its target, and with
    its target's last word."""
    totals, own = running_keys(said.words), said.statements
    firsts, lasts, target_firsts, target_lasts = _spans(own)
    written = totals[lasts] - totals[firsts] + totals[target_lasts] - totals[target_firsts]
    opinions = totals[own.opinion_ends] - totals[own.opinion_starts]
    targets = totals[own.target_ends] - totals[own.target_starts]
    heads = totals[own.target_ends] - totals[np.maximum(own.target_starts, own.target_ends - 1)]
    return np.column_stack([written, opinions + targets, opinions + heads])


def _cut(text: str, start: int, end: int) -> str:
    own = html.unescape(masked_part(text, start, min(end, start + _LONGEST))).lower()
    return " ".join(_SEPARATORS.sub(" ", own).split())


class Excerpts(NamedTuple):
    """Where some statements stand. Only those that are needed are cut out and masked."""

    texts: NDArray[np.object_]  # Each one's document.
    # [statement, part, start and end], in characters. The parts are the clause or else the
    # opinion, the target unless that clause has it, and the whole clause.
    spans: Ids

    @classmethod
    def of(cls, said: Said, places: Integers) -> Self:
        (starts, ends), own = said.offsets, said.statements
        tokens = np.array([*_spans(own), own.starts, own.ends])[:, places]
        firsts, lasts = tokens[::2].T, tokens[1::2].T
        spans = np.dstack([starts[firsts], ends[lasts - 1]]) * (lasts > 0)[..., None]
        rows, of_each = np.unique(said.rows[places], return_inverse=True)
        return cls(np.array(_native.texts_at(said.texts, rows), object)[of_each], spans)

    def where(self, rows: Any) -> Self:
        return type(self)._make(column[rows] for column in self)

    def wordings(self) -> list[str]:
        return [
            f"{_cut(text, *target)}: {_cut(text, *said)}" if target[1] else _cut(text, *said)
            for text, (said, target, _) in zip(self.texts, self.spans.tolist(), strict=True)
        ]

    def clauses(self) -> list[str]:
        """Where the target stands in another clause, it and the opinion in their order."""
        return [
            _cut(text, *clause)
            if not target[1] or clause[0] <= target[0] < clause[1]
            else SPLICE.join(_cut(text, *each) for each in sorted([said, target]))
            for text, (said, target, clause) in zip(self.texts, self.spans.tolist(), strict=True)
        ]
