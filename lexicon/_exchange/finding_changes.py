"""What is new, gone, rising and falling between two findings files."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from statistics import median
from typing import Literal, NamedTuple, Self

import numpy as np

from lexicon._base.errors import LexiconError
from lexicon._base.significance import Z_95, discoveries, shares_p
from lexicon._dictionary.rows import number_of
from lexicon._engines.loaded import LoadedModel
from lexicon._grouping.codebook import (
    REJECTED,
    WORDINGS_SHOWN,
    Codebook,
    Definition,
    Row,
    finding_rows,
    read_codebook,
)
from lexicon._grouping.discovery import fewest_documents
from lexicon._grouping.matching import Matcher, Points
from lexicon._grouping.space import read_wordings

Kind = Literal["new", "gone", "rising", "falling"]
# Two runs that each made their own findings draw their lines differently, by up to this ratio.
_OF_DEFINITIONS = 2.0


@dataclass(frozen=True, slots=True)
class FindingChange:
    """A finding in two files. Its `change` is "new", "gone", "rising" or "falling", or None if
    chance could explain it, and `p` is that chance. A file that does not list it has no documents
    or share.

    >>> for name, leaks in (("a.csv", 5), ("b.csv", 50)):
    ...     texts = ["The lid leaks."] * leaks + ["A sturdy pan."] * 60
    ...     _ = lexicon.findings(texts, output=name)
    >>> [(each.change, each.documents_b) for each in lexicon.compare("a.csv", "b.csv").changes][0]
    ('rising', 50)
    """

    finding: str
    polarity: str
    change: Kind | None
    documents_a: int | None
    documents_b: int | None
    share_a: float | None
    share_b: float | None
    p: float


COLUMNS = [field.name for field in fields(FindingChange)]


def _size(rows: Sequence[list[float]]) -> float:
    """A group's effective sample size, from its rows' documents, shares and upper bounds."""
    by_bounds = median(
        [
            Z_95**2 * high * (1 - high) / (high - share) ** 2
            for _, share, high in sorted(rows)[-10:]
            if share < high < 1
        ]
        or [0]
    )
    by_counts = sum(row[0] for row in rows) / max(sum(row[1] for row in rows), 1e-9)
    return by_counts if not by_bounds or abs(by_counts / by_bounds - 1) < 0.05 else by_bounds


class Counted(NamedTuple):
    book: Codebook
    size: float
    figures: dict[
        tuple[str, int], tuple[int, float]
    ]  # By name and side: the documents and the share.

    @classmethod
    def read(cls, path: Path, encoding: str | None) -> Self:
        groups: dict[str, list[tuple[Row, list[float]]]] = {}
        for line, row in finding_rows(path, encoding):
            numbers = [number_of(row.get(name, "")) for name in ("documents", "share", "ci_high")]
            if None not in numbers:
                groups.setdefault(row.get("group", ""), []).append((row, [x or 0 for x in numbers]))
            elif any(numbers) or not groups:
                raise LexiconError(
                    f"{path}, line {line} lacks its counts; give a file as "
                    "`lexicon findings` wrote it"
                )
        sizes = {name: _size([numbers for _, numbers in own]) for name, own in groups.items()}
        figures: dict[tuple[str, int], tuple[int, float]] = {}
        for name, own in groups.items():
            for row, (documents, share, _) in own:
                key = (
                    " ".join(row["finding"].casefold().split()),
                    1 if row["polarity"].casefold() == "positive" else -1,
                )
                before, part = figures.get(key, (0, 0))
                figures[key] = (
                    before + int(documents),
                    part + share * sizes[name] / max(sum(sizes.values()), 1e-9),
                )
        return cls(read_codebook(path, encoding), sum(sizes.values()), figures)

    @property
    def findings(self) -> list[Definition]:
        return [each for each in self.book.definitions if each.status != REJECTED]

    def of(self, finding: Definition | None) -> tuple[int, float] | None:
        return (
            self.figures.get((finding.name.casefold(), finding.side), (0, 0.0)) if finding else None
        )


def _takers(these: Counted, those: Counted, model: LoadedModel) -> list[int]:
    """For each of these findings, the one of those that takes most of its first wordings, or -1."""
    listed = [(n, w) for n, own in enumerate(these.findings) for w in own.wordings[:WORDINGS_SHOWN]]
    owners, found = (
        np.array([n for n, _ in listed], int),
        read_wordings([w for _, w in listed], model, False),
    )
    sides = np.array([own.side for own in these.findings], np.int64)[owners]
    points = Points(
        found.vectors,
        found.vectors,
        found.vectors,
        found.poles,
        sides,
        np.zeros(len(sides), bool),
        np.tile(found.keys[:, None], 3),
        np.zeros(len(sides), np.float32),
        np.zeros(len(sides), bool),
    )
    joined = Matcher(those.findings, those.book.space, model).match(points)
    takes = (joined[(owners == n) & (joined >= 0)] for n in range(len(these.findings)))
    return [int(np.bincount(own).argmax()) if len(own) else -1 for own in takes]


def _paired(
    a: Counted, b: Counted, model: LoadedModel
) -> list[tuple[Definition | None, Definition | None]]:
    """By name, or else by meaning. One that lies inside another of the other file is left out,
    since it is neither new nor gone there."""
    old, new, forth, back = a.findings, b.findings, _takers(a, b, model), _takers(b, a, model)
    named = {(own.name.casefold(), own.side): i for i, own in enumerate(old)}
    pairs = {
        k: named[key]
        for k, own in enumerate(new)
        if (key := (own.name.casefold(), own.side)) in named
    }
    pairs = {
        k: i for k, i in enumerate(back) if i >= 0 and forth[i] == k and i not in pairs.values()
    } | pairs
    is_by_codebook = len(pairs) == len(old)
    return [
        *((old[i], new[k]) for k, i in pairs.items()),
        *(
            (None, own)
            for k, own in enumerate(new)
            if k not in pairs and (back[k] < 0 or is_by_codebook)
        ),
        *((own, None) for i, own in enumerate(old) if i not in pairs.values() and forth[i] < 0),
    ]


def finding_changes(a: Counted, b: Counted, model: LoadedModel) -> tuple[list[FindingChange], bool]:
    """The largest change first; and whether both were counted by the same definitions."""
    pairs, sizes = _paired(a, b, model), np.array([a.size, b.size]).clip(1)
    figures = [(a.of(old), b.of(new)) for old, new in pairs]
    # A finding that a file lacks may have had just too few documents to be listed.
    unlisted = [(fewest_documents(round(size)) - 1) / size for size in sizes]
    shares = np.array(
        [
            [own[1] if own else most for own, most in zip(both, unlisted, strict=True)]
            for both in figures
        ]
    ).reshape(-1, 2)
    are_alike = [
        not old or not new or 2 * len({*old.wordings} & {*new.wordings}) > len(old.wordings)
        for old, new in pairs
    ]
    p = (
        shares_p(
            shares[:, 0].clip(0, 1) * sizes[0],
            sizes[0],
            shares[:, 1].clip(0, 1) * sizes[1],
            sizes[1],
        )
        if pairs
        else np.ones(0)
    )
    is_real = discoveries(p) & (
        np.array(are_alike, bool) | (shares.max(axis=1) > _OF_DEFINITIONS * shares.min(axis=1))
    )
    found = []
    for i in np.argsort(-np.abs(shares[:, 1] - shares[:, 0]), kind="stable").tolist():
        (old, new), (before, after), rises = pairs[i], figures[i], shares[i, 1] > shares[i, 0]
        kind: Kind | None = (
            "new"
            if not (before and before[0])
            else "gone"
            if not (after and after[0])
            else "rising"
            if rises
            else "falling"
        )
        own = new or old
        assert own
        kind = kind if is_real[i] and rises == (kind in ("new", "rising")) else None
        documents_a, documents_b = (each[0] if each else None for each in figures[i])
        share_a, share_b = (round(each[1], 4) if each else None for each in figures[i])
        found.append(
            FindingChange(
                own.name,
                own.polarity,
                kind,
                documents_a,
                documents_b,
                share_a,
                share_b,
                float(f"{p[i]:.3g}"),
            )
        )
    return found, all(are_alike)
