"""The findings file as a codebook: what defines each finding, and how people may edit it."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lexicon._base.errors import LexiconError
from lexicon._dictionary.term_lists import open_list
from lexicon._grouping.space import Space
from lexicon._grouping.wordings import ANY_TARGET
from lexicon._output.edits import CHECK_FORMAT, records_in
from lexicon._output.files import unescape_formula

METHOD = 3  # The version of the way in which wordings take statements.
WORDINGS_SHOWN = 6
SIDES = {"negative": -1, "positive": 1}
NEW, REJECTED = "new", "rejected"
_REJECTS = {"reject", "rejected", "remove", "removed"}
_SHARED = "finding", "polarity", "theme", "wordings", "status"  # By all rows of a finding.
# Its last part starts with three bytes and the space's centre. Version 2 has more after those.
_METHOD_CELL = re.compile(
    r"m(\d+)-([0-9a-f]{8})(?:-[0-9a-f]{8}-([0-9a-f]{8})-([\w-]{176})(?:[\w-]{1732})?)?", re.ASCII
)

Row = dict[str, str]


class Definition(NamedTuple):
    name: str
    side: int
    wordings: tuple[str, ...]  # The most typical first.
    excluded: tuple[str, ...] = ()  # What it must not take.
    theme: str = ""
    status: str = ""

    @property
    def polarity(self) -> str:
        return "positive" if self.side > 0 else "negative"


class Codebook(NamedTuple):
    definitions: list[Definition]
    space: Space
    corpus: str = ""  # A checksum of the documents that it was last counted on,
    counts: Sequence[int | None] = ()  # and each finding's documents there.
    edited: Sequence[bool] = ()
    path: Path | None = None


def written(wordings: Iterable[str]) -> str:
    return "; ".join(wordings)


def _checksum(cells: Iterable[str]) -> str:
    return f"{zlib.crc32(ascii([' '.join(cell.split()) for cell in cells]).encode()):08x}"


def method_cells(own: Definition, space: Space, corpus: str) -> tuple[str, str]:
    """For a finding's first row, and for its others. They give the method's version, and tell which
    rows belong together and which were edited. The first also holds the space."""
    shown = written(own.wordings[:WORDINGS_SHOWN])
    short = f"m{METHOD}-{_checksum([own.name, own.polarity, own.theme, shown, own.status])}"
    others = _checksum([written(own.wordings[WORDINGS_SHOWN:]), written(own.excluded)])
    centre = urlsafe_b64encode(bytes(3) + space.centre + bytes(1)).decode()
    return f"{short}-{others}-{corpus}-{centre}", short


def _wordings(*cells: str, is_of_any_target: bool = False) -> tuple[str, ...]:
    """Without a recorded method, one that names no target, or only "it", takes any, as in version
    1."""
    parts = (part.replace("：", ":") for cell in cells for part in re.split("[;；\n]", cell))
    found: Iterable[str] = filter(None, (" ".join(part.lower().split()) for part in parts))
    if is_of_any_target:
        found = (w.removeprefix("it: ") for w in found)
        found = (ANY_TARGET * (":" not in w) + w for w in found)
    return (*dict.fromkeys(found),)


def finding_rows(path: Path, encoding: str | None) -> Iterator[tuple[int, Row]]:
    with open_list(path, encoding) as source:
        records = records_in(source, path)
        _, header = next(records)
        if missing := [name for name in ("finding", "polarity", "wordings") if name not in header]:
            raise LexiconError(
                f"{path} has no column {missing[0]!r}; a codebook is a file that `lexicon "
                "findings` wrote"
            )
        for line, cells in records:
            if isinstance(cells, str):
                raise LexiconError(f"{path}, line {line} {cells.partition(' (')[0]}; mend it")
            if any(cell.strip() for cell in cells):
                own = zip(header, (unescape_formula(cell).strip() for cell in cells), strict=False)
                yield (
                    line,
                    dict.fromkeys([*_SHARED, "more_wordings", "excluded", "method"], "")
                    | dict(own),
                )


def _check(row: Row, place: str) -> None:
    method, check = re.match(r"m(\d+)-", row["method"]), re.match(r"v(\d+)-", row.get("check", ""))
    if (check and int(check[1]) > CHECK_FORMAT) or (method and int(method[1]) > METHOD):
        raise LexiconError(f"{place} is from a later release of lexicon; upgrade to read it")
    if row["method"] and not _METHOD_CELL.fullmatch(row["method"]):
        raise LexiconError(f"{place} has a damaged `method` cell; restore it, or empty it")
    if (side := row["polarity"].casefold()) not in SIDES:
        raise LexiconError(f"{place} has the polarity {side[:30]!r}; write negative or positive")
    if (status := row["status"].casefold()) not in {"", NEW, *_REJECTS}:
        raise LexiconError(f"{place} has the status {status[:30]!r}; write rejected, or nothing")


def _merged(rows: Sequence[Row], checksum: str, place: str) -> Row:
    """A finding's rows for all groups as one. What was edited on any of them holds."""
    distinct = Counter((*(row[name] for name in _SHARED),) for row in rows)
    unedited = (cells for cells in distinct if _checksum(cells) == checksum)
    before = dict(zip(_SHARED, next(unedited, distinct.most_common(1)[0][0]), strict=True))
    merged = rows[0] | before
    for name in ("finding", "polarity", "theme", "status"):
        if len(edits := {row[name] for row in rows} - {before[name]}) > 1:
            one, other, *_ = sorted(edits)
            raise LexiconError(f"{place}: that finding's rows have {one!r} and {other!r}; keep one")
        merged[name] = next(iter(edits), before[name])
    lists = [_wordings(cell) for cell in dict.fromkeys(row["wordings"] for row in rows)]
    removed = {w for w in _wordings(before["wordings"]) if not all(w in own for own in lists)}
    merged["wordings"] = written(w for own in lists for w in own if w not in removed)
    for name in ("more_wordings", "excluded"):
        merged[name] = written(dict.fromkeys(row[name] for row in rows))
    counts = [row.get("documents", "") for row in rows]
    merged["documents"] = str(sum(map(int, counts))) if all(map(str.isdecimal, counts)) else ""
    return merged


def _findings(path: Path, encoding: str | None) -> Iterator[tuple[Row, list[Row]]]:
    """Each as one row, and as it stands. A second row for one group is a copy, which splits it."""
    found: dict[object, tuple[int, list[Row]]] = {}
    copies = Counter[tuple[object, str]]()
    for line, row in finding_rows(path, encoding):
        _check(row, f"{path}, line {line}")
        key: object = row["method"][:11] or (row.get("check") if "group" in row else None) or line
        copies[own := (key, row.get("group", ""))] += 1
        found.setdefault((key, copies[own]), (line, []))[1].append(row)
    for line, rows in found.values():
        yield _merged(rows, rows[0]["method"][3:11], f"{path}, line {line}"), rows


def read_codebook(path: Path, encoding: str | None) -> Codebook:
    """Findings with one name and side are one."""
    found: dict[tuple[str, int, bool], tuple[Definition, int | None, bool]] = {}
    spaces = Counter[tuple[str, str]]()
    findings = [*_findings(path, encoding)]
    has_method = any(row["method"] for row, _ in findings)
    for row, rows in findings:
        cells = filter(None, (_METHOD_CELL.fullmatch(each["method"]) for each in rows))
        spaces.update((cell[3], cell[4]) for cell in cells if cell[4])
        name, side = " ".join(row["finding"].split()), SIDES[row["polarity"].casefold()]
        is_rejected = row["status"].casefold() in _REJECTS or not name
        listed = _wordings(row["wordings"], row["more_wordings"], is_of_any_target=not has_method)
        own = Definition(
            name,
            side,
            listed or _wordings(name),
            _wordings(row["excluded"]),
            row["theme"],
            REJECTED * is_rejected,
        )
        count = int(row["documents"]) if row["documents"] else None
        is_edited = row["method"][3:11] != _checksum(row[name] for name in _SHARED)
        others = _checksum(row[name].strip("; ") for name in ("more_wordings", "excluded"))
        is_edited |= all(each["method"][12:20] != others for each in rows)
        if known := found.get(key := (name.casefold(), side, is_rejected)):
            first, earlier, _ = known
            wordings = (*dict.fromkeys(first.wordings + own.wordings),)
            excluded = (
                *(w for w in dict.fromkeys(first.excluded + own.excluded) if w not in wordings),
            )
            own, count, is_edited = (
                first._replace(wordings=wordings, excluded=excluded),
                earlier,
                True,
            )
        found[key] = own, count, is_edited and has_method
    definitions, counts, edited = zip(*found.values(), strict=True) if found else ((), (), ())
    if not spaces:
        return Codebook([*definitions], Space(), "", counts, edited, path)
    (corpus, stored), _ = spaces.most_common(1)[0]
    space = Space(urlsafe_b64decode(stored)[3:-1])
    return Codebook([*definitions], space, corpus, counts, edited, path)
