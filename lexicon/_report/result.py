from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from lexicon._base.arguments import path_of
from lexicon._base.choices import PathLike
from lexicon._base.errors import LexiconError
from lexicon._dictionary.replacing import check_outputs
from lexicon._output.files import atomic_write
from lexicon._output.frames import frame_of_cells
from lexicon._output.markup import framed
from lexicon._report.contents import Contents
from lexicon._report.workbook import write_workbook

if TYPE_CHECKING:
    from pandas import DataFrame


_OTHER_KINDS = (
    ".csv",
    ".tsv",
    ".json",
    ".jsonl",
    ".parquet",
    ".xls",
    ".ods",
    ".pdf",
    ".docx",
    ".gz",
    ".zip",
)


def check_report_name(path: Path | None) -> None:
    if path and path.suffix.lower() in _OTHER_KINDS:
        raise LexiconError(f"cannot write a report to {path}; end the name with .html or .xlsx")


class Report:
    """Findings and terms with their evidence. `html` is the whole page, which a notebook shows.

    >>> report = lexicon.report({"leaks": -2}, ["The lid leaks.", "A sturdy pan."])
    >>> report.to_frame()["passage"].tolist()
    ['The lid leaks.']
    >>> report.save("report.html")
    """

    def __init__(self, html: str, passages: Contents, inputs: list[Path]) -> None:
        self.html, self._contents, self._inputs = html, passages, inputs

    def __repr__(self) -> str:
        return f"<Report with {sum(map(len, self._contents.passages.sampled.values())):,} passages>"

    def _repr_html_(self) -> str:
        return framed(self.html)

    def to_frame(self) -> DataFrame:
        """A pandas frame of the sampled passages: their term, how they read, and their place."""
        rows = (
            (term, "positive" if is_positive else "negative", p.place, p.text)
            for (term, is_positive), passages in sorted(self._contents.passages.sampled.items())
            for p in passages
        )
        return frame_of_cells(rows, ("term", "reads", "place", "passage"))

    def save(self, path: PathLike, *, force: bool = False) -> None:
        """Write one HTML file, or a workbook if the name ends in .xlsx.

        force: also replace a workbook that somebody has edited.
        """
        path = path_of("path", path)
        check_report_name(path)
        check_outputs([path], self._inputs, force)
        with atomic_write(path) as file:
            if path.suffix.lower() == ".xlsx":
                write_workbook(self._contents, file)
            else:
                file.write(self.html.encode(errors="replace"))
