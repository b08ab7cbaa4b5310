"""A dictionary's top terms as bars."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lexicon._base.arguments import path_of
from lexicon._base.choices import PathLike
from lexicon._base.errors import LexiconError, needs_extra
from lexicon._base.visible import visible
from lexicon._dictionary.entry import Entry
from lexicon._dictionary.replacing import check_outputs
from lexicon._output.files import atomic_write
from lexicon._output.markup import COLOURS

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_OTHER_SCRIPTS = (
    "Noto Sans CJK JP",
    "Noto Sans Devanagari",
    "Noto Sans Thai",
    "Arial Unicode MS",
    "Malgun Gothic",
    "Nirmala UI",
)


def plot_terms(entries: Sequence[Entry], path: PathLike | None) -> Figure:
    with needs_extra("notebook", "plot"):
        import matplotlib
        from matplotlib import font_manager
        from matplotlib.figure import Figure

    figure = Figure((7, 1 + 0.25 * len(entries)), layout="constrained")
    axes, rows = figure.subplots(), range(len(entries))
    axes.barh(rows, [e.score for e in entries], color=[COLOURS[e.polarity] for e in entries])
    for row, entry in enumerate(entries):
        if entry.ci_low is not None and entry.ci_high is not None:
            axes.hlines(row, entry.ci_low, entry.ci_high, color="black", linewidth=1)
    fonts = [
        "DejaVu Sans",
        *(name for name in _OTHER_SCRIPTS if name in font_manager.get_font_names()),
    ]
    axes.set_yticks(
        rows, [visible(e.term) for e in entries], parse_math=False, family=[*fonts, "sans-serif"]
    )
    axes.set(xlabel="Score, with its interval", ylim=(len(entries), -1))
    axes.spines[["top", "right"]].set_visible(False)
    if path is not None:
        kind = path_of("path", path).suffix.lower()
        if kind not in (".png", ".svg"):
            raise LexiconError(f"cannot draw to {path}; end the name with .png or .svg")
        check_outputs([Path(path)], [], force=False)
        with atomic_write(Path(path)) as file, matplotlib.rc_context({"svg.fonttype": "none"}):
            figure.savefig(file, format=kind[1:], dpi=150)
    return figure
