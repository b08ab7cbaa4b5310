"""From the totals to the rows of findings, themes and groups' terms."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress
from math import isnan
from typing import Any

import numpy as np

from lexicon._base.arrays import Integers, Numbers
from lexicon._base.significance import share_interval
from lexicon._corpus.groups import Groups
from lexicon._corpus.values.dates import start_of
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.matching import TermIndex
from lexicon._findings.analysis import Cell, Differs, Finding, GroupTerm, Movement, Theme, Trend
from lexicon._findings.contrasts import Counts, distinctive_terms
from lexicon._findings.counting.hits import SIDES
from lexicon._findings.counting.impact import RATING_STEPS
from lexicon._findings.counting.totals import Totals
from lexicon._findings.evidence.quoting import Quotation
from lexicon._findings.grouping.codebook import REJECTED, Definition, written
from lexicon._findings.grouping.naming import WORDINGS_SHOWN
from lexicon._findings.trends import stray_periods

_TERMS_LISTED = 8
_OF_ITS_THEME = 0.3  # The least share of a finding's documents that must name it.
_DIFFERS: dict[int, Differs] = {1: "higher", -1: "lower"}


def _listed_terms(dictionary: Dictionary, names: list[str]) -> list[str]:
    families: dict[str, Counter[str]] = defaultdict(Counter)
    for entry in dictionary.values():
        if entry.theme:
            worth = (entry.documents or 1) * (1 if entry.kind == "other" else 3)
            families[entry.theme.casefold()][entry.family or entry.term] += worth
    listed = (families[name.casefold()].most_common(_TERMS_LISTED) for name in names)
    return [", ".join(term for term, _ in terms) for terms in listed]


def _side_to_quote(counts: Integers) -> str:
    """A complaint, unless those are rare: it is what can be acted on."""
    negative, _, positive = counts.tolist()
    return SIDES[0 if negative and 3 * negative >= positive else 2 if positive else 1]


def _rounded(number: float) -> float | None:
    return None if isnan(number) else round(number, 4) + 0.0


class Rows:
    def __init__(
        self, totals: Totals, groups: Groups | None, examples: dict[Cell, Quotation]
    ) -> None:
        self._totals, self._groups, self._examples = totals, groups, examples
        self._sizes = totals.sizes.sum(axis=1)
        self.movements: dict[Cell, Movement] = {}

    def _example(self, cell: Cell) -> str:
        return self._examples.get(cell, Quotation()).text

    def _days(self) -> Numbers:
        assert self._groups
        return np.array([start_of(name).toordinal() for name in self._groups.names], float)

    def stray_periods(self) -> list[str]:
        if not (self._groups and self._groups.period):
            return []
        is_stray = stray_periods(self._days(), self._sizes) & (self._sizes > 0)
        return [*compress(self._groups.names, is_stray)]

    def _tests(
        self, subjects: Integers, cells: Sequence[Cell]
    ) -> tuple[Integers, list[Trend | None]]:
        """Which groups differ, and which subjects rise or fall. It adds to `movements`."""
        totals, groups = self._totals, self._groups
        counts = Counts(totals.sizes, totals.hits[:, subjects], totals.hits_by_stratum[:, subjects])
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

    def _group_order(self, shares: Any) -> Iterator[tuple[int, str]]:
        """Periods in their order, and other groups by their shares."""
        assert self._groups
        order = range(len(shares)) if self._groups.period else np.argsort(-shares, kind="stable")
        return ((int(g), self._groups.names[g]) for g in order if self._sizes[g])

    def _figures(self, count: int) -> list[list[list[Any]]]:
        """Of each finding, for the whole and then for each group."""
        totals = self._totals

        def with_whole(array: Integers) -> Integers:
            return np.concatenate(
                [array.sum(axis=0, keepdims=True), array[: len(array) * bool(self._groups)]]
            )

        hits, sizes = with_whole(totals.hits[:, :count]), with_whole(self._sizes)[:, None]
        rated, effects = with_whole(totals.rated), totals.regression.effects(count)
        means = with_whole(totals.ratings) / np.where(rated, rated, np.nan) / RATING_STEPS
        shares = rated[:, :-1] / np.where(rated[:, -1:], rated[:, -1:], np.nan)
        impacts = ((side * effects.margins - effects.sizes) * shares for side in (0, -1, 1))
        columns = hits, hits / sizes.clip(1), *share_interval(hits, sizes), means[:, :-1], *impacts
        return np.stack(columns).T.tolist()  # type: ignore[no-any-return]

    def findings(
        self, definitions: Sequence[Definition], themes: list[str], given: int
    ) -> tuple[list[Finding], list[Finding]]:
        """For the whole, and for the groups. The first `given` stay though nobody states them."""
        if not (count := len(definitions)):
            return [], []
        hits, figures = self._totals.hits[:, :count], self._figures(count)
        cells = [Cell("finding", each.name, each.polarity) for each in definitions]
        differs, trends = self._tests(np.arange(count), cells)

        def row(i: int, group: int = -1, name: str | None = None) -> Finding:
            own, named = definitions[i], self._totals.finding_themes[i]
            has_theme = named.max(initial=0) > _OF_ITS_THEME * hits[:, i].sum()
            documents, share, low, high, *rated = figures[i][group + 1]
            return Finding(
                own.name,
                own.polarity,
                own.theme or (themes[named.argmax()] if has_theme else None),
                int(documents),
                round(share, 4),
                round(low, 4),
                round(high, 4),
                written(own.wordings[:WORDINGS_SHOWN]),
                self._example(Cell("finding", own.name, own.polarity, name)) * bool(documents),
                *map(_rounded, rated),  # type: ignore[arg-type]
            )

        def order(i: int) -> tuple[bool, int, int, str]:
            own = definitions[i]
            return own.status == REJECTED, own.side, -hits[:, i].sum(), own.name

        whole, by_group = [], []
        for i in sorted((i for i in range(count) if i < given or hits[:, i].any()), key=order):
            own = definitions[i]
            rest: dict[str, Any] = {
                "trend": trends[i],
                "more_wordings": written(own.wordings[WORDINGS_SHOWN:]),
                "status": own.status,
            }
            whole.append(replace(row(i), **rest))
            for g, name in (
                self._group_order(hits[:, i] / self._sizes.clip(1)) if self._groups else ()
            ):
                by_group.append(
                    replace(
                        row(i, g, name), group=name, differs=_DIFFERS.get(differs[g, i]), **rest
                    )
                )
        return whole, by_group

    def themes(self, dictionary: Dictionary, names: list[str]) -> tuple[list[Theme], list[Theme]]:
        """For the whole, and for the groups; most complaints first."""
        subjects, terms = self._totals.subjects, _listed_terms(dictionary, names)
        hits = self._totals.hits[:, subjects.findings :].reshape(
            len(self._sizes), len(names), len(SIDES)
        )
        whole = hits.sum(axis=0)
        order = sorted(
            np.flatnonzero(whole.any(axis=1)).tolist(),
            key=lambda t: (-whole[t, 0], -whole[t].sum()),
        )

        def row(
            theme: int, counts: Integers, size: int, group: str | None = None, *more: Any
        ) -> Theme:
            example = self._example(Cell("theme", names[theme], _side_to_quote(counts), group))
            documents, (negative, _, positive) = int(counts.sum()), counts.tolist()
            figures = documents, round(documents / max(size, 1), 4), positive, negative
            return Theme(names[theme], *figures, terms[theme], example, group, *more)

        found = [row(t, whole[t], int(self._sizes.sum())) for t in order]
        if not (self._groups and order):
            return found, []
        differs, trends = self._tests(
            subjects.of_theme(np.arange(len(names)), -1),
            [Cell("theme", name, "negative") for name in names],
        )
        complaints, sizes = hits[..., 0], self._sizes[:, None]
        shares = np.stack([complaints / sizes.clip(1), *share_interval(complaints, sizes)], axis=-1)
        by_group = [
            row(
                t,
                hits[g, t],
                int(self._sizes[g]),
                name,
                *shares[g, t].round(4).tolist(),
                _DIFFERS.get(differs[g, t]),
                trends[t],
            )
            for t in order
            for g, name in self._group_order(shares[:, t, 0])
        ]
        return [
            replace(each, trend=trends[t]) for t, each in zip(order, found, strict=True)
        ], by_group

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
