"""A ranked polarity dictionary, and its two files."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, Literal

from lexicon._corpus.corpus import PathLike
from lexicon._output import atomic_write, check_output, text_cell

FORMAT = 1
Polarity = Literal["positive", "negative", "neutral"]


@dataclass(frozen=True, slots=True)
class Entry:
    """A term with its evidence. It is neutral where its interval holds zero."""

    rank: int
    term: str
    score: float
    polarity: Polarity
    ci_low: float
    ci_high: float
    documents: int
    occurrences: int


def record_path(path: Path) -> Path:
    return path.with_name(path.name + ".json")


class Dictionary(Mapping[str, Entry]):
    """Entries by term, the most positive first. `record` tells how they were made."""

    def __init__(self, entries: Iterable[Entry], record: Mapping[str, Any]) -> None:
        self._entries = {entry.term: entry for entry in entries}
        self._inputs: tuple[Path, ...] = ()
        self.record = dict(record)

    def __getitem__(self, term: str) -> Entry:
        return self._entries[term]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __repr__(self) -> str:
        return f"<Dictionary of {len(self):,} terms>"

    def most_positive(self, count: int = 10) -> list[Entry]:
        return [entry for entry in self.values() if entry.polarity == "positive"][:count]

    def most_negative(self, count: int = 10) -> list[Entry]:
        return [entry for entry in self.values() if entry.polarity == "negative"][::-1][:count]

    def save(self, path: PathLike) -> None:
        """Write the CSV file, and its record beside it with ".json" added to the name."""
        path = Path(path)
        for output in (path, record_path(path)):
            check_output(output, self._inputs)
        with atomic_write(path) as file:
            self._write_csv(file)
            file.flush()
            if path.is_file() or not path.exists():
                with atomic_write(record_path(path)) as record:
                    fields = {**self.record, "format": FORMAT}
                    record.write(json.dumps(fields, indent=2).encode() + b"\n")

    def _write_csv(self, file: BinaryIO) -> None:
        file.write(b"rank,term,score,polarity,ci_low,ci_high,documents,occurrences\n")
        file.writelines(
            f"{e.rank},{text_cell(e.term)},{e.score:.4f},{e.polarity},{e.ci_low:.4f},"
            f"{e.ci_high:.4f},{e.documents},{e.occurrences}\n".encode()
            for e in self.values()
        )
