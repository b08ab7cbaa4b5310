"""From a spool and a dictionary to findings."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import Any, Literal

import numpy as np

from lexicon._base.arrays import Integers
from lexicon._corpus.groups import Groups
from lexicon._dictionary.dictionary import Dictionary
from lexicon._dictionary.matching import TermIndex
from lexicon._findings.contrasts import complaint_shares, distinctive_terms
from lexicon._findings.counting import Counted, Counting, KeyCounts, Quotable
from lexicon._findings.matched import ClauseReader
from lexicon._findings.quoting import quotations_of
from lexicon._findings.results import Findings, GroupTerm, Quotation, Theme
from lexicon._scoring.scoring import row_numbers
from lexicon._spool.spool import Resources, Spool

ASSIGNMENT_COLUMNS = ["id", "theme", "polarity"]
_TERMS_LISTED = 8
_SIDES = ("negative", "neutral", "positive")
_DIFFERS: dict[int, Literal["higher", "lower"]] = {1: "higher", -1: "lower"}

Assign = Callable[[list[list[Any]]], None]  # Takes the columns of some assignments.


def _assignments(counted: Counted, first: int, names: list[str]) -> list[list[Any]]:
    ids = counted.ids or list(map(str, row_numbers(first, counted.survey).tolist()))
    rows, themes, sides = counted.document_themes
    columns = (ids, rows), (names, themes), (_SIDES, sides + 1)
    return [np.array(values, object)[places].tolist() for values, places in columns]


def _listed_terms(dictionary: Dictionary, names: list[str]) -> list[str]:
    families: dict[str, Counter[str]] = defaultdict(Counter)
    for entry in dictionary.values():
        if entry.theme:
            worth = (entry.documents or 1) * (1 if entry.kind == "other" else 3)
            families[entry.theme.casefold()][entry.family or entry.term] += worth
    listed = (families[name.casefold()].most_common(_TERMS_LISTED) for name in names)
    return [", ".join(term for term, _ in terms) for terms in listed]


class _Totals:
    def __init__(self, groups: int, themes: int) -> None:
        self.documents = np.zeros(groups + 1, np.int64)
        self.themes = np.zeros((groups + 1, themes, len(_SIDES)), np.int64)
        self.terms = KeyCounts()
        self._quotables: dict[int, Quotable] = {}

    def add(self, counted: Counted) -> None:
        self.documents += counted.documents
        np.add.at(self.themes.reshape(-1), counted.theme_keys, 1)
        self.terms.add(counted.term_keys)
        for key, quotable in counted.quotables.items():
            if key not in self._quotables or quotable.merit > self._quotables[key].merit:
                self._quotables[key] = quotable

    def quotables(self) -> dict[tuple[int | None, int, int], Quotable]:
        """By group, theme and side. The group None is the whole."""
        found: dict[tuple[int | None, int, int], Quotable] = {}
        for key, quotable in sorted(self._quotables.items(), key=lambda item: item[1].merit):
            group, theme, side = map(int, np.unravel_index(key, self.themes.shape))
            found[group, theme, side] = found[None, theme, side] = quotable
        return found


def _side_to_quote(counts: Integers) -> int:
    """A complaint, unless those are rare: it is what can be acted on."""
    negative, _, positive = counts.tolist()
    return 0 if negative and 3 * negative >= positive else 2 if positive else 1


def _group_terms(totals: _Totals, index: TermIndex, groups: Groups) -> Iterator[GroupTerm]:
    keys, counts = totals.terms.totals()
    numbers, terms = np.divmod(keys, max(len(index.terms), 1))
    used = numbers > 0
    for group, term, documents, share, elsewhere in distinctive_terms(
        numbers[used] - 1, terms[used], counts[used], totals.documents[1:]
    ):
        shares = round(share, 4), round(elsewhere, 4)
        yield GroupTerm(
            groups.names[group], index.terms[term], float(index.scores[term]), documents, *shares
        )


def find(
    dictionary: Dictionary, spool: Spool, resources: Resources, assign: Assign | None = None
) -> Findings:
    reader, groups = ClauseReader.of(dictionary, spool, resources), spool.groups
    counting, names = (
        Counting(spool.workspace, reader, groups, assign is not None),
        reader.codebook.names,
    )
    totals, first = _Totals(len(groups.names) if groups else 0, len(names)), 1
    with resources.progress.bar("Themes", len(spool.names), "chunk") as advance:
        for counted in resources.runner.map(counting, spool.counted_names):
            totals.add(counted)
            if assign:
                assign(_assignments(counted, first, names))
            first += counted.survey.rows + len(counted.survey.skipped)
            advance(1)

    whole, terms, quotables = (
        totals.themes.sum(axis=0),
        _listed_terms(dictionary, names),
        totals.quotables(),
    )
    order = sorted(
        np.flatnonzero(whole.any(axis=1)).tolist(), key=lambda t: (-whole[t, 0], -whole[t].sum())
    )
    wanted = (
        quotable
        for (group, theme, side), quotable in quotables.items()
        if group is None or side == _side_to_quote(totals.themes[group, theme])
    )
    quoted = quotations_of(wanted, reader.annotations, spool.shown)
    quotations = {key: quoted.get(quotable, Quotation()) for key, quotable in quotables.items()}

    def row(theme: int, group: int | None, *more: Any) -> Theme:
        counts = whole[theme] if group is None else totals.themes[group, theme]
        size = totals.documents.sum() if group is None else totals.documents[group]
        example = quotations.get((group, theme, _side_to_quote(counts)), Quotation()).text
        share, (negative, _, positive) = float(counts.sum() / max(size, 1)), counts.tolist()
        figures = int(counts.sum()), round(share, 4), positive, negative
        return Theme(names[theme], *figures, terms[theme], example, *more)

    of_whole = {
        (names[t], _SIDES[s]): q for (group, t, s), q in quotations.items() if group is None
    }
    found = Findings(
        int(totals.documents.sum()),
        [row(t, None) for t in order],
        of_whole,
        dictionary._sides,
        reader,
    )
    if not groups:
        return found
    *shares, differs = complaint_shares(totals.themes[1:, :, 0], totals.documents[1:])
    figures = np.round(np.stack(shares, axis=-1), 4).tolist()
    sizes = dict(zip(groups.names, totals.documents[1:].tolist(), strict=True))
    by_group = [
        row(t, g + 1, groups.names[g], *figures[g][t], _DIFFERS.get(differs[g, t]))
        for t in order
        for g in (
            range(len(sizes))
            if groups.period
            else np.argsort(-shares[0][:, t], kind="stable").tolist()
        )
        if totals.documents[g + 1]
    ]
    return found._replace(
        column=groups.column,
        period=groups.period,
        sizes={name: size for name, size in sizes.items() if size},
        by_group=by_group,
        group_terms=list(_group_terms(totals, reader.codebook.index, groups)),
    )
