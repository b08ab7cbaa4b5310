"""The tables that stand in for CSV in a terminal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import islice, zip_longest
from typing import TYPE_CHECKING

from lexicon._base.visible import visible
from lexicon._cli.terminal import coloured, table

if TYPE_CHECKING:
    from lexicon._dictionary.dictionary import Dictionary
    from lexicon._dictionary.entry import Entry
    from lexicon._scoring.results import Score
    from lexicon._statements.results import Opinion

ROWS_SHOWN = 20


def _cells(entry: Entry | None) -> list[str]:
    return (
        [visible(entry.term[:24]), coloured(f"{entry.score:+.2f}", entry.score)]
        if entry
        else ["", ""]
    )


def top_terms(dictionary: Dictionary) -> str:
    leading = dictionary._leading
    lists = leading("positive"), leading("negative"), leading("specific")
    names = {side: visible(name[:18]) for side, name in dictionary._sides.items()}
    rows = [[f"Most {names['positive']}", "", f"Most {names['negative']}", "", "Most specific", ""]]
    rows += [
        [cell for entry in entries for cell in _cells(entry)] for entries in zip_longest(*lists)
    ]
    counts = Counter[str](entry.polarity for entry in dictionary.values())
    sides = ", ".join(f"{counts[side]:,} {names.get(side, side)}" for side in (*names, "neutral"))
    return f"\n{table(rows, '<><><>')}\n\n{len(dictionary):,} terms: {sides}."


def first_scores(scores: Iterable[Score]) -> str:
    scores, counts = iter(scores), Counter[str | None]()
    rows = [["id", "polarity", "probability", "score", "matches", ""]]
    for s in islice(scores, ROWS_SHOWN):
        counts[s.polarity] += 1
        numbers = ["" if x is None else f"{x:.3f}" for x in (s.probability, s.score)]
        matches = [
            "" if s.matches is None else str(s.matches),
            visible(", ".join(s.terms or ())[:60]),
        ]
        side = coloured(s.label, s.score or 0) if s.label and s.label == s.polarity else s.polarity
        rows.append([visible(s.id[:40]), side or "", *numbers, *matches])
    counts.update(s.polarity for s in scores)
    totals = (
        f"{counts['positive']:,} positive, {counts['negative']:,} negative, "
        f"{counts['neutral']:,} neutral, {counts[None]:,} without a label."
    )
    rest = " Pass -o scores.csv to keep all rows." if counts.total() > ROWS_SHOWN else ""
    return f"{table(rows, '<<>>><')}\n\n{totals}{rest}"


def opinion_cells(found: Opinion) -> list[str]:
    said = (visible(" ".join(text.split())[:40]) for text in (found.target or "", found.opinion))
    return [*said, coloured(found.polarity, found.score)]


def first_opinions(opinions: Iterable[Opinion]) -> str:
    opinions = iter(opinions)
    first = list(islice(opinions, ROWS_SHOWN))
    rows = [["id", "target", "opinion", "polarity"]]
    rows += ([visible(each.id[:40]), *opinion_cells(each)] for each in first)
    counts = Counter(each.polarity for part in (first, opinions) for each in part)
    rest = " Pass -o opinions.csv to keep all rows." * (counts.total() > ROWS_SHOWN)
    return (
        f"{table(rows, '<<<<')}\n\n{counts['positive']:,} positive, {counts['negative']:,} "
        f"negative.{rest}"
    )
