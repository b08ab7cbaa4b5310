"""Findings, themes and groups in a terminal."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby, islice
from typing import TYPE_CHECKING

from lexicon._base.percentages import percent, told_apart
from lexicon._base.visible import visible
from lexicon._cli.summary import ROWS_SHOWN
from lexicon._cli.terminal import table

if TYPE_CHECKING:
    from lexicon._analysis.analysis import Analysis
    from lexicon._analysis.series import Series

_FINDINGS_SHOWN, _LONGEST_EXAMPLE, _LINES_OF_A_GROUP = 10, 110, 6


def _with_examples(rows: list[list[str]], examples: Iterable[str]) -> str:
    header, *lines = table(rows, "<" + ">" * (len(rows[0]) - 1)).split("\n")
    quoted = (
        f"{line}\n    "
        f'"{visible(example[:_LONGEST_EXAMPLE])}{"…" * (len(example) > _LONGEST_EXAMPLE)}"'
        for line, example in zip(lines, examples, strict=True)
    )
    return "\n".join(["", header, *quoted])


def _share(analysis: Analysis) -> str:
    return "Weighted share" if analysis.effective_size else "Share"


def finding_list(analysis: Analysis) -> str:
    parts, is_rated = [], analysis.mean_rating is not None
    for side, title in (("negative", "Complaint or request"), ("positive", "Praise")):
        every = analysis.leading(side)
        rows = [[title, "Documents", _share(analysis), *["Rating", "Impact"] * is_rated]]
        for each in every[:_FINDINGS_SHOWN]:
            name = visible(each.finding[:50]) + "".join(
                f" ({note})" for note in ("request" * (each.kind == "request"), each.status) if note
            )
            rated = [
                "" if each.rating is None else f"{each.rating:.2f}",
                "" if each.impact is None else f"{each.impact:+.3f}",
            ]
            rows.append([name, f"{each.documents:,}", percent(each.share), *rated * is_rated])
        parts += [_with_examples(rows, (each.example for each in every[:_FINDINGS_SHOWN]))] * bool(
            every
        )
        parts.append(
            f"{len(every):,} {side} finding{'s' * (len(every) != 1)}. {analysis.not_counted(side)}"
        )
    return "\n".join([*parts, *filter(None, [analysis.weighting_note()])])


def theme_list(analysis: Analysis) -> str:
    sides = [visible(name[:18].capitalize()) for name in analysis.verbs.values()]
    rows = [["Theme", "Documents", _share(analysis), *sides]]
    rows += (
        [
            visible(t.theme[:40]),
            f"{t.documents:,}",
            percent(t.share),
            f"{t.positive:,}",
            f"{t.negative:,}",
        ]
        for t in analysis.themes
    )
    return _with_examples(rows, (theme.example for theme in analysis.themes))


def _subject(series: Series, analysis: Analysis) -> str:
    kind, name, *_ = series.cell
    return f'"{name}"' if kind == "finding" else f"{analysis.verbs['negative']} on {name}"


def group_differences(analysis: Analysis | None) -> str:
    if not analysis or not analysis.sizes:
        return ""
    from lexicon._analysis.series import finding_series, theme_series

    every = [*finding_series(analysis), *theme_series(analysis)]
    moving = sorted((series for series in every if series.movement), key=lambda s: not s.trend)
    lines = [f"{_subject(s, analysis)}: {s.course()}" for s in moving[:ROWS_SHOWN]]
    lines += ["Nothing rises or falls steadily."] * bool(
        analysis.period and not any(series.trend for series in moving)
    )
    lines += filter(None, [analysis.stray_note()])
    said: dict[str, list[str]] = {group: [] for group in analysis.sizes}
    for way, word in (("higher", "more"), ("lower", "fewer")):
        for series in every:
            for point in (p for p in series.points if p.differs == way and not series.movement):
                own, whole = told_apart(point.share, series.share)
                subject = "say " * (series.cell.kind == "finding") + _subject(series, analysis)
                said[point.group].append(
                    f"{word} {subject}: {own} of its documents, against {whole} of all"
                )
    for group, found in groupby(analysis.group_terms, key=lambda each: each.group):
        if group in analysis.stray_periods:
            continue
        terms = (
            "{} ({}, elsewhere {})".format(t.term, *told_apart(t.share, t.share_elsewhere))
            for t in found
        )
        said[group][_LINES_OF_A_GROUP:] = [f"more often says: {', '.join(islice(terms, 4))}"]
    differing = [group for group in said if said[group]]
    kind = f"{analysis.period or 'group'}s of {analysis.column!r}"
    start = "Apart from that, " * bool(moving)
    if differing:
        count = f"{len(differing):,} of the {len(said):,} {kind}"
        shown = f", such as these {ROWS_SHOWN}" * (len(differing) > ROWS_SHOWN)
        lines.append(f"{start}{count} differ{'s' * (len(differing) == 1)} beyond chance{shown}:")
    else:
        none = "none" if start else "None"
        lines.append(f"{start}{none} of the {len(said):,} {kind} differs beyond chance.")
    if not analysis.period:
        differing.sort(key=lambda group: -len(said[group]))
    for group in differing[:ROWS_SHOWN]:
        lines.append(f"{group[:100]} ({analysis.sizes[group]:,} documents)")
        lines += (f"    {line}" for line in said[group][: _LINES_OF_A_GROUP + 1])
    return "\n\n" + "\n".join(map(visible, lines))
