"""The pass that counts findings, themes and terms, group by group, in one chunk."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from lexicon._base.arrays import Integers, Numbers, firsts_of
from lexicon._corpus.groups import Groups
from lexicon._dictionary.matching import Matches
from lexicon._findings.counting.hits import SIDES, Hits, Subjects, finding_hits, theme_hits
from lexicon._findings.evidence.picks import Limits
from lexicon._findings.evidence.quoting import Quoter
from lexicon._findings.evidence.said import Said
from lexicon._findings.grouping.codebook import REJECTED, UNJOINED, Codebook
from lexicon._findings.themes.codebook import ThemeCodebook
from lexicon._findings.themes.mentions import (
    DocumentThemes,
    document_themes_of,
    mentions_in,
    mentions_meant,
    with_implied_opinions,
    with_term_opinions,
)

ASSIGNMENT_COLUMNS = ["id", "theme", "polarity"]
EVIDENCE_COLUMNS = ["id", "finding", "polarity", "start", "end", "sentence"]
STRATA, STRATA_OF_A_DOUBLING = 36, 3  # Of documents' lengths.


class Counted(NamedTuple):
    # Of each document:
    groups: Integers  # Or -1, where it is not counted.
    strata: Integers
    ratings: Numbers | None
    # Of each subject of each document:
    rows: Integers
    subjects: Integers
    finding_themes: Integers  # A finding and a theme, for each opinion that has both.
    opinions: Integers  # By side, those that join a finding and those that join none.
    term_keys: Integers  # Of a group and a family, for each document.
    best: Integers  # Rows of `Pick`s.
    sampled: Integers
    evidence: list[list[Any]]
    assignments: list[list[Any]]


@dataclass(frozen=True)
class Counting:
    quoter: Quoter
    themes: ThemeCodebook
    findings: Codebook | None
    groups: Groups | None
    ratings: dict[str, float] | None
    sampling: Limits
    lists_evidence: bool
    lists_assignments: bool

    def subjects(self) -> Subjects:
        return Subjects(
            len(self.findings.definitions) if self.findings else 0, len(self.themes.names)
        )

    def _picks(
        self, hits: Hits, keys: Integers, groups: Integers, number: int, limits: Limits
    ) -> Integers:
        columns = hits.subjects, keys, np.full(len(keys), number), hits.rows, *hits[3:]
        picks = np.column_stack(columns)
        if self.groups:
            in_groups = picks.copy()
            in_groups[:, 0] += (groups[hits.rows] + 1) * limits.subjects
            picks = np.vstack([picks, in_groups])
        return limits.lowest(picks)

    def _term_keys(self, said: Said, found: Matches, groups: Integers) -> Integers:
        index, rows = (
            self.themes.index,
            np.searchsorted(said.chunk.offsets, found.positions, "right") - 1,
        )
        used = index.is_polar[found.terms] & (found.negators < 0) & (groups[rows] >= 0)
        size = max(len(index.terms), 1)
        pairs = np.unique(rows[used] * size + self.themes.families[found.terms[used]])
        return np.asarray(groups[pairs // size] * size + pairs % size)

    def _evidence(self, said: Said, number: int, hits: Hits, sides: Integers) -> list[list[Any]]:
        assert self.findings
        (starts, ends), ids = said.offsets, self.quoter.ids(said, number)
        names, rows = [*(d.name for d in self.findings.definitions), ""], hits.rows.tolist()
        return [
            [ids[row] for row in rows],
            [names[subject] for subject in hits.subjects.tolist()],
            [SIDES[side + 1] for side in sides.tolist()],
            starts[hits.starts].tolist(),
            ends[hits.ends - 1].tolist(),
            self.quoter.sentences(said, hits.rows, hits.starts, hits.ends),
            *([cells[row] for row in rows] for cells in said.chunk.written().kept),
        ]

    def _assignments(self, said: Said, number: int, sided: DocumentThemes) -> list[list[Any]]:
        named = self.quoter.ids(said, number), self.themes.names, SIDES
        numbers = np.array([sided.rows, sided.themes, sided.sides + 1])
        columns = zip(named, numbers, strict=True)
        return [np.array(values, object)[places].tolist() for values, places in columns]

    def _stated(self, said: Said) -> tuple[Hits, Integers]:
        """Each opinion once for each finding that it joins, or once for none; and its side."""
        assert self.findings
        hits, sides = finding_hits(said, self.findings), np.sign(said.opinions.scores).astype(int)
        is_rejected = np.array([*(d.status == REJECTED for d in self.findings.definitions), False])
        hits.subjects[is_rejected[hits.subjects]] = UNJOINED
        order = np.lexsort([-hits.merits, -hits.subjects, hits.starts])
        order = order[firsts_of((hits.starts << 32 | hits.subjects + 1)[order])]
        is_first = np.diff(hits.starts[order], prepend=-1) > 0
        order = order[is_first | (hits.subjects[order] != UNJOINED)]
        return hits.where(order), sides[order]

    def __call__(self, number: int) -> Counted:
        said, subjects = self.quoter.said(number), self.subjects()
        chunk, codebook = said.chunk, self.themes
        groups = chunk.groups(self.groups).astype(np.int64)
        said.keep(groups >= 0)
        found = codebook.matches(chunk)[1]
        is_counted = np.repeat(groups >= 0, chunk.lengths)[found.positions]
        found = Matches._make(column[is_counted] for column in found)

        mentions, opinions = (
            mentions_in(said, found, codebook),
            with_term_opinions(said, found, codebook),
        )
        if codebook.is_sentiment and self.quoter.annotations.model.is_packaged:
            opinions = with_implied_opinions(said, opinions)
        meant = mentions_meant(opinions, mentions, said, codebook)
        sided = document_themes_of(mentions, meant, opinions.scores, codebook)
        hits = theme_hits(said, opinions, meant, mentions, sided, codebook, subjects)

        both, tally, evidence = np.zeros((2, 0), np.int64), np.zeros((len(SIDES), 2), np.int64), []
        if self.findings:
            stated, sides = self._stated(said)
            once = firsts_of(stated.starts)
            np.add.at(tally, (sides[once] + 1, (stated.subjects[once] == UNJOINED).astype(int)), 1)
            evidence = self._evidence(said, number, stated, sides) if self.lists_evidence else []
            stated = stated.where(stated.subjects != UNJOINED)
            spans = np.array(
                [stated.target_starts, stated.target_ends, stated.starts, stated.ends], np.int32
            )
            aimed, own = (
                mentions.within(a, b, codebook.weights) for a, b in (spans[:2], spans[2:])
            )
            themes = np.append(codebook.themes[mentions.terms], -1)[np.where(aimed < 0, own, aimed)]
            both, hits = (
                np.array([stated.subjects, themes])[:, themes >= 0],
                Hits.best_of(hits, stated),
            )

        draws = (said.draws[hits.rows] * (1 << 40)).astype(np.int64)
        worst = -np.rint(20 * hits.merits).astype(np.int64) << 40 | draws
        return Counted(
            groups,
            (STRATA_OF_A_DOUBLING * np.log2(chunk.lengths.clip(1)) + 1e-9)
            .astype(np.int64)
            .clip(0, STRATA - 1),
            None if self.ratings is None else chunk.ratings(self.ratings),
            hits.rows,
            hits.subjects,
            both,
            tally,
            self._term_keys(said, found, groups) if self.groups else groups[:0],
            self._picks(hits, worst, groups, number, Limits(subjects.size, 1, 1)),
            self._picks(hits, draws, groups, number, self.sampling),
            evidence,
            self._assignments(said, number, sided) if self.lists_assignments else [],
        )
