"""Whatever the caller calls a corpus, in chunks that keep a thread busy for some milliseconds."""

import math
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from lexicon._corpus.corpus import Corpus, PathLike, Row
from lexicon._errors import LexiconError
from lexicon._progress import Progress

CorpusLike = Corpus | PathLike | Sequence[os.PathLike[str]] | Iterable[str]

_CHUNK_CHARACTERS = 1 << 20
_ROW_OVERHEAD = 32  # So that empty rows, too, fill a chunk.


def as_files(corpus: CorpusLike) -> Corpus | None:
    """A lone string is a path; strings in a collection are documents."""
    if isinstance(corpus, Corpus):
        return corpus
    if isinstance(corpus, str | os.PathLike):
        return Corpus(corpus)
    if isinstance(corpus, Sequence) and corpus and all(isinstance(p, os.PathLike) for p in corpus):
        return Corpus(*corpus)
    return None


def paths_of(corpus: CorpusLike) -> tuple[Path, ...]:
    files = as_files(corpus)
    return files._paths if files else ()


def _rows_of_texts(texts: Iterable[object]) -> Iterator[Row]:
    for number, text in enumerate(texts, 1):
        if text is None or (isinstance(text, float) and math.isnan(text)):
            text = ""
        if not isinstance(text, str):
            raise LexiconError(f"document {number} is {type(text).__name__}; pass strings")
        yield Row(text, None, "", "the documents", number)


def read_chunks(corpus: CorpusLike, progress: Progress, labelled: bool = False) -> Iterator[list[Row]]:
    files = as_files(corpus)
    with progress.bar("Reading", files._size() if files else None, "B") as advance:
        if files:
            rows = files._rows(labelled, advance)
        else:
            assert isinstance(corpus, Iterable)
            rows = _rows_of_texts(corpus)
        chunk: list[Row] = []
        size = 0
        for row in rows:
            chunk.append(row)
            size += len(row.text) + _ROW_OVERHEAD
            if size >= _CHUNK_CHARACTERS:
                yield chunk
                chunk, size = [], 0
        if chunk:
            yield chunk
