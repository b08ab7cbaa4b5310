"""A sample of terms in their passages, for people to rate without seeing the scores."""

import hashlib
from itertools import chain, zip_longest
from pathlib import Path

from lexicon._analysis.passages import PER_SIDE, Passage
from lexicon._dictionary.dictionary import Dictionary
from lexicon._output.files import atomic_write
from lexicon._output.sheets import Look, Sheet, new_workbook
from lexicon._output.tables import Table, format_of_output, write_table
from lexicon._report.contents import Contents

_SIDES = ["positive", "neutral", "negative"]
_PASSAGES = [f"passage {number}" for number in range(1, PER_SIDE + 1)]
_CODERS = ["coder 1", "coder 2"]
_SPARE = 2  # Some terms stand only inside longer ones, and so have no passage.


def _draw(seed: int, *parts: str) -> bytes:
    return hashlib.sha256(repr((seed, parts)).encode(errors="replace")).digest()


def drawn_terms(dictionary: Dictionary, count: int, seed: int) -> list[str]:
    """The three polarities take turns, as neutral terms would crowd out the others."""
    entries = sorted(dictionary.values(), key=lambda entry: _draw(seed, entry.term))
    by_side = ([e.term for e in entries if e.polarity == side] for side in _SIDES)
    return list(filter(None, chain.from_iterable(zip_longest(*by_side))))[: _SPARE * count + 30]


def _marked(passage: Passage) -> str:
    start, stop = 2 * passage.term.start + 1, 2 * passage.term.stop
    pieces = passage.pieces
    return "".join([*pieces[:start], "[", *pieces[start:stop], "]", *pieces[stop:]]).strip()


def _table(contents: Contents, terms: list[str], count: int, seed: int) -> Table:
    sampled, rows = contents.passages.sampled, []
    for term in terms:
        # The lowest draws of both sides are a fair sample of all uses, and give no score away.
        both = (p for side in (True, False) for p in sampled.get((term, side), []))
        if passages := list(map(_marked, sorted(both, key=lambda p: p.draw))):
            rows.append([term, *[""] * len(_CODERS), *[*passages, "", ""][:PER_SIDE]])
    rows = sorted(rows[:count], key=lambda row: _draw(seed, row[0], "place"))
    return Table(["term", *_CODERS, *_PASSAGES], list(zip(*rows, strict=True)))


def write_coding_sheet(
    path: Path, contents: Contents, terms: list[str], count: int, seed: int
) -> None:
    table = _table(contents, terms, count, seed)
    if format_of_output(path) != "xlsx":
        write_table(path, table)
        return
    looks: dict[str, Look] = dict.fromkeys(_PASSAGES, (55, {"text_wrap": True}))
    looks |= dict.fromkeys(_CODERS, (12, {"bg_color": "#FFF8DC"}))
    with (
        atomic_write(path) as file,
        new_workbook(file) as book,
        Sheet(book, "Coding", table.names, looks) as sheet,
    ):
        sheet.add(zip(*table.columns, strict=True))
        hint = "What does this term convey in texts like these? Leave it blank if you cannot tell."
        choice = {"validate": "list", "source": _SIDES, "input_message": hint}
        sheet.worksheet.data_validation(1, 1, max(sheet.rows, 1), len(_CODERS), choice)
