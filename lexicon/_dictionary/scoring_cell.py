"""The columns by which a dictionary's table scores as it should without its record.

`scoring` stands in the first row and the last, so that it outlasts the cutting of either end. It is
spelled like a link's query, which no spreadsheet or encoding changes.
"""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import asdict, astuple
from operator import itemgetter
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode

from lexicon._base.errors import LexiconError
from lexicon._dictionary.entry import Entry
from lexicon._dictionary.record import read_record
from lexicon._dictionary.rows import Row
from lexicon._model.neutrality import Neutrality
from lexicon._model.tokenizer import PACKAGED, Tokenizer

SCORING, WORDS = "scoring", "words"


def table_id(entries: Iterable[Entry]) -> str:
    """It binds a table to its record, and shows whether anybody has edited the table."""
    cells = [
        (e.term, round(e.score, 4) + 0.0, e.polarity, e.kind, e.family, e.theme) for e in entries
    ]
    return hashlib.sha256(ascii(sorted(cells, key=itemgetter(0))).encode()).hexdigest()[:12]


def scoring_cell(table: str, record: Mapping[str, Any]) -> str:
    tokenizer, corpus = asdict(Tokenizer(**record.get("tokenizer", {}))), record.get("corpus", {})
    flags = (name for name, value in tokenizer.items() if value is True)
    fields = {"table": table, "tokenizer": " ".join([tokenizer["segmenter"], *flags])}
    if "negators" in record:
        fields |= {side: " ".join(record["negators"].get(side, ())) for side in ("before", "after")}
    if "neutrality" in record:
        fields["neutrality"] = " ".join(map(repr, astuple(Neutrality(**record["neutrality"]))))
    if corpus.get("trust_in_model", 1) != 1:
        fields["trust"] = repr(corpus["trust_in_model"])
    return urlencode(fields, safe="'")


def record_in(cell: str) -> dict[str, Any]:
    """Raises KeyError, TypeError or ValueError for a cell that is none."""
    fields = dict(parse_qsl(cell, keep_blank_values=True))
    segmenter, *flags = fields["tokenizer"].split()
    settings = {name: name in flags for name in asdict(Tokenizer())} | {"segmenter": segmenter}
    record: dict[str, Any] = {"table": fields["table"], "tokenizer": settings}
    Tokenizer(**record["tokenizer"])
    if "before" in fields:
        record["negators"] = {side: fields[side].split() for side in ("before", "after")}
    if "neutrality" in fields:
        record["neutrality"] = asdict(Neutrality(*map(float, fields["neutrality"].split())))
    if "trust" in fields:
        record["corpus"] = {"trust_in_model": float(fields["trust"])}
    return record


class OwnRecord:
    """What a table's own cells say of how it scores."""

    def __init__(self) -> None:
        self._record: dict[str, Any] = {}
        self._words: dict[str, str] = {}
        self._has_our_columns = False

    def add(self, row: Row) -> None:
        self._has_our_columns |= {"kind", "family", "ci_low"} <= row.others.keys()
        if (cell := row.others.get(SCORING, "")).startswith("table=") and not self._record:
            try:
                self._record = record_in(cell)
            except (KeyError, TypeError, ValueError):
                raise LexiconError(
                    f"{row.place} has a damaged {SCORING!r} cell; empty it"
                ) from None
        if SCORING in row.others and (words := row.others.get(WORDS)):
            self._words[row.term] = words

    def or_beside(self, path: Path) -> dict[str, Any]:
        """The record beside it says more, if it is this table's."""
        beside = read_record(path)
        if beside and beside.get("table") == self._record.get("table"):
            return beside
        if self._record or not self._has_our_columns:
            return self._record and self._record | {"words": self._words}
        # Of format 2, or with those cells cut out. A model will tell its negators.
        return {"tokenizer": asdict(PACKAGED), "words": self._words, "lacks_negators": True}
