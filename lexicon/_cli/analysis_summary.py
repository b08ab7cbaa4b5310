"""Findings, themes and groups in a terminal."""

from __future__ import annotations

import shutil
from collections.abc import Iterable
from itertools import accumulate, groupby, islice
from typing import TYPE_CHECKING

from lexicon._base.percentages import percent, told_apart
from lexicon._base.visible import visible
from lexicon._cli.terminal import table, width

if TYPE_CHECKING:
    from lexicon._analysis.analysis import Analysis
    from lexicon._analysis.series import Series

# So that it all fits one screen.
_FINDINGS_SHOWN = {"negative": 9, "positive": 5}
_THEMES_SHOWN, _LINES_OF_A_GROUP, _GROUPS_SHOWN, _MOVEMENTS_SHOWN, _SHORTEST_EXAMPLE = (
    15,
    2,
    3,
    4,
    18,
)


def _with_examples(rows: list[list[str]], examples: Iterable[str]) -> str:
    """They take what room the terminal has left on each line."""
    lines = table(rows, "<" + ">" * (len(rows[0]) - 1)).split("\n")
    room = shutil.get_terminal_size((100, 24)).columns - max(map(width, lines)) - 5

    def quoted(example: str) -> str:
        kept = visible(example)[
            : sum(size <= room for size in accumulate(map(width, visible(example)[:room])))
        ]
        return f'  "{kept}{"…" * (kept != visible(example))}"' * (
            room >= _SHORTEST_EXAMPLE and bool(example)
        )

    return "\n".join(
        line + quoted(example) for line, example in zip(lines, ["", *examples], strict=True)
    )


def _share(analysis: Analysis) -> str:
    return "Weighted share" if analysis.effective_size else "Share"


def finding_list(analysis: Analysis) -> str:
    rows, examples, is_rated = [], [], analysis.mean_rating is not None
    for side, title in (("negative", "Complaints and requests"), ("positive", "Praise")):
        every = analysis.leading(side)
        shown = every[: _FINDINGS_SHOWN[side]]
        part = f"{len(shown)} of " * (len(shown) < len(every))
        rows.append(
            [f"{title}: {part}{len(every):,}", "Documents", _share(analysis), *[""] * is_rated]
        )
        examples += ["", *(each.example for each in shown)]
        for each in shown:
            notes = "".join(
                f" ({note})" for note in ("request" * (each.kind == "request"), each.status) if note
            )
            figures = (
                f"{each.documents:,}",
                percent(each.share),
                *[analysis.cost(each, False) * each._is_felt] * is_rated,
            )
            rows.append([f"  {visible(each.finding[:40])}{notes}", *figures])
    notes_of_all = analysis.not_counted("negative"), analysis.weighting_note()
    return "\n".join([_with_examples(rows, examples[1:]), *filter(None, notes_of_all)])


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
        for t in analysis.themes[:_THEMES_SHOWN]
    )
    rest = f"\nThese are {_THEMES_SHOWN} of {len(analysis.themes):,}." * (
        len(analysis.themes) > _THEMES_SHOWN
    )
    return _with_examples(rows, (theme.example for theme in analysis.themes[:_THEMES_SHOWN])) + rest


def _subject(series: Series, analysis: Analysis) -> str:
    kind, name, *_ = series.cell
    return f'"{name}"' if kind == "finding" else f"{analysis.verbs['negative']} on {name}"


def group_differences(analysis: Analysis | None) -> str:
    if not analysis or not analysis.sizes:
        return ""
    from lexicon._analysis.series import finding_series, theme_series

    every = [*finding_series(analysis), *theme_series(analysis)]
    moving = sorted((series for series in every if series.movement), key=lambda s: not s.trend)
    lines = [f"{_subject(s, analysis)}: {s.course()}" for s in moving[:_MOVEMENTS_SHOWN]]
    lines += [
        f"{len(moving) - _MOVEMENTS_SHOWN:,} more rise, fall or spike; the report has all."
    ] * (len(moving) > _MOVEMENTS_SHOWN)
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
        shown = f", such as these {_GROUPS_SHOWN}" * (len(differing) > _GROUPS_SHOWN)
        lines.append(f"{start}{count} differ{'s' * (len(differing) == 1)} beyond chance{shown}:")
    else:
        none = "none" if start else "None"
        lines.append(f"{start}{none} of the {len(said):,} {kind} differs beyond chance.")
    if not analysis.period:
        differing.sort(key=lambda group: -len(said[group]))
    for group in differing[:_GROUPS_SHOWN]:
        lines.append(f"{group[:100]} ({analysis.sizes[group]:,} documents)")
        lines += (f"    {line}" for line in said[group][: _LINES_OF_A_GROUP + 1])
    return "\n" + "\n".join(map(visible, lines))
