from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from lexicon._base.arguments import path_of
from lexicon._base.choices import PathLike
from lexicon._base.percentages import percent, told_apart
from lexicon._dictionary.replacing import check_outputs
from lexicon._exchange.finding_changes import COLUMNS, FindingChange
from lexicon._output.files import atomic_write
from lexicon._output.frames import frame_of
from lexicon._output.markup import escaped, framed, page, stylesheet
from lexicon._output.tables import Table, table_of, write_table

if TYPE_CHECKING:
    from pandas import DataFrame

_TITLES = {
    "new": "New",
    "rising": "Rising",
    "falling": "Falling",
    "gone": "Gone",
    None: "Within chance",
}


def _cells(each: FindingChange) -> list[str]:
    shares = (
        told_apart(each.share_a, each.share_b)
        if each.change and each.share_a and each.share_b
        else [percent(x or 0) for x in (each.share_a, each.share_b)]
    )
    counts = each.documents_a, each.documents_b
    figures = (
        "not listed" if n is None else f"{share} ({n:,})"
        for share, n in zip(shares, counts, strict=True)
    )
    return [each.finding + " (praise)" * (each.polarity == "positive"), *figures]


class FindingComparison:
    """How two findings files differ: `changes` has a `FindingChange` for each finding that does.

    >>> _ = lexicon.findings("examples/reviews.csv", output="findings.csv")
    >>> lexicon.compare("findings.csv", "findings.csv").changes
    []
    """

    def __init__(self, changes: list[FindingChange], inputs: list[Path], caveat: str) -> None:
        self.changes = sorted(changes, key=lambda each: [*_TITLES].index(each.change))
        self._inputs, self._caveat = inputs, caveat
        self._names = (
            [path.name for path in inputs]
            if inputs[0].name != inputs[1].name
            else ["before", "after"]
        )

    def _sections(self) -> Iterator[tuple[str, list[list[str]]]]:
        for kind, title in _TITLES.items():
            if rows := [_cells(each) for each in self.changes if each.change == kind]:
                yield title, rows

    def _page(self) -> str:
        head = "".join(
            f'<th scope="col">{escaped(name)}</th>' for name in ("Finding", *self._names)
        )
        parts = [
            f"<h2>{title}</h2><table><thead><tr>{head}</tr></thead><tbody>"
            + "".join(
                f'<tr><th scope="row"><bdi>{escaped(name)}</bdi></th><td>{a}</td><td>{b}</td></tr>'
                for name, a, b in rows
            )
            + "</tbody></table>"
            for title, rows in self._sections()
        ]
        title = "Findings from {} to {}".format(*self._names)
        key = (
            "Each figure is a share of the documents, with their number. Of the changes, 5% "
            f"may be chance. {self._caveat}"
        )
        body = "".join(parts) or "<p>No finding has changed beyond chance.</p>"
        return page(
            title,
            f'<main class="narrow"><h1>{escaped(title)}</h1><p>{escaped(key)}</p>{body}</main>',
            stylesheet(),
        )

    def _repr_html_(self) -> str:
        return framed(self._page())

    def _table(self) -> Table:
        return table_of(self.changes, COLUMNS)

    def to_frame(self) -> DataFrame:
        """A pandas frame with the columns of the CSV file."""
        return frame_of(self.changes, COLUMNS)

    def save(self, path: PathLike, *, force: bool = False) -> None:
        """Write CSV, or the format that the name ends in; .html gives a page."""
        path = path_of("path", path)
        check_outputs([path], self._inputs, force)
        if path.suffix.lower() in (".html", ".htm"):
            with atomic_write(path) as file:
                file.write(self._page().encode(errors="replace"))
        else:
            write_table(path, self._table())
