"""What each finding is: its name, and the wordings that it takes. All counting goes by these, so
a findings file that is passed back gives the same counts."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from lexicon._base.errors import LexiconError
from lexicon._dictionary.term_lists import open_list
from lexicon._findings.grouping.paraphrases import VERDICT
from lexicon._findings.grouping.wordings import Statement, Wording, WordingReader
from lexicon._output.edits import CHECK_FORMAT, records_in
from lexicon._output.files import unescape_formula

NO_TARGET = "it"  # "it: small" takes no other target, whereas "small" takes any.
UNJOINED = -1
SIDES = {"negative": -1, "positive": 1}
NEW, REJECTED = "new", "rejected"
_REJECTS = {"reject", "rejected", "remove", "removed"}


class Definition(NamedTuple):
    name: str
    side: int
    wordings: tuple[Wording, ...]  # The commonest first.
    theme: str = ""
    status: str = ""

    @property
    def polarity(self) -> str:
        return "positive" if self.side > 0 else "negative"


def written(wordings: Iterable[Wording]) -> str:
    return "; ".join(f"{w.target}: {w.opinion}" if w.target else w.opinion for w in wordings)


def _parsed(side: int, cell: str) -> list[Wording]:
    parts = (re.split("[:：]", part.lower(), maxsplit=1) for part in re.split("[;；\n]", cell))
    found = (Wording(side, part[-1].strip(), "".join(part[:-1]).strip()) for part in parts)
    return [each for each in found if each.opinion]


def _table(path: Path, encoding: str | None) -> tuple[Sequence[str], list[dict[str, str]]]:
    with open_list(path, encoding) as source:
        records = [*records_in(source, path)]
    if broken := [(line, fault) for line, fault in records if isinstance(fault, str)]:
        line, fault = broken[0]
        raise LexiconError(f"{path}, line {line} {fault.partition(' (')[0]}; mend it")
    header, *rows = (cells for _, cells in records)
    cells = (dict(zip(header, map(unescape_formula, row), strict=False)) for row in rows)
    return header, [row for row in cells if any(cell.strip() for cell in row.values())]


def read_codebook(path: Path, encoding: str | None) -> list[Definition]:
    """Rows with one name and side are one finding."""
    header, rows = _table(path, encoding)
    if missing := [name for name in ("finding", "polarity", "wordings") if name not in header]:
        raise LexiconError(
            f"{path} has no column {missing[0]!r}; a codebook is a file that `lexicon "
            "findings` wrote"
        )
    found: dict[tuple[str, int, bool], Definition] = {}
    for number, row in enumerate(rows, 1):
        name, place = " ".join(row["finding"].split()), f"finding {number} of {path}"
        side, status = (row.get(key, "").strip().casefold() for key in ("polarity", "status"))
        if (version := re.match(r"v(\d+)-", row.get("check", ""))) and int(
            version[1]
        ) > CHECK_FORMAT:
            raise LexiconError(f"{path} is from a later release of lexicon; upgrade to read it")
        if side not in SIDES:
            raise LexiconError(
                f"{place} has the polarity {side[:30]!r}; write negative or positive"
            )
        if status not in {"", NEW, *_REJECTS}:
            raise LexiconError(
                f"{place} has the status {status[:30]!r}; write rejected, or nothing"
            )
        is_rejected = status in _REJECTS or not name
        listed = _parsed(SIDES[side], f"{row['wordings']};{row.get('more_wordings', '')}")
        theme, wordings = row.get("theme", "").strip(), listed or _parsed(SIDES[side], name)
        blank = Definition(name, SIDES[side], (), theme, REJECTED * is_rejected)
        known = found.setdefault(key := (name.casefold(), SIDES[side], is_rejected), blank)
        found[key] = known._replace(wordings=(*dict.fromkeys([*known.wordings, *wordings]),))
    return [*found.values()]


class Codebook:
    """An opinion joins the finding that lists its own words; or else a paraphrase of them, with its
    target; or else a paraphrase with no target."""

    def __init__(self, definitions: Sequence[Definition], reader: WordingReader) -> None:
        self.definitions, self.reader = definitions, reader
        self._numbers: dict[object, int] = {}
        for number, definition in enumerate(definitions):
            wordings = definition.wordings
            for wording, said in zip(wordings, reader.read(wordings), strict=True):
                keys: list[object] = [(*said.key, said.exact), said.key]
                if not (wording.target or said.subject or said.concept is VERDICT):
                    keys += [(said.side, said.concept, said.exact), (said.side, said.concept)]
                for key in keys:
                    self._numbers.setdefault(key, number)

    def number_of(self, said: Statement) -> int:
        key, numbers = said.key, self._numbers
        for each in ((*key, said.exact), key, (*key[:2], said.exact), key[:2]):
            if each in numbers:
                return numbers[each]
        return UNJOINED
