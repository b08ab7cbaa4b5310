"""Tables in which a document is not simply a row's cell: a respondent's answers, or a speaker's
turns."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import groupby
from pathlib import PurePath
from typing import NamedTuple

from lexicon._base.choices import Ask
from lexicon._corpus.input.chunk import Answer, Chunk, Record, batched, chunk_of
from lexicon._corpus.input.columns import SENTENCE_END

WHOLE_FILE = -1
Piece = tuple[str, str]  # A question or nothing, and a text.
_Row = tuple[int, str, list[Piece], list[str]]  # Its line, its key, and its other cells last.


class Interpreter(NamedTuple):
    """What a command needs a table to be read with."""

    asked: Callable[[str], Ask | None]  # What a question asks for; None if it is a closed one.
    keeps_rows: bool = False  # Each row stays one document.


class Shape(NamedTuple):
    columns: list[int]  # Those whose cells `pieces` takes.
    pieces: Callable[[Sequence[str]], list[Piece]]
    key: int | None = None  # The rows that agree in this column are one document.
    splits: bool = False  # Each piece is a document.
    joint: str = "\n\n"
    note: str = ""


def joined(pieces: Sequence[Piece], joint: str) -> tuple[str, list[tuple[int, int, str]]]:
    """The text, and the place of each answer. Each piece ends a sentence, so that a title does not
    run on into its body."""
    text, places = "", []
    for question, piece in pieces:
        text += ("." * (not SENTENCE_END.search(text[-20:])) + joint) * bool(text)
        places += [(len(text), len(text) + len(piece), question)] * bool(question)
        text += piece
    return text, places


def _merged(rows: Iterator[_Row]) -> Iterator[_Row]:
    """The rows of a document need not be neighbours, so they are sorted on disk."""
    with closing(sqlite3.connect("", check_same_thread=False)) as base:
        base.execute("CREATE TABLE held (key, row)")
        base.executemany(
            "INSERT INTO held VALUES (?, ?)", ((ascii(r[1] or r[0]), json.dumps(r)) for r in rows)
        )
        ordered = (
            "SELECT min(rowid) OVER (PARTITION BY key) AS first, row FROM "
            "held ORDER BY first, rowid"
        )
        for _, found in groupby(base.execute(ordered), lambda each: each[0]):
            own = [json.loads(row) for _, row in found]
            # Another column has its first value, preferably from a row whose words count.
            columns = zip(*(row[3] for row in sorted(own, key=lambda row: not row[2])), strict=True)
            cells = [next(filter(str.strip, column), "") for column in columns]
            yield own[0][0], own[0][1], [piece for row in own for piece in row[2]], cells


def shaped_chunks(
    shape: Shape,
    records: Iterator[Record],
    width: int,
    others: int,
    question_at: int | None,
    file: str,
) -> Iterator[Chunk]:
    """A record has the shape's columns, its key, and `others` more cells, of which the first
    `width` were asked for. The one at `question_at` is to hold the question."""
    broken, count = list[Record](), len(shape.columns)

    def rows() -> Iterator[_Row]:
        for number, (line, cells) in enumerate(records, 1):
            if isinstance(cells, str):
                broken.append((line, cells))
            else:
                key = {None: str(number), WHOLE_FILE: PurePath(file).name}.get(
                    shape.key, cells[count].strip()
                )
                yield line, key, shape.pieces(cells[:count]), [*cells[count + 1 :]]

    def documents() -> Iterator[Record]:
        for line, key, pieces, cells in (
            rows() if shape.key is None or shape.splits else _merged(rows())
        ):
            yield from broken
            broken.clear()
            for number, own in enumerate(
                [[piece] for piece in pieces] if shape.splits else [pieces]
            ):
                text, places = joined(own, shape.joint)
                if question_at is not None:
                    cells[question_at] = own[0][0]
                # Two people's like answers are no repeated record.
                identity = f"{key} {number}" * (shape.key is not None or shape.splits)
                yield line, [text, *cells, identity, key, json.dumps(places)]
        yield from broken

    for batch in batched(documents(), others + 4):
        *columns, names, places = batch.columns
        chunk = chunk_of(batch._replace(columns=columns), width, file)
        chunk.answers = [
            Answer(row, *each) for row, own in enumerate(places) for each in json.loads(own)
        ]
        chunk.names = (
            [*names]
            if shape.key is not None or (shape.splits and question_at is not None)
            else None
        )
        yield chunk
