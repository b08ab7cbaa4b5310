"""From the totals to the rows of findings, themes and groups' terms."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np

from lexicon._analysis.analysis import Cell, Differs, Finding, GroupTerm, Movement, Theme, Trend
from lexicon._analysis.contrasts import Counts, distinctive_terms
from lexicon._analysis.counting.hits import THEME_SIDES
from lexicon._analysis.counting.impact import RATING_STEPS, Effects
from lexicon._analysis.counting.totals import Totals
from lexicon._analysis.evidence.quoting import Quotation
from lexicon._analysis.trends import stray_periods
from lexicon._base.arrays import Integers, Numbers
from lexicon._base.significance import share_interval
from lexicon._corpus.groups import Groups
from lexicon._corpus.values.dates import start_of
from lexicon._dictionary.matching import TermIndex
from lexicon._grouping.codebook import REJECTED, WORDINGS_SHOWN, method_cells, written
from lexicon._grouping.matching import Matcher
from lexicon._statements.opinions import Kind

_MOST_ROWS = (
    400_000  # Past so many, a finding has no row for a group in which nothing is to be told.
)
_DIFFERS: dict[int, Differs] = {1: "higher", -1: "lower"}


def _side_to_quote(counts: Integers) -> str:
    """A complaint, unless those are rare: it is what can be acted on."""
    return THEME_SIDES[int((counts * [1e-9, 3, 1, 1]).argmax())]


class Rows:
    def __init__(
        self, totals: Totals, groups: Groups | None, examples: dict[Cell, Quotation]
    ) -> None:
        self._totals, self._groups, self._examples = totals, groups, examples
        self._sizes, self._effective = totals.documents, totals.sizes.sum(axis=1).clip(1e-9)
        self.movements: dict[Cell, Movement] = {}

    def _example(self, cell: Cell) -> str:
        return self._examples.get(cell, Quotation()).text

    def _days(self) -> Numbers:
        assert self._groups
        return np.array([start_of(name).toordinal() for name in self._groups.names], float)

    def stray_periods(self) -> list[str]:
        if not (self._groups and self._groups.period):
            return []
        is_stray = stray_periods(self._days(), self._totals.sizes.sum(axis=1)) & (self._sizes > 0)
        return [*compress(self._groups.names, is_stray)]

    def _tests(
        self, subjects: Integers, cells: Sequence[Cell]
    ) -> tuple[Integers, list[Trend | None]]:
        """Which groups differ, and which subjects rise or fall. It adds to `movements`."""
        totals, groups = self._totals, self._groups
        counts = Counts(
            totals.sizes, totals.weighted[:, subjects], totals.weighted_by_stratum[:, subjects]
        )
        differences, trends = counts.differences(), list[Trend | None]([None] * len(cells))
        if not (groups and groups.period):
            return differences, trends
        for i, (p, (first, last), shares, spikes) in counts.courses(
            self._days(), differences
        ).items():
            trends[i] = None if p == 1 else "rising" if shares[1] > shares[0] else "falling"
            ends, names = (
                (groups.names[first], groups.names[last]),
                [groups.names[g] for g in spikes],
            )
            self.movements[cells[i]] = Movement(trends[i], ends, shares, names)
        return differences, trends

    def _group_order(self, shares: Any) -> Integers:
        """Periods in their order, and other groups by their shares."""
        assert self._groups
        order = (
            np.arange(len(shares)) if self._groups.period else np.argsort(-shares, kind="stable")
        )
        return np.asarray(order[self._sizes[order] > 0])

    def _shares(self, subject: int, groups: Integers | None) -> Numbers:
        """[share, low, high; group], or for the whole."""
        whole, size = self._totals.whole
        hits, sizes = (
            (whole[[subject]], size)
            if groups is None
            else (self._totals.weighted[groups, subject], self._effective[groups])
        )
        return np.array(
            [
                hits / max(size, 1e-9) if groups is None else hits / sizes,
                *share_interval(hits, sizes),
            ]
        )

    def _figures(self, finding: int, groups: Integers | None, effects: Effects) -> list[list[Any]]:
        """A finding's in each of these groups, or in the whole."""
        totals, own = self._totals, [finding, -1]
        parts = totals.hits[:, finding], totals.rated[:, own], totals.ratings[:, own]
        hits, rated, ratings = (
            x.sum(axis=0, keepdims=True) if groups is None else x[groups] for x in parts
        )
        known = np.where(rated, rated, np.nan)
        shares, margin = rated[:, 0] / known[:, 1], effects.margins[finding]
        impacts = ((side * margin - effects.sizes[finding]) * shares for side in (0, -1, 1))
        columns = (
            *self._shares(finding, groups),
            ratings[:, 0] / known[:, 0] / RATING_STEPS,
            *impacts,
        )
        figures = np.round(columns, 4) + 0.0
        cells = figures.astype(object)
        cells[np.isnan(figures)] = None
        return [*np.vstack([hits.astype(object), cells]).T.tolist()]

    def findings(self, matcher: Matcher, checksum: str) -> tuple[list[Finding], list[Finding]]:
        """For the whole, and for the groups. The user's own stay though nobody states them."""
        if not (definitions := matcher.definitions):
            return [], []
        count, totals = len(definitions), self._totals
        hits, effects = totals.hits[:, :count], totals.regression.effects(count)
        cells = [Cell("finding", each.name, each.polarity) for each in definitions]
        differs, trends = self._tests(np.arange(count), cells)
        documents, has_all_rows = hits.sum(axis=0).tolist(), hits.size <= _MOST_ROWS

        def rows(i: int, groups: Integers | None) -> Iterator[Finding]:
            own, (first_method, method) = (
                definitions[i],
                method_cells(definitions[i], matcher.space, checksum),
            )
            asks = totals.kinds[i, Kind.REQUEST] > totals.kinds[i, Kind.COMPLAINT]
            kind = "praise" if own.side > 0 else "request" if asks else "complaint"
            shown, more = (
                written(own.wordings[:WORDINGS_SHOWN]),
                written(own.wordings[WORDINGS_SHOWN:]),
            )
            for n, (said, share, low, high, *rated) in enumerate(self._figures(i, groups, effects)):
                group = (
                    None if groups is None or not self._groups else self._groups.names[groups[n]]
                )
                example = (
                    self._example(Cell("finding", own.name, own.polarity, group)) if said else ""
                )
                differing = None if groups is None else _DIFFERS.get(differs[groups[n], i])
                # The long cells stand on its first row alone.
                rest = (
                    (more, own.status, kind, written(own.excluded), first_method)
                    if n == 0
                    else ("", own.status, kind, "", method)
                )
                yield Finding(
                    own.name,
                    own.polarity,
                    own.theme or None,
                    said,
                    share,
                    low,
                    high,
                    shown,
                    example,
                    *rated,
                    group,
                    differing,
                    trends[i],
                    *rest,
                )  # type: ignore[call-arg]

        def order(i: int) -> tuple[bool, int, int, str]:
            own = definitions[i]
            return own.status == REJECTED, own.side, -documents[i], own.name

        whole, by_group = list[Finding](), list[Finding]()
        for i in sorted((i for i in range(count) if i < matcher.given or documents[i]), key=order):
            whole += rows(i, None)
            if self._groups:
                groups = self._group_order(totals.weighted[:, i] / self._effective)
                is_told = has_all_rows | (hits[groups, i] > 0) | (differs[groups, i] != 0)
                by_group += rows(i, groups[is_told] if is_told.any() else groups[:1])
        return whole, by_group

    def themes(self, terms: Mapping[str, str]) -> tuple[list[Theme], list[Theme]]:
        """For the whole, and for the groups; most complaints first. `terms` are by theme."""
        subjects, names = self._totals.subjects, [*terms]
        hits = self._totals.hits[:, subjects.findings :].reshape(
            len(self._sizes), len(names), len(Kind)
        )
        whole = hits.sum(axis=0)
        order = sorted(
            np.flatnonzero(whole[:, Kind.NONE]).tolist(),
            key=lambda t: (-whole[t, Kind.COMPLAINT], -whole[t, Kind.NONE]),
        )
        cells = [Cell("theme", name, "negative") for name in names]
        differs, trends = self._tests(
            subjects.of_theme(np.arange(len(names)), Kind.COMPLAINT), cells
        )

        def rows(t: int, groups: Integers | None) -> Iterator[Theme]:
            shares, complaints = (
                self._shares(subjects.of_theme(t, kind), groups).round(4).T.tolist()
                for kind in (Kind.NONE, Kind.COMPLAINT)
            )
            for n, g in enumerate([None] if groups is None else groups.tolist()):
                counts, group = (
                    whole[t] if g is None else hits[g, t],
                    None if g is None or not self._groups else self._groups.names[g],
                )
                example = self._example(Cell("theme", names[t], _side_to_quote(counts), group))
                documents, negative, requests, positive = counts.tolist()
                found = Theme(
                    names[t],
                    documents,
                    shares[n][0],
                    positive,
                    negative,
                    terms[names[t]],
                    example,
                    group,
                    trend=trends[t],
                    requests=requests,
                )
                share, low, high = complaints[n]
                yield (
                    found
                    if g is None
                    else replace(
                        found,
                        complaint_share=share,
                        ci_low=low,
                        ci_high=high,
                        differs=_DIFFERS.get(differs[g, t]),
                    )
                )

        def groups_of(t: int) -> Integers:
            return self._group_order(
                self._totals.weighted[:, subjects.of_theme(t, Kind.COMPLAINT)] / self._effective
            )

        by_group = [row for t in order if self._groups for row in rows(t, groups_of(t))]
        return [row for t in order for row in rows(t, None)], by_group

    def group_terms(self, index: TermIndex) -> Iterator[GroupTerm]:
        if not self._groups:
            return
        keys, counts = self._totals.terms.totals()
        numbers, terms = np.divmod(keys, max(len(index.terms), 1))
        for group, term, documents, *shares in distinctive_terms(
            numbers, terms, counts, self._sizes
        ):
            named = self._groups.names[group], index.terms[term], float(index.scores[term])
            yield GroupTerm(*named, documents, round(shares[0], 4), round(shares[1], 4))
