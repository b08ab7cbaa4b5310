"""One pass over the spool that counts themes and terms, group by group, and picks quotations."""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon._base.arrays import Integers, Truths, firsts_of
from lexicon._corpus.groups import Groups
from lexicon._engines.survey import ChunkSurvey
from lexicon._findings.codebook import Codebook
from lexicon._findings.matched import ClauseReader
from lexicon._findings.mentions import (
    DocumentThemes,
    Mentions,
    document_themes_of,
    mentions_in,
    sides_of,
)
from lexicon._running.workspace import Workspace
from lexicon._spool.spooled import SpooledChunk

_BEST_LENGTH, _CLEAR_OPINION = 11, 3.0
_KEYS_HELD_APART = 1 << 20


class Quotable(NamedTuple):
    merit: int
    chunk: str
    row: int
    tokens: tuple[int, int]


class Counted(NamedTuple):
    """Of one chunk. Group 0 holds the documents that have none."""

    documents: Integers  # By group.
    theme_keys: Integers  # Of a group, a theme and a side, for each time that they meet.
    term_keys: Integers  # Of a group and a family, for each document.
    quotables: dict[int, Quotable]  # By theme key.
    document_themes: DocumentThemes
    survey: ChunkSurvey
    ids: list[str] | None


@dataclass(frozen=True)
class Counting:
    workspace: Workspace
    reader: ClauseReader
    groups: Groups | None
    wants_ids: bool

    @property
    def codebook(self) -> Codebook:
        return self.reader.codebook

    def _key(self, groups: Integers, themes: NDArray[Any], sides: NDArray[np.int8]) -> Integers:
        return np.asarray((groups * len(self.codebook.names) + themes) * 3 + sides + 1)

    def _quotables(
        self, name: str, chunk: SpooledChunk, mentions: Mentions, groups: Integers, counts: Truths
    ) -> dict[int, Quotable]:
        """A clear opinion on a common term of the theme, in a sentence of a readable length."""
        codebook, rows, terms = self.codebook, mentions.rows, mentions.terms
        clearness = np.abs(mentions.opinions).clip(0, _CLEAR_OPINION)
        sentences = firsts_of(mentions.starts)
        company = np.diff(sentences, append=len(rows))
        merits = 0.8 * clearness + 3 * codebook.commonness[terms] ** 2 * codebook.weights[terms]
        merits -= np.abs(np.log((mentions.stops - mentions.starts) / _BEST_LENGTH))
        merits += chunk.logits[rows] * mentions.opinions > 0
        merits -= 0.2 * np.repeat(company, company)
        ties = (chunk.hashes[rows] >> np.uint64(40)).astype(np.int64)
        merits = np.rint(20 * merits).astype(np.int64) << 24 | ties
        keys = self._key(groups[rows], codebook.themes[terms], sides_of(mentions.opinions))
        order = np.lexsort([-merits, keys])
        order = order[counts[rows[order]]]
        best = order[firsts_of(keys[order])]
        tokens = np.stack([mentions.starts[best], mentions.stops[best]]) - chunk.offsets[rows[best]]
        found = zip(
            *(a.tolist() for a in (keys[best], merits[best], rows[best], *tokens)), strict=True
        )
        return {key: Quotable(merit, name, row, (a, b)) for key, merit, row, a, b in found}

    def __call__(self, name: str) -> Counted:
        chunk = SpooledChunk.read(self.workspace.folder / name)
        groups, index = chunk.groups(self.groups).astype(np.int64), self.codebook.index
        counts = groups >= 0
        clauses = self.reader.read(name, chunk)
        found, rows, mentions = (
            clauses.found,
            clauses.rows,
            mentions_in(chunk, clauses, self.codebook),
        )
        document_themes, term_keys = document_themes_of(mentions, self.codebook), rows[:0]
        document_themes = DocumentThemes._make(
            column[counts[document_themes.rows]] for column in document_themes
        )
        if self.groups:
            groups += 1
            used = index.is_polar[found.terms] & (found.negators < 0) & counts[rows]
            used &= (found.scores != 0) & (self.codebook.voices[found.terms] > 0)
            size = len(index.terms)
            pairs = np.sort(rows[used] * size + self.codebook.families[found.terms[used]])
            holders, families = np.divmod(pairs[firsts_of(pairs)], size)
            term_keys = groups[holders] * size + families
        return Counted(
            np.bincount(groups[counts], minlength=len(self.groups.names) + 1 if self.groups else 1),
            self._key(groups[document_themes.rows], document_themes.themes, document_themes.sides),
            term_keys,
            self._quotables(name, chunk, mentions, groups, counts),
            document_themes,
            ChunkSurvey(*json.loads(chunk.survey_json.tobytes())[1]),
            chunk.written().ids if self.wants_ids else None,
        )


@dataclass
class KeyCounts:
    """How often each of many possible keys was met."""

    _keys: list[Integers] = field(default_factory=lambda: [np.zeros(0, np.int64)])
    _counts: list[Integers] = field(default_factory=lambda: [np.zeros(0, np.int64)])

    def add(self, keys: Integers) -> None:
        distinct, counts = np.unique(keys, return_counts=True)
        self._keys.append(distinct)
        self._counts.append(counts)
        if sum(map(len, self._keys[1:])) > max(_KEYS_HELD_APART, len(self._keys[0])):
            self.totals()

    def totals(self) -> tuple[Integers, Integers]:
        keys, places = np.unique(np.concatenate(self._keys), return_inverse=True)
        counts = np.bincount(places, np.concatenate(self._counts), len(keys)).astype(np.int64)
        self._keys, self._counts = [keys], [counts]
        return keys, counts
