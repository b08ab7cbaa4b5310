"""The corpus's own words in HTML, marked with their language: Chinese and Japanese draw the same
characters differently."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Self

from lexicon._analysis.analysis import Cell
from lexicon._analysis.evidence.quoting import OPINION, TARGET, Quotation
from lexicon._model.languages import ENGLISH, LANGUAGES
from lexicon._output.markup import escaped

_HAN, _KANA = re.compile("[\u3400-\u9fff]"), re.compile("[\u3040-\u30ff]")
_WITH_HAN = ("zh", "ja", "ko")
_MARKS = {OPINION: "<mark>{}</mark>", TARGET: "<u>{}</u>"}


class Writing(NamedTuple):
    """assets/common.js chooses in the same way."""

    main: str
    of_han: str

    @classmethod
    def of(cls, languages: Sequence[str]) -> Self:
        """The commonest first."""
        main = next((code for code in languages if code in LANGUAGES), ENGLISH)
        return cls(main, next((code for code in languages if code in _WITH_HAN), "zh"))

    def language(self, text: str) -> str:
        return "ja" if _KANA.search(text) else self.of_han if _HAN.search(text) else self.main

    def name(self, text: str) -> str:
        return f'<bdi lang="{self.language(text)}">{escaped(text)}</bdi>'

    def quotation(self, quoted: Quotation) -> str:
        marked = "".join(_MARKS.get(role, "{}").format(escaped(p)) for p, role in quoted.pieces)
        return f'<q dir="auto" lang="{self.language(quoted.text)}">{marked}</q>'

    def opener(self, kind: str, name: str) -> str:
        return f'<button class="term" data-{kind}="{escaped(name)}">{self.name(name)}</button>'

    def cell_opener(self, cell: Cell) -> str:
        side = cell.side if cell.kind == "finding" else ""
        return (
            f'<button class="term" {leads_to(cell._replace(side=side))}>'
            f"{self.name(cell.name)}</button>"
        )


def leads_to(cell: Cell) -> str:
    """The attributes that make a click open a count's passages."""
    parts = {cell.kind: cell.name, "side": cell.side, "group": cell.group}
    return " ".join(f'data-{key}="{escaped(value)}"' for key, value in parts.items() if value)
