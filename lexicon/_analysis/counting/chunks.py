"""The pass that counts findings, themes and terms, group by group, in one chunk."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from lexicon._analysis.counting.hits import Hits, Subjects, statement_hits
from lexicon._analysis.evidence.picks import Limits, Pick
from lexicon._analysis.evidence.quoting import Quoter
from lexicon._base.arrays import Floats, Integers, Numbers, firsts_of
from lexicon._corpus.groups import Groups
from lexicon._grouping.codebook import REJECTED
from lexicon._grouping.matching import UNJOINED, Matcher, Points
from lexicon._grouping.said import Said, Themer
from lexicon._grouping.space import SPACE
from lexicon._grouping.term_themes import TermThemes
from lexicon._statements.opinions import Kind

ASSIGNMENT_COLUMNS = ["id", "theme", "polarity", "complaint", "request", "praise"]
EVIDENCE_COLUMNS = ["id", "finding", "polarity", "start", "end", "sentence"]
STRATA, STRATA_OF_A_DOUBLING = 36, 3  # Of documents' lengths.
MISSES = 10  # Of each finding.
_POLARITIES = np.array(["neutral", "positive", "negative"], object)  # By side.
_KINDS = np.array([kind.name.lower() for kind in Kind], object)
_NO_PICKS = np.zeros((0, len(Pick._fields)), np.int64)
_STRONGEST, _CLEAR_COMPLAINT = 4, 3


class Counted(NamedTuple):
    # Of each document:
    groups: Integers  # Or -1, where it is not counted.
    strata: Integers
    ratings: Numbers | None
    weights: Numbers
    # Of each subject of each document:
    rows: Integers
    subjects: Integers
    kinds: Integers  # The statements of each finding by kind; the last row is for those of none.
    term_keys: Integers  # Of a group and a family, for each document.
    best: Integers  # Rows of `Pick`s.
    sampled: Integers
    missed: Integers
    evidence: list[list[Any]]
    assignments: list[list[Any]]


class _Mentions(NamedTuple):
    """Each statement that has a theme."""

    rows: Integers
    themes: Integers
    kinds: Integers
    scores: Numbers
    likeness: Numbers


@dataclass(frozen=True)
class Counting:
    quoter: Quoter
    themes: Themer
    theme_names: list[str]  # Those, and any others that findings have.
    matcher: Matcher
    terms: TermThemes | None
    groups: Groups | None
    ratings: dict[str, float] | None
    sampling: Limits
    lists_evidence: bool
    lists_assignments: bool
    has_questions: bool

    def _picks(
        self, hits: Hits, keys: Integers, groups: Integers, number: int, limits: Limits
    ) -> Integers:
        if not limits.of_whole:
            return _NO_PICKS
        columns = hits.subjects, keys, np.full(len(keys), number), hits.rows, *hits[3:]
        picks = np.column_stack(columns)
        if self.groups:
            in_groups = picks.copy()
            in_groups[:, 0] += (groups[hits.rows] + 1) * limits.subjects
            picks = np.vstack([picks, in_groups])
        return limits.lowest(picks)

    def _term_keys(self, said: Said) -> Integers:
        if not (self.groups and self.terms):
            return np.zeros(0, np.int64)
        index, (batch, found) = self.terms.index, self.terms.matches(said.chunk)
        rows, size = found.documents(batch), max(len(index.terms), 1)
        used = index.is_polar[found.terms] & (found.negators < 0) & (said.groups[rows] >= 0)
        pairs = np.unique(rows[used] * size + self.terms.families[found.terms[used]])
        return np.asarray(said.groups[pairs // size] * size + pairs % size)

    def _findings(self, said: Said) -> tuple[Integers, Integers, Floats]:
        """Each statement's finding, its nearest if it joins none, and its cosine with either."""
        found, likeness = np.full(len(said.rows), UNJOINED), np.zeros(len(said.rows), np.float32)
        if definitions := self.matcher.definitions:
            found, likeness = self.matcher.nearest(Points.of(said, self.matcher.reads_opinions))
        found[np.array([*(each.status == REJECTED for each in definitions), False])[found]] = (
            UNJOINED
        )
        joins = likeness > SPACE.joining
        return np.where(joins, found, UNJOINED), np.where(joins, UNJOINED, found), likeness

    def _missed(self, said: Said, number: int, hits: Hits, near: Hits) -> Integers:
        """The statements that came nearest to each finding, in documents that it does not count."""
        if not self.sampling.of_whole:
            return _NO_PICKS
        is_new = ~np.isin(near.rows << 32 | near.subjects, hits.rows << 32 | hits.subjects)
        near = Hits.best_of(near.where(is_new & (near.subjects >= 0)))
        keys = -np.rint(1000 * near.merits).astype(np.int64) << 40 | (
            said.draws[near.rows] * (1 << 40)
        ).astype(np.int64)
        picks = np.column_stack(
            [near.subjects, keys, np.full(len(keys), number), near.rows, *near[3:]]
        )
        return Limits(self.sampling.subjects, MISSES, 0).lowest(picks)

    def _evidence(
        self, said: Said, number: int, places: Integers, findings: Integers
    ) -> list[list[Any]]:
        (starts, ends), ids, own = (
            said.offsets,
            self.quoter.ids(said, number),
            said.statements.where(places),
        )
        names, rows = [*(each.name for each in self.matcher.definitions), ""], said.rows[places]
        firsts, lasts = own.spans
        return [
            [ids[row] for row in rows.tolist()],
            [names[finding] for finding in findings.tolist()],
            _POLARITIES[own.sides].tolist(),
            starts[firsts].tolist(),
            ends[lasts - 1].tolist(),
            self.quoter.sentences(said, rows, firsts, lasts),
            *([cells[row] for row in rows.tolist()] for cells in said.written.kept),
            _KINDS[own.kinds].tolist(),
            *([said.questions(places)] if self.has_questions else []),
        ]

    def _assignments(self, said: Said, number: int, mentions: _Mentions) -> list[list[Any]]:
        """Each theme of each document, its main one first. Praise does not cancel a clear
        complaint."""
        keys, places = np.unique(
            mentions.rows * len(self.theme_names) + mentions.themes, return_inverse=True
        )
        rows, themes = np.divmod(keys, max(len(self.theme_names), 1))
        has_kind, lowest = np.zeros((len(Kind), len(keys)), int), np.zeros(len(keys))
        has_kind[mentions.kinds, places] = 1
        np.minimum.at(lowest, places, mentions.scores)
        totals = np.bincount(
            places, np.rint(64 * mentions.scores.clip(-_STRONGEST, _STRONGEST)), len(keys)
        )
        sides = np.where(
            (lowest <= -_CLEAR_COMPLAINT) | ((totals == 0) & (lowest < 0)), -1, np.sign(totals)
        ).astype(int)
        standing = np.bincount(
            places,
            np.rint(100 * (mentions.likeness + (mentions.kinds > 0))),
            len(keys),
        )
        order = np.lexsort([-standing, rows])
        named = (
            (self.quoter.ids(said, number), rows),
            (self.theme_names, themes),
            (_POLARITIES, sides),
        )
        columns = *(np.array(values, object)[at] for values, at in named), *has_kind[1:]
        return [column[order].tolist() for column in columns]

    def _themes(
        self, said: Said, each: Hits, findings: Integers, subjects: Subjects
    ) -> tuple[list[Hits], _Mentions]:
        """A statement that joins a finding has that finding's theme, so their counts agree."""
        (themes, likeness, more), own = self.themes.read(said), said.statements
        numbers = {name.casefold(): n for n, name in enumerate(self.theme_names)}
        given = np.array(
            [*(numbers.get(d.theme.casefold(), -1) for d in self.matcher.definitions), -1]
        )
        likeness = likeness * ((given[findings] == themes) | (given[findings] < 0))
        themes = np.where(given[findings] >= 0, given[findings], themes)
        kinds = np.where(
            findings >= 0, own.kinds, self.terms.kinds(said) if self.terms else own.kinds
        )
        scores = np.where(kinds == own.kinds, own.scores, np.array([0, -2, -2, 2])[kinds])
        hits = each.of(subjects.of_theme(themes, kinds), likeness).where(themes >= 0)
        parts = [hits, hits._replace(subjects=subjects.of_theme(themes[themes >= 0], Kind.NONE))]
        mentions = _Mentions._make(
            x[themes >= 0] for x in (said.rows, themes, kinds, scores, likeness)
        )
        none, spans = np.zeros(len(more.rows), np.int64), (more.starts, more.ends)
        parts.append(
            Hits(
                more.rows,
                subjects.of_theme(more.themes, Kind.NONE),
                np.full(len(none), -9.0),
                *spans,
                *spans,
            )
        )
        return parts, _Mentions._make(map(np.append, mentions, (*more[:2], none, none, none)))

    def __call__(self, number: int) -> Counted:
        said = self.quoter.said(number, self.groups)
        if not self.theme_names:  # Only a theme counts a statement that has no kind.
            stated = np.flatnonzero(said.statements.kinds != Kind.NONE)
            said.statements, said.rows = said.statements.where(stated), said.rows[stated]
        subjects = Subjects(len(self.matcher.definitions), len(self.theme_names))
        (findings, nearest, likeness), chunk = self._findings(said), said.chunk
        own = said.statements = said.statements.without_kinds(
            (findings < 0) & ~said.statements.is_sure
        )
        each = statement_hits(said)
        of_themes, mentions = list[Hits](), _Mentions._make([findings[:0]] * len(_Mentions._fields))
        if self.theme_names:
            of_themes, mentions = self._themes(said, each, findings, subjects)
        hits = Hits.best_of(each.of(findings, likeness).where(findings >= 0), *of_themes)

        # An opinion counts once for each finding that one of its targets joins, or once for none.
        starts = own.spans[0].astype(np.int64)
        order = np.argsort((starts << 32) - findings, kind="stable")
        order = order[firsts_of((starts << 32 | findings + 1)[order])]
        order = order[
            ((np.diff(starts[order], prepend=-1) > 0) | (findings[order] >= 0))
            & (own.kinds[order] > 0)
        ]
        kinds = np.zeros((subjects.findings + 1, len(Kind)), np.int64)
        np.add.at(kinds, (findings[order], own.kinds[order]), 1)

        draws = (said.draws[hits.rows] * (1 << 40)).astype(np.int64)
        worst = -np.rint(20 * hits.merits).astype(np.int64) << 40 | draws
        strata = (STRATA_OF_A_DOUBLING * np.log2(chunk.lengths.clip(1)) + 1e-9).astype(np.int64)
        return Counted(
            said.groups,
            strata.clip(0, STRATA - 1),
            None if self.ratings is None else chunk.ratings(self.ratings),
            chunk.weights if len(chunk.weights) else np.ones(len(strata)),
            hits.rows,
            hits.subjects,
            kinds,
            self._term_keys(said),
            self._picks(hits, worst, said.groups, number, Limits(subjects.size, 1, 1)),
            self._picks(hits, draws, said.groups, number, self.sampling),
            self._missed(
                said, number, hits, each._replace(subjects=nearest, merits=likeness.astype(float))
            ),
            self._evidence(said, number, order, findings[order]) if self.lists_evidence else [],
            self._assignments(said, number, mentions) if self.lists_assignments else [],
        )
